#pragma once

#include <QMainWindow>

namespace plateau {

/// Shows projects that others are labeling, side by side. It changes nothing, and deletes itself once closed.
void openWatchWindow(const QStringList& projects, QWidget* parent = nullptr);

} // namespace plateau
