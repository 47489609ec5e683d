#pragma once

#include "core/loop/Status.h"

#include <QJsonValue>
#include <QString>

namespace plateau {

/// How many items were labeled twice, how well the labels agreed, and what became of the conflicts.
[[nodiscard]] QString agreementText(const Agreement& agreement);

/// "overlap", "agreed", "kappa" and "conflicts"; null before any merge.
[[nodiscard]] QJsonValue agreementJson(const std::optional<Agreement>& agreement);

} // namespace plateau
