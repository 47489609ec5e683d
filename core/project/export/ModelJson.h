#pragma once

#include "core/base/Description.h"
#include "core/features/FeatureMap.h"
#include "core/labels/Labels.h"

#include <QJsonObject>

namespace plateau {

/// A model and its features as docs/file-formats.md describes them.
[[nodiscard]] QJsonObject modelJson(const Description& model, const FeatureMap& features,
                                    std::span<const Column> columns, std::span<const LabelClass> classes);

/// @throws Error if it is empty.
[[nodiscard]] QJsonObject descriptionJson(const Description& description);

} // namespace plateau
