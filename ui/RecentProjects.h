#pragma once

#include <QStringList>

namespace plateau {

/// The projects opened lately that are still there, the latest first.
[[nodiscard]] QStringList recentProjects();
void rememberProject(const QString& path);
void forgetProjects();

} // namespace plateau
