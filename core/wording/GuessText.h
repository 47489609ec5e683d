#pragma once

#include "core/loop/Status.h"

#include <QJsonObject>
#include <QString>

namespace plateau {

/// How right another model's guesses are; empty if there are none.
[[nodiscard]] QString guessScoreText(const Status& status);
/// The same, and then the classes that they confuse most.
[[nodiscard]] QString guessReport(const Status& status);
/// For the methods paragraph.
[[nodiscard]] QString guessMethods(const Status& status);

/// Adds "guess_accuracy" or "guess_rmse" with its interval, and "guess_mixups", if there are guesses.
void addGuessJson(QJsonObject& object, const Status& status);

} // namespace plateau
