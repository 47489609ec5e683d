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
    return path;
}

} // namespace

ModelFolder::ModelFolder(const QString& path)
    : folder(folderWithConfig(path))
    , config(json("config.json"))
    , shape(TransformerShape::of(config, folder.filePath("config.json")))
    , weights(folder.filePath("model.safetensors"))
{
}

QJsonObject ModelFolder::json(const QString& name) const
{
    constexpr std::size_t largestFile = 8 << 20;
    if (!QFileInfo(folder.filePath(name)).isFile())
        return {};
    const QJsonDocument document = QJsonDocument::fromJson(
        QByteArray::fromStdString(FileBytes::start(folder.filePath(name), largestFile)));
    if (!document.isObject())
        throw Error("{} is damaged: it holds no JSON object. Get the encoder again, or choose another.",
                    folder.filePath(name).toStdString());
    return document.object();
}

} // namespace plateau
