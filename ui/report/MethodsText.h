#pragma once

#include <QString>

namespace plateau {

struct Snapshot;
struct Status;

/// One paragraph of plain text that says how the project was labeled, fit for a paper's methods section.
[[nodiscard]] QString methodsText(const Snapshot& project, const Status& status);

/// "91.0% (95% interval 83.8% to 95.2%)", or the same for the RMSE. Empty if nothing was measured.
[[nodiscard]] QString scoreText(const Status& status);

} // namespace plateau
