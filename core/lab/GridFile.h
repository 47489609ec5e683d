#pragma once

#include "core/experiment/ExperimentGrid.h"

#include <QJsonObject>

namespace plateau {

/// Reads a grid's JSON file, and makes its paths, which are relative to it, absolute.
/// @throws Error if it cannot be read, has an unknown key or fails checkGrid().
[[nodiscard]] ExperimentGrid readGrid(const QString& path);

/// Writes paths relative to the file. @throws Error.
void writeGrid(const QString& path, const ExperimentGrid& grid);

/// The content of a grid file in `folder`.
[[nodiscard]] QJsonObject gridJson(const ExperimentGrid& grid, const QString& folder);
/// @throws Error.
[[nodiscard]] ExperimentGrid gridFromJson(const QJsonObject& object, const QString& folder);

} // namespace plateau
