#pragma once

#include "core/encoders/network/Safetensors.h"
#include "core/encoders/network/Transformer.h"

#include <QDir>
#include <QJsonArray>

namespace plateau {

/// One of a model's JSON files, or an object within it. Plateau follows a setting, or refuses it by name.
struct ModelSettings
{
    QString path;
    QJsonObject values;

    [[nodiscard]] QJsonValue operator[](const char* key) const { return values.value(QLatin1String(key)); }
    /// The object under `key`; empty if there is none.
    [[nodiscard]] ModelSettings part(const char* key) const { return {path, (*this)[key].toObject()}; }

    /// @throws Error if `key` is set, and to none of the values that Plateau follows. Null, "", [] and {}
    /// count as not set.
    void allow(const char* key, const QJsonArray& followed = {}) const;
    [[noreturn]] void refuse(const char* key) const;
};

/// A model's folder, as Hugging Face's libraries save it.
struct ModelFolder
{
    /// @throws Error if it holds no model that Plateau runs.
    explicit ModelFolder(const QString& path);

    /// Empty if there is no such file. The list in modules.json stands under the key "list".
    /// @throws Error if it is damaged.
    [[nodiscard]] ModelSettings json(const QString& name) const;

    QDir folder;
    ModelSettings config;
    TransformerShape shape;
    Safetensors weights;
};

} // namespace plateau
