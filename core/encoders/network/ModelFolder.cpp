#include "core/encoders/network/ModelFolder.h"

#include "core/io/files/FileBytes.h"

#include <QJsonDocument>

namespace plateau {

namespace {

QDir folderWithConfig(const QString& path)
{
    if (!QFileInfo(path + "/config.json").isFile())
        throw Error(
            "{} holds no encoder: it has no config.json. Choose a folder with that and model.safetensors.",
            path.toStdString());
    if (QFileInfo::exists(path + "/adapter_config.json"))
        throw Error(
            "{}/adapter_config.json describes an adapter, which Plateau does not apply. Merge it into "
            "the weights.",
            path.toStdString());
    return path;
}

} // namespace

void ModelSettings::allow(const char* key, const QJsonArray& followed) const
{
    const QJsonValue value = (*this)[key];
    const bool isSet = !value.isUndefined() && !value.isNull() && value != "" && value != QJsonArray() &&
                       value != QJsonObject();
    if (isSet && !followed.contains(value))
        refuse(key);
}

void ModelSettings::refuse(const char* key) const
{
    QJsonArray wrapped;
    wrapped.append((*this)[key]);
    const QString value = QJsonDocument(wrapped).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    throw Error(
        "{} has \"{}\": {}, a variant that Plateau does not run. Choose another encoder, or bring the "
        "vectors as a .npy file.",
        path.toStdString(), key, value.left(200).toStdString());
}

ModelFolder::ModelFolder(const QString& path)
    : folder(folderWithConfig(path))
    , config(json("config.json"))
    , shape(TransformerShape::of(config))
    , weights(folder.filePath("model.safetensors"))
{
}

ModelSettings ModelFolder::json(const QString& name) const
{
    constexpr std::size_t largestFile = 64 << 20;
    const QString path = folder.filePath(name);
    if (const QFileInfo file(path); !file.exists() && !file.isSymLink())
        return {path, {}};
    const QJsonDocument document = QJsonDocument::fromJson(
        QFileInfo(path).isFile() ? QByteArray::fromStdString(FileBytes::start(path, largestFile)) : "");
    if (document.isArray() && name == "modules.json")
        return {path, {{"list", document.array()}}};
    if (!document.isObject())
        throw Error("{} is damaged: it holds no JSON object. Get the encoder again, or choose another.",
                    path.toStdString());
    return {path, document.object()};
}

} // namespace plateau
