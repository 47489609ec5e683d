#include "core/encoders/Download.h"

#include <QCryptographicHash>
#include <QDir>
#include <QEventLoop>
#include <QLockFile>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

namespace plateau {

namespace {

bool hasChecksum(const QString& path, const HubFile& expected)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.size() == expected.bytes && file.open(QIODevice::ReadOnly) && hash.addData(&file) &&
           hash.result().toHex() == QByteArrayView(expected.sha256);
}

QUrl addressOf(const KnownEncoder& encoder, const HubFile& file)
{
    std::string hub = qEnvironmentVariable("HF_ENDPOINT").toStdString();
    hub = hub.empty() ? "https://huggingface.co" : hub.substr(0, hub.find_last_not_of('/') + 1);
    return {QString::fromStdString(
        fmt::format("{}/{}/resolve/{}/{}", hub, encoder.repository, encoder.revision, file.name))};
}

/// Asks for what `part` lacks of the file, and appends it. @return what went wrong; empty if nothing did.
QString continueFile(const QUrl& address, const HubFile& file, QFile& part, const Progress& progress)
{
    constexpr int longestSilence = 30'000;
    constexpr int whole = 200;
    constexpr int partial = 206;
    QNetworkRequest request(address);
    request.setTransferTimeout(longestSilence);
    request.setRawHeader("Accept-Encoding", "identity");
    if (part.size() > 0)
        request.setRawHeader("Range", "bytes=" + QByteArray::number(part.size()) + '-');
    QNetworkAccessManager network;
    QNetworkReply* const reply = network.get(request);
    reply->setReadBufferSize(8 << 20);

    // Events are handled in short turns, so that Cancel acts at once even if the server is silent.
    QEventLoop loop;
    QTimer turn;
    QObject::connect(&turn, &QTimer::timeout, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    turn.start(50);
    for (bool isFirst = true; !reply->isFinished() || reply->bytesAvailable() > 0;) {
        if (!reply->isFinished())
            loop.exec();
        progress.step("Downloading", std::size_t(part.size()), std::size_t(file.bytes));
        const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        const QByteArray bytes = reply->isOpen() ? reply->readAll() : QByteArray();
        if (bytes.isEmpty() || (status != whole && status != partial))
            continue;
        // A server may pass over the range, and start again.
        if (std::exchange(isFirst, false) && status == whole)
            part.resize(0);
        if (part.write(bytes) != bytes.size() || !part.flush())
            throw Error("Cannot write {}: {}. Free some space, and try again.", part.fileName().toStdString(),
                        part.errorString().toStdString());
        if (part.size() > file.bytes)
            return {};
    }
    if (const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); status >= 400)
        return QString("the server answered with the status %1").arg(status);
    if (reply->error() == QNetworkReply::OperationCanceledError)
        return "the server fell silent";
    return reply->error() == QNetworkReply::NoError ? QString() : reply->errorString();
}

void downloadFile(const KnownEncoder& encoder, const HubFile& file, const QString& path,
                  const Progress& progress)
{
    QFile part(path + ".part");
    if (!part.open(QIODevice::Append))
        throw Error("Cannot write {}: {}. Make its folder writable.", part.fileName().toStdString(),
                    part.errorString().toStdString());
    const QUrl address = addressOf(encoder, file);
    // A broken connection is taken up again for as long as that brings more of the file.
    for (qint64 before = -1; part.size() < file.bytes && part.size() > before;) {
        before = part.size();
        const QString failure = continueFile(address, file, part, progress);
        if (failure.isEmpty())
            break;
        if (part.size() <= before)
            throw Error(
                "{} could not be downloaded from {}: {}. Check the connection and try again; it goes on "
                "where it stopped.",
                encoder.name, address.host().toStdString(), failure.toStdString());
    }
    part.close();
    if (!hasChecksum(part.fileName(), file)) {
        part.remove();
        throw Error(
            "The file {} that {} sent is not that of {}: its checksum is wrong. Try again, or check the "
            "proxy and HF_ENDPOINT.",
            file.name, address.host().toStdString(), encoder.name);
    }
    QFile::remove(path);
    if (!part.rename(path))
        throw Error("Cannot write {}: {}. Make its folder writable.", path.toStdString(),
                    part.errorString().toStdString());
}

} // namespace

void downloadEncoder(const KnownEncoder& encoder, const QString& folder, const Progress& progress)
{
    QDir().mkpath(folder);
    QLockFile lock(folder + "/download.lock");
    lock.setStaleLockTime(0);
    while (!lock.tryLock(100)) {
        if (lock.error() != QLockFile::LockFailedError)
            throw Error("Cannot write to {}. Make it writable, or name another folder in PLATEAU_ENCODERS.",
                        folder.toStdString());
        progress.step("Waiting for another download", 0, 1);
    }
    for (const HubFile& file : encoder.files) {
        if (const QString path = folder + '/' + QString::fromUtf8(file.name); !hasChecksum(path, file))
            downloadFile(encoder, file, path, progress);
    }
}

void fetchEncoder(std::string_view encoder, const Progress& progress)
{
    if (const KnownEncoder* known = findEncoder(encoder); known && !encoderIsHere(encoder))
        downloadEncoder(*known, encoderFolder(encoder), progress);
}

} // namespace plateau
