#include "core/goals/measure/SureItems.h"

#include "core/loop/Frame.h"

#include <algorithm>

namespace plateau {
namespace {

struct GuessedItem
{
    double doubt = 0;
    double error = 0; ///< Squared, summed over the classes, and expanded. It is 0 outside the sample.
};

/// The most doubt that a sure item has; nothing if no item should be sure. `expectedErrors` are those of the
/// worst class by the time of the stop.
std::optional<double> mostDoubtOfSure(std::vector<GuessedItem> items, double expectedErrors)
{
    constexpr double leastSaving = 0.05;
    // The intervals allow for two unseen errors among the sure items, and each counts twice.
    constexpr double unseenErrors = 4;
    std::ranges::sort(items, {}, &GuessedItem::doubt);
    double total = 0;
    for (const GuessedItem& item : items)
        total += item.error;
    std::optional<double> most;
    double leastCost = 1 - leastSaving;
    double errors = 0;
    for (std::size_t count = 1; count < items.size(); ++count) {
        errors += items[count - 1].error;
        const double share = double(count) / double(items.size());
        // One more error, which may lie anywhere, keeps a lucky sample from deciding.
        const double errorShare = std::max((errors + share) / (total + 1), unseenErrors / expectedErrors);
        const double cost = (1 + errorShare) * (1 - share / 2);
        if (cost < leastCost && items[count - 1].doubt < items[count].doubt) {
            leastCost = cost;
            most = items[count - 1].doubt;
        }
    }
    return most;
}

} // namespace

std::vector<ItemId> sureItems(const Frame& frame, const DrawnSample& drawn, double margin)
{
    constexpr double fewestAnswers = 50;
    const Labels& labels = frame.labels();
    const std::vector<ItemId>& order = drawn.order;
    const auto sampled = std::size_t(
        std::ranges::find_if(order, [&](ItemId item) { return frame.endsSample(item); }) - order.begin());
    const std::size_t columns = drawn.classes.size();

    std::vector<GuessedItem> items(order.size());
    std::vector<double> errorsOfClass(columns);
    double answers = 0;
    // The parts of several shares add up to one sample only if each is asked in full.
    if (columns > 0 && labels.assignedCount() == labels.presentCount() &&
        std::ranges::equal(drawn.classes, labels.classes(), {}, {}, &LabelClass::id)) {
        std::vector<Label> given(sampled);
        const auto addError = [&](std::size_t position, std::size_t column, double error) {
            items[position].error += frame.expansionOf(order[position]) * error;
            errorsOfClass[column] += frame.expansionOf(order[position]) * error;
        };
        std::vector<bool> isAnswered(order.size());
        for (std::size_t position = 0; position < sampled; ++position) {
            const Mark mark = labels.markOf(order[position]);
            if (mark.state != Mark::State::Labeled || frame.isPassedOver(order[position]))
                continue;
            isAnswered[position] = true;
            given[position] = mark.label;
            answers += frame.expansionOf(order[position]);
            for (const ClassId id : mark.label.classes())
                addError(position, *labels.classIndex(id), 1);
        }
        for (std::size_t at = 0; at < std::min(drawn.places.size(), drawn.guesses.size()); ++at) {
            const std::size_t position = drawn.places[at] / columns;
            const std::size_t column = drawn.places[at] % columns;
            const double guess = drawn.guesses[at];
            items.at(position).doubt += guess * (1 - guess);
            if (isAnswered[position])
                addError(position, column,
                         guess * (guess - 2 * double(given[position].has(drawn.classes[column]))));
        }
    }
    std::optional<double> mostDoubt;
    if (answers >= fewestAnswers) {
        // A margin is two standard errors.
        const double variance = std::max(0.0, std::ranges::max(errorsOfClass) / answers);
        mostDoubt = mostDoubtOfSure(items, variance * std::max(answers, 4 * variance / (margin * margin)));
    }

    std::vector<ItemId> sure;
    for (std::size_t position = 0; position < order.size(); ++position) {
        if (position <= sampled ? frame.isSure(order[position]) : mostDoubt >= items[position].doubt)
            sure.push_back(order[position]);
    }
    return sure;
}

} // namespace plateau
