#pragma once

#include "core/base/Random.h"
#include "core/stream/StreamLearner.h"

#include <fmt/format.h>

namespace plateau::test {

struct StreamItem
{
    std::vector<double> x;
    std::vector<std::string> texts;
    ClassId label = 0;

    [[nodiscard]] std::vector<std::string_view> cells() const { return {texts.begin(), texts.end()}; }
};

inline std::vector<Column> streamColumns(std::size_t count = 4, Role role = Role::Numeric)
{
    return std::vector<Column>(count, {"x", role});
}

/// A point of unit noise around 2 + `distance` on its class's own axis, and around 2 on the others.
inline StreamItem streamItem(Random& random, std::size_t classes = 2, double distance = 4)
{
    StreamItem item;
    item.label = ClassId(random.below(classes));
    for (int axis = 0; axis < 4; ++axis) {
        item.x.push_back(2 + random.normal() + (axis == item.label ? distance : 0));
        item.texts.push_back(fmt::format("{}", item.x.back()));
    }
    return item;
}

/// Streams `count` such points, answering when asked. @return the share that was predicted right.
inline double feedStream(StreamLearner& learner, Random& random, int count, std::size_t classes = 2,
                         bool isFlipped = false)
{
    int right = 0;
    for (int at = 0; at < count; ++at) {
        const StreamItem item = streamItem(random, classes);
        const ClassId label = isFlipped ? 1 - item.label : item.label;
        const Observation seen = learner.observe(item.cells());
        right += seen.prediction == label ? 1 : 0;
        if (seen.ask)
            learner.learn(label);
    }
    return double(right) / count;
}

} // namespace plateau::test
