#pragma once

#include "core/loop/Status.h"

#include <QString>

namespace plateau {

/// The advice in plain words, the same in the window and on the command line. Plain text, never markup.
struct AdviceText
{
    QString headline; ///< "Keep going".
    QString sentence;
};

[[nodiscard]] AdviceText adviceText(const Status& status);

/// "Model stability" for "ms".
[[nodiscard]] QString ruleTitle(std::string_view name);

} // namespace plateau
