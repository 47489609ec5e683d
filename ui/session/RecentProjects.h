#pragma once

#include <QStringList>

namespace plateau {

/// The projects opened lately that are still there, the latest first.
[[nodiscard]] QStringList recentProjects();
void rememberProject(const QString& path);
void forgetProjects();

/// Where the built-in samples are unpacked, and their projects kept.
[[nodiscard]] QString sampleFolder();
/// Where to offer saving, if the usual place will not do.
[[nodiscard]] QString documentsFolder();

} // namespace plateau
