#include "core/project/review/Groups.h"

#include "core/data/Cells.h"
#include "core/goals/Goal.h"
#include "core/loop/Frame.h"
#include "core/project/file/Store.h"

#include <cmath>
#include <map>

namespace plateau {
namespace {

struct Members
{
    std::string name;
    std::vector<ItemId> items;
};

/// Spellings that differ only in case or in the spaces around them are one value.
std::vector<Members> itemsByValue(const Snapshot& snapshot, std::size_t column, const Progress& progress)
{
    std::map<QString, Members> byValue;
    const auto visit = [&](ItemId item, std::string_view packed) {
        for (std::size_t passed = 0; passed < column; ++passed)
            packed.remove_prefix(std::min(packed.size(), packed.find(Table::separator) + 1));
        const std::string_view cell = trimmed(packed.substr(0, packed.find(Table::separator)));
        if (snapshot.log.labels().isAssigned(item))
            byValue.try_emplace(QString::fromUtf8(cell).toCaseFolded(), Members{std::string(cell)})
                .first->second.items.push_back(item);
    };
    visitItems(openReader(snapshot), snapshot, visit, progress);
    std::vector<Members> groups;
    groups.reserve(byValue.size());
    for (auto& entry : byValue)
        groups.push_back(std::move(entry.second));
    return groups;
}

/// If the values are numbers, sorts them as such, and joins many into four ranges of about the same size.
void arrangeNumbers(std::vector<Members>& groups, bool decimalComma)
{
    constexpr std::size_t mostKept = 12;
    constexpr std::size_t ranges = 4;
    std::vector<std::pair<double, Members*>> numbers;
    std::vector<Members> arranged;
    std::size_t items = 0;
    for (Members& group : groups) {
        const std::optional<double> number = parseNumber(group.name, decimalComma);
        if (!number && !isMissing(group.name))
            return;
        numbers.emplace_back(number.value_or(HUGE_VAL), &group);
        items += number ? group.items.size() : 0;
    }
    std::ranges::stable_sort(numbers, {}, &std::pair<double, Members*>::first);
    std::string first;
    std::size_t done = 0;
    for (const auto& [number, group] : numbers) {
        if (numbers.size() <= mostKept || std::isinf(number) || ranges * done >= arranged.size() * items) {
            arranged.push_back({group->name});
            first = group->name;
        } else {
            arranged.back().name = fmt::format("{} to {}", first, group->name);
        }
        arranged.back().items.insert(arranged.back().items.end(), group->items.begin(), group->items.end());
        done += group->items.size();
    }
    groups = std::move(arranged);
}

} // namespace

std::vector<Group> groupsBy(const Snapshot& snapshot, Learner& learner, std::size_t column,
                            const Progress& progress)
{
    const Column& about = snapshot.columns.at(column);
    std::vector<Members> members = itemsByValue(snapshot, column, progress);
    arrangeNumbers(members, about.decimalComma);
    if (members.size() > groupLimit)
        throw Error("The column \"{}\" has {} different values, and results can be split into at most {} "
                    "groups. Choose a column with fewer.",
                    about.name, members.size(), groupLimit);

    const Labels& labels = snapshot.log.labels();
    const Settings& settings = snapshot.settings;
    const bool drawsLots = goalNamed(settings.goal).drawsLots;
    const Frame frame = drawsLots ? Frame::ofLots(labels, settings, snapshot.history)
                                  : Frame::ofChecks(labels, settings.task);
    const std::vector<ItemId> order = frame.order(guessedItems);
    const auto sampled = std::size_t(
        std::ranges::find_if(order, [&](ItemId item) { return frame.endsSample(item); }) - order.begin());
    const std::vector<float> guesses =
        drawsLots && sampled > 0 && frame.columns() > 0 &&
                std::ranges::any_of(order, [&](ItemId item) { return frame.isUnseen(item); })
            ? learner.guesses(snapshot, order, progress)
            : std::vector<float>();

    std::vector<Group> groups;
    for (const auto& [name, items] : members) {
        std::vector<bool> isMember(labels.items().count());
        for (const ItemId item : items)
            isMember[item] = true;
        std::vector<ItemId> ownOrder;
        std::vector<float> ownGuesses;
        std::size_t kept = 0;
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (!isMember[order[at]])
                continue;
            ownOrder.push_back(order[at]);
            kept += at < sampled ? 1 : 0;
            if (!guesses.empty())
                std::ranges::copy(std::span(guesses).subspan(at * frame.columns(), frame.columns()),
                                  std::back_inserter(ownGuesses));
        }
        const Census census = frame.census(items);
        groups.push_back(
            {name, proportionsOf(frame, census, drawnSample(frame, census, ownOrder, ownGuesses, kept))});
    }
    return groups;
}

} // namespace plateau
