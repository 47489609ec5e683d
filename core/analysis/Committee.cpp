#include "core/analysis/Committee.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"

#include <algorithm>
#include <array>

namespace plateau {

std::vector<float> voteEntropies(const FitRequest& request, const Fitter& fit)
{
    constexpr std::size_t members = 7;
    const Examples& examples = request.examples;
    std::array<std::vector<float>, members> votes;
    parallelFor(members, [&](std::size_t member) {
        Random random(request.seed, member);
        Examples bag{.classCount = examples.classCount};
        while (bag.size() < examples.size())
            bag.add(examples, random.below(examples.size()));
        votes[member] = fit(request.with(bag))->score(request.data).prediction;
    });

    std::array<float, members + 1> surprise{};
    for (std::size_t count = 1; count <= members; ++count)
        surprise[count] = float(std::log(double(members) / double(count)) / members /
                                std::log(std::min(members, examples.classCount)));
    std::vector<float> entropies(votes.front().size());
    for (std::size_t row = 0; row < entropies.size(); ++row) {
        for (const std::vector<float>& member : votes)
            entropies[row] += surprise[std::ranges::count_if(
                votes, [&](const auto& other) { return other[row] == member[row]; })];
    }
    return entropies;
}

} // namespace plateau
