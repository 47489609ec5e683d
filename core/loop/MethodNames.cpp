#include "core/base/Error.h"
#include "core/loop/Catalog.h"

#include <algorithm>

namespace plateau {

std::string methodNames(const std::vector<Method>& methods)
{
    std::string names;
    for (const Method& method : methods)
        names.append(names.empty() ? "" : ", ").append(method.name);
    return names;
}

std::size_t methodIndex(const std::vector<Method>& methods, std::string_view name, std::string_view what)
{
    const auto found = std::ranges::find(methods, name, &Method::name);
    if (found == methods.end())
        throw Error("There is no {} \"{}\". Choose one of: {}.", what, name, methodNames(methods));
    return std::size_t(found - methods.begin());
}

} // namespace plateau
