#include "core/labels/PackedSets.h"

#include <limits>

namespace plateau {

namespace {

constexpr ClassId endOfSet = -1;
constexpr ClassId impossibleClass = std::numeric_limits<ClassId>::max();
constexpr double firstSet = -2;

} // namespace

double packLabel(const Label& label, std::vector<ClassId>& list)
{
    if (label.isNumber() || label.isOneClass())
        return label.isNumber() ? label.number() : label.classId();
    const double packed = firstSet - double(list.size());
    std::ranges::copy(label.classes(), std::back_inserter(list));
    list.push_back(endOfSet);
    return packed;
}

Label unpackClasses(double packed, std::span<const ClassId> list)
{
    if (packed >= 0 && packed < impossibleClass && packed == ClassId(packed))
        return ClassId(packed);
    if (!(packed <= firstSet && firstSet - packed < double(list.size())))
        return impossibleClass;
    const auto first = list.begin() + std::ptrdiff_t(firstSet - packed);
    return Label::ofClasses({first, std::find(first, list.end(), endOfSet)});
}

} // namespace plateau
