#pragma once

#include <QStringList>

#include <optional>

namespace plateau {

/// The projects opened lately that are still there, the latest first.
[[nodiscard]] QStringList recentProjects();
void rememberProject(const QString& path);
void forgetProjects();

/// Where the built-in samples are unpacked, and their projects kept.
[[nodiscard]] QString sampleFolder();
/// Where to offer saving, if the usual place will not do.
[[nodiscard]] QString documentsFolder();

/// The stop of a project to which the user answered "Keep labeling", if there is one.
[[nodiscard]] std::optional<std::size_t> declinedStop(const QString& path);
void rememberDeclinedStop(const QString& path, std::optional<std::size_t> stop);

} // namespace plateau
