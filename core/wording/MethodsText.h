#pragma once

#include <QString>

namespace plateau {

struct Snapshot;
struct Status;

/// One paragraph of plain text that says how the project was labeled, fit for a paper's methods section.
[[nodiscard]] QString methodsText(const Snapshot& project, const Status& status);

} // namespace plateau
