#pragma once

#include "core/experiment/Simulation.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau {

/// A run as `simulate --json` prints it: `curve`, `hpp`, `all`, and `stops` by rule. Accuracies are
/// fractions.
[[nodiscard]] QJsonObject runJson(const Run& run);

} // namespace plateau
