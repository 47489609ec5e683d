#pragma once

#include "core/base/Ids.h"

#include <map>
#include <mutex>
#include <span>
#include <vector>

// An item may have several classes, or none. The Target of exactly one class is its id, as in any project.
// That of any other set is below -1, and points into a list of sets.
namespace plateau {

/// Ascending.
using ClassSet = std::vector<ClassId>;

/// Appends `set` to `list`, unless it is one class. @return its Target in that list.
Target packSet(const ClassSet& set, std::vector<ClassId>& list);
/// The inverse. What is no set of that list gives one class that cannot exist.
[[nodiscard]] ClassSet unpackSet(Target target, std::span<const ClassId> list);

/// Gives equal sets equal Targets, which hold while the project is open. Threads may share it.
class LabelSets
{
public:
    /// In any order, and with repeats.
    [[nodiscard]] Target targetOf(ClassSet set);
    [[nodiscard]] ClassSet classesOf(Target target) const;

private:
    mutable std::mutex m_mutex;
    std::map<ClassSet, Target> m_targets;
    std::vector<ClassId> m_list;
};

} // namespace plateau
