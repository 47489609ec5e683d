#include "core/encoders/EncoderCatalog.h"

#include "core/base/Error.h"
#include "core/loop/Settings.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <mutex>
#include <set>

namespace plateau {

int KnownEncoder::megabytes() const
{
    std::int64_t bytes = 0;
    for (const HubFile& file : files)
        bytes += file.bytes;
    return int((bytes + 500'000) / 1'000'000);
}

std::span<const KnownEncoder> knownEncoders()
{
    constexpr HubFile englishWords{"vocab.txt", 231'508,
                                   "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"};
    static const std::vector<KnownEncoder> catalog{
        {"e5-small",
         "English text",
         Role::Text,
         "intfloat/e5-small-v2",
         "ffb93f3bd4047442299a41ebb6fa998a38507c52",
         "MIT",
         12,
         512,
         "query: ",
         {{"config.json", 615, "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f"},
          englishWords,
          {"model.safetensors", 133'466'304,
           "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1"}}},
        {"minilm",
         "English text, twice as fast",
         Role::Text,
         "sentence-transformers/all-MiniLM-L6-v2",
         "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
         "Apache-2.0",
         6,
         256,
         "",
         {{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
          englishWords,
          {"model.safetensors", 90'868'376,
           "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"}}},
        {"multilingual",
         "text in 50 languages",
         Role::Text,
         "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
         "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
         "Apache-2.0",
         12,
         128,
         "",
         {{"config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
          {"sentencepiece.bpe.model", 5'069'051,
           "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"},
          {"model.safetensors", 470'641'600,
           "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"}}},
        {"dinov2-small",
         "pictures",
         Role::Image,
         "facebook/dinov2-small",
         "ed25f3a31f01632728cabb09d1542f84ab7b0056",
         "Apache-2.0",
         12,
         257,
         "",
         {{"config.json", 547, "1809f83e3bdb1609a501a610ad4a742f4fd8ae44d72ca4aa0df52d1f2ac8628d"},
          {"model.safetensors", 88'249'960,
           "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"}}},
    };
    return catalog;
}

const KnownEncoder* findEncoder(std::string_view name)
{
    const auto found = std::ranges::find(knownEncoders(), name, &KnownEncoder::name);
    return found == knownEncoders().end() ? nullptr : &*found;
}

QString encoderFolder(std::string_view encoder)
{
    const KnownEncoder* known = findEncoder(encoder);
    if (!known)
        return QString::fromUtf8(encoder);
    const QString cache =
        QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/plateau/encoders";
    return qEnvironmentVariable("PLATEAU_ENCODERS", cache) + '/' + QString::fromUtf8(known->name);
}

bool encoderIsHere(std::string_view encoder)
{
    const QDir folder(encoderFolder(encoder));
    const KnownEncoder* known = findEncoder(encoder);
    if (!known)
        return folder.isAbsolute() && folder.exists();
    return std::ranges::all_of(known->files, [&](const HubFile& file) {
        return QFileInfo(folder.filePath(QString::fromUtf8(file.name))).size() == file.bytes;
    });
}

bool hasChecksum(const QString& path, const HubFile& expected)
{
    const QFileInfo info(path);
    if (!info.isFile() || info.size() != expected.bytes)
        return false;
    static std::mutex mutex;
    static std::set<std::string> sound;
    const std::string state = fmt::format("{} {} {}", expected.sha256, path.toStdString(),
                                          info.metadataChangeTime().toMSecsSinceEpoch());
    const std::scoped_lock lock(mutex);
    if (sound.contains(state))
        return true;
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file) ||
        hash.result().toHex() != QByteArrayView(expected.sha256))
        return false;
    // A file system's clock is coarse, so a file that is this new could change again and keep its time.
    if (info.metadataChangeTime().secsTo(QDateTime::currentDateTime()) > 2)
        sound.insert(state);
    return true;
}

QString firstUnsoundFile(const KnownEncoder& encoder, const QString& folder)
{
    for (const HubFile& file : encoder.files) {
        if (QString path = folder + '/' + QString::fromUtf8(file.name); !hasChecksum(path, file))
            return path;
    }
    return {};
}

QString encoderTitle(std::string_view encoder)
{
    return QFileInfo(QString::fromUtf8(encoder)).fileName();
}

std::string encoderNamed(const std::string& typed, const QString& base)
{
    if (typed == builtInEncoder || typed == automaticEncoder || findEncoder(typed))
        return typed;
    if (const QFileInfo folder(QDir(base), QString::fromStdString(typed)); !typed.empty() && folder.isDir())
        return folder.canonicalFilePath().toStdString();
    std::string names;
    for (const KnownEncoder& known : knownEncoders())
        names += fmt::format("{}, ", known.name);
    throw Error("There is no encoder \"{}\". Choose builtin, auto, {}or a model's folder.", typed, names);
}

} // namespace plateau
