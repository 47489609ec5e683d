#include "core/io/libsvm/LibsvmNames.h"

#include "core/io/Warnings.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/FileBytes.h"
#include "core/io/json/JsonValues.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace plateau {
namespace {

constexpr auto sideFileKind = "plateau-libsvm-names";

/// Empty unless it is one of our side files.
QJsonObject readSideFile(const QString& path)
{
    const QJsonObject json = readJsonObject(path);
    return json["format"].toString() == sideFileKind ? json : QJsonObject();
}

} // namespace

QString libsvmNamesPath(const QString& dataPath)
{
    return (dataPath.endsWith(".gz", Qt::CaseInsensitive) ? dataPath.chopped(3) : dataPath) + ".names.json";
}

std::optional<LibsvmNames> readLibsvmNames(Source& source, std::string_view text)
{
    const QString path = libsvmNamesPath(source.path);
    if (!QFile::exists(path))
        return std::nullopt;
    const QJsonObject json = readSideFile(path);
    LibsvmNames names;
    names.sha256 = QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256).toHex();
    if (json["sha256"].toString().toLatin1() != names.sha256) {
        warn(source,
             "{} is damaged or was written for other content, so its class names are not used. Export again "
             "to get them back.",
             shownName(path));
        return std::nullopt;
    }
    const QJsonObject classes = json["classes"].toObject();
    for (const QString& label : classes.keys())
        names.classes[label.toStdString()] = classes[label].toString().toStdString();
    fromJsonValue(json["items"], names.items);
    names.featureCount = std::size_t(std::max(json["feature_count"].toInt(), 0));
    return names;
}

void writeLibsvmNames(const QString& dataPath, const LibsvmNames& names)
{
    const QString path = libsvmNamesPath(dataPath);
    if (QFile::exists(path) && readSideFile(path).isEmpty())
        throw Error("The class names would replace {}, which is not from an export. Choose another name.",
                    shownName(path));
    QJsonObject classes;
    for (const auto& [label, name] : names.classes)
        classes[QString::fromStdString(label)] = name.empty() ? QJsonValue() : QString::fromStdString(name);
    const QJsonObject json{{"format", sideFileKind},
                           {"classes", classes},
                           {"items", toJsonValue(names.items)},
                           {"features", toJsonValue(names.features)},
                           {"feature_count", qint64(names.featureCount)},
                           {"sha256", QString::fromLatin1(names.sha256)}};
    writeFile(path, QJsonDocument(json).toJson());
}

} // namespace plateau
