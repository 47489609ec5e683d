#pragma once

#include "core/base/Ids.h"

#include <string_view>
#include <vector>

namespace plateau {

enum class Suits { Classes, Numbers, Both };

/// How an algorithm is named and explained to people.
struct Method
{
    std::string_view name; ///< As in Settings and on the command line.
    std::string_view title;
    std::string_view description; ///< One sentence.
    Suits suits = Suits::Classes;

    [[nodiscard]] bool fits(Task task) const
    {
        return suits != (task == Task::Classify ? Suits::Numbers : Suits::Classes);
    }
};

/// The Registry's tables without their factories, for dialogs and help.
[[nodiscard]] std::vector<Method> modelCatalog();
[[nodiscard]] std::vector<Method> samplerCatalog();
[[nodiscard]] std::vector<Method> ruleCatalog();

} // namespace plateau
