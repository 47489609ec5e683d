#pragma once

#include "core/base/Ids.h"

#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// How an algorithm is named and explained to people.
struct Method
{
    std::string_view name; ///< As in Settings and on the command line.
    std::string_view title;
    std::string_view description; ///< One sentence.
    Suits suits = Suits::AnyClasses;

    [[nodiscard]] bool fits(Task task) const { return includes(suits, task); }
};

/// The Registry's tables without their factories, for dialogs and help.
[[nodiscard]] std::vector<Method> modelCatalog();
[[nodiscard]] std::vector<Method> samplerCatalog();
[[nodiscard]] std::vector<Method> ruleCatalog();

/// "lr, svm, gpr".
[[nodiscard]] std::string methodNames(const std::vector<Method>& methods);
/// @throws Error saying that there is no `what` of that name, and which there are.
[[nodiscard]] std::size_t methodIndex(const std::vector<Method>& methods, std::string_view name,
                                      std::string_view what);

} // namespace plateau
