#include "core/loop/Schedule.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {

std::size_t rankingLength(const Settings& settings)
{
    return std::max<std::size_t>(200, 4 * settings.batch);
}

std::optional<Revision> nextRound(const LabelLog& log, Revision last, const Settings& settings)
{
    std::size_t examples = 0;
    std::size_t setAside = 0;
    const Revision since = log.featuresSince();
    last = since > last ? since - 1 : last;
    bool urgent = false;
    for (Revision seen = last + 1; seen <= log.revision(); ++seen) {
        const Effect effect = log.effects()[seen - 1];
        examples += effect == Effect::Example ? 1 : 0;
        setAside += effect == Effect::SetAside ? 1 : 0;
        urgent = urgent || effect >= Effect::Upset;
        const bool endsAction = seen == log.revision() || !log.events()[seen].continues;
        if (endsAction && (urgent || examples >= settings.batch || 2 * setAside >= rankingLength(settings)))
            return seen;
    }
    return std::nullopt;
}

void addExample(Examples& examples, ItemId row, const Mark& mark, const Labels& labels, Task task)
{
    if (!traitsOf(task).hasSets) {
        const bool isNumber = labels.classes().empty();
        return examples.add(row, isNumber ? mark.target : double(*labels.classIndex(ClassId(mark.target))));
    }
    examples.add(row, 0);
    const std::size_t first = examples.members.size();
    examples.members.resize(first + examples.classCount);
    for (const ClassId id : labels.unknownOf(mark))
        examples.members[first + *labels.classIndex(id)] = Examples::Member::Unknown;
    for (const ClassId id : labels.classesOf(mark.target))
        examples.members[first + *labels.classIndex(id)] = Examples::Member::Yes;
}

Examples trainingExamples(const Labels& labels, Task task)
{
    std::vector<Mark> marks;
    std::ranges::copy_if(labels.marks(), std::back_inserter(marks), &Mark::trains);
    std::ranges::sort(marks, {}, &Mark::event);

    Examples examples;
    examples.classCount = labels.classes().size();
    for (const Mark& mark : marks)
        addExample(examples, mark.item, mark, labels, task);
    return examples;
}

std::vector<bool> givenOutOfTurn(const LabelLog& log, const Examples& examples)
{
    if (std::ranges::count(log.labels().marks(), Reason::Chosen, &Mark::reason) == 0)
        return {};
    std::vector<bool> wasAsked(log.labels().items().count());
    for (const Event& event : log.events()) {
        if (event.kind == EventKind::Label && event.reason != Reason::Chosen)
            wasAsked[event.item] = true;
    }
    std::vector<bool> chosen(examples.size());
    for (std::size_t at = 0; at < chosen.size(); ++at)
        chosen[at] = !wasAsked[examples.items[at]];
    if (std::ranges::count(chosen, true) == 0)
        chosen.clear();
    return chosen;
}

std::vector<ItemId> poolItems(const Labels& labels)
{
    std::vector<ItemId> pool;
    pool.reserve(labels.poolSize());
    for (ItemId item = 0; item < ItemId(labels.items().count()); ++item) {
        if (labels.inPool(item))
            pool.push_back(item);
    }
    return pool;
}

} // namespace plateau
