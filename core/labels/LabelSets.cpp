#include "core/labels/LabelSets.h"

#include <algorithm>
#include <limits>

namespace plateau {
namespace {

constexpr ClassId endOfSet = -1;
constexpr ClassId impossibleClass = std::numeric_limits<ClassId>::max();
constexpr Target firstSet = -2;

} // namespace

Target packSet(const ClassSet& set, std::vector<ClassId>& list)
{
    if (set.size() == 1)
        return set.front();
    const Target target = firstSet - Target(list.size());
    list.insert(list.end(), set.begin(), set.end());
    list.push_back(endOfSet);
    return target;
}

ClassSet unpackSet(Target target, std::span<const ClassId> list)
{
    if (target >= 0 && target < impossibleClass && target == ClassId(target))
        return {ClassId(target)};
    if (!(target <= firstSet && firstSet - target < Target(list.size())))
        return {impossibleClass};
    const auto first = list.begin() + std::ptrdiff_t(firstSet - target);
    return {first, std::find(first, list.end(), endOfSet)};
}

Target LabelSets::targetOf(ClassSet set)
{
    std::ranges::sort(set);
    set.erase(std::ranges::unique(set).begin(), set.end());
    if (set.size() == 1)
        return set.front();
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_targets.try_emplace(set);
    if (isNew)
        entry->second = packSet(set, m_list);
    return entry->second;
}

ClassSet LabelSets::classesOf(Target target) const
{
    const std::scoped_lock lock(m_mutex);
    return unpackSet(target, m_list);
}

} // namespace plateau
