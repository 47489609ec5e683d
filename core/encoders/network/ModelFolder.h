#pragma once

#include "core/encoders/network/Safetensors.h"
#include "core/encoders/network/Transformer.h"

#include <QDir>

namespace plateau {

/// A model's folder, as Hugging Face's libraries save it.
struct ModelFolder
{
    /// @throws Error if it holds no model that Plateau runs.
    explicit ModelFolder(const QString& path);

    /// The object in one of its JSON files; empty if there is no such file. @throws Error if it is damaged.
    [[nodiscard]] QJsonObject json(const QString& name) const;

    QDir folder;
    QJsonObject config;
    TransformerShape shape;
    Safetensors weights;
};

} // namespace plateau
