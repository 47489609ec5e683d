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

/// @param rest says how right the predictions are, which leads the advice; empty if that is not known.
[[nodiscard]] AdviceText adviceText(const Status& status, const QString& rest = {});

/// The same measure, under a name that needs no knowledge of machine learning.
[[nodiscard]] Measure plainMeasure(Measure measure);
/// The missing classes that no item has, not even a check item.
[[nodiscard]] std::vector<std::string> unusedClasses(const Status& status);
/// In quotes; of many, only the first few.
[[nodiscard]] QString classList(std::span<const std::string> names);

/// "Model stability" for "ms".
[[nodiscard]] QString ruleTitle(std::string_view name);

} // namespace plateau
