#include "core/loop/goals/Goal.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array goalTable{&trainGoal};

} // namespace

std::vector<Method> goalCatalog()
{
    std::vector<Method> methods(goalTable.size());
    std::ranges::transform(goalTable, methods.begin(), &Goal::method);
    return methods;
}

const Goal& goalNamed(std::string_view name)
{
    return *goalTable.at(methodIndex(goalCatalog(), name, "goal"));
}

} // namespace plateau
