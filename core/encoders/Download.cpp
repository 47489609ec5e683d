#include "core/encoders/Download.h"

#include "core/encoders/Http.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QLockFile>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QThread>
#include <QTimer>

#include <QFile>
#include <algorithm>
#include <filesystem>
#include <optional>

namespace plateau {

namespace {

// The variables of the environment mean what they mean to huggingface_hub.

bool isSwitchedOn(const char* variable)
{
    return QStringList{"1", "ON", "YES", "TRUE"}.contains(qEnvironmentVariable(variable),
                                                          Qt::CaseInsensitive);
}

QString hubEndpoint()
{
    const std::string hub = qEnvironmentVariable("HF_ENDPOINT").toStdString();
    return hub.empty() ? "https://huggingface.co"
                       : QString::fromStdString(hub.substr(0, hub.find_last_not_of('/') + 1));
}

bool isOnHub(const QUrl& address)
{
    const QUrl hub(hubEndpoint());
    return address.scheme() == hub.scheme() && address.host() == hub.host() && portOf(address) == portOf(hub);
}

/// It has HF_TOKEN only if `address` is on the hub itself.
QNetworkRequest hubRequest(const QUrl& address)
{
    QNetworkRequest request = webRequest(address, std::chrono::seconds(30));
    request.setRawHeader("Accept-Encoding", "identity");
    if (const QByteArray token = qgetenv("HF_TOKEN").simplified();
        !token.isEmpty() && isOnHub(address) && !isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
        request.setRawHeader("Authorization", "Bearer " + token);
    return request;
}

/// How one request ended.
struct HubAnswer
{
    QString failure = {};             ///< Empty if nothing went wrong.
    QUrl redirect = {};               ///< Where to ask instead.
    std::optional<double> pause = {}; ///< The seconds after which the server wants to be asked again.
};

HubAnswer answerOf(const QNetworkReply& reply)
{
    constexpr int tooManyRequests = 429;
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (const QUrl target = reply.attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
        !target.isEmpty())
        return {.failure = "the server sends it from place to place",
                .redirect = reply.url().resolved(target)};
    if (status >= 400) {
        HubAnswer answer{QString("the server answered with the status %1").arg(status)};
        constexpr int usualPause = 5;
        const std::optional<double> stated = retryAfter(reply);
        if (status == tooManyRequests || (status >= 500 && stated))
            answer.pause = stated.value_or(usualPause);
        return answer;
    }
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return {"the server fell silent"};
    return {reply.error() == QNetworkReply::NoError ? QString() : reply.errorString()};
}

/// Asks for what `part` lacks of the file, and appends it.
HubAnswer continueFile(const QUrl& address, const HubFile& file, QFile& part, const Progress& progress)
{
    constexpr int whole = 200;
    constexpr int partial = 206;
    const qint64 before = part.size();
    QNetworkRequest request = hubRequest(address);
    if (before > 0)
        request.setRawHeader("Range", "bytes=" + QByteArray::number(before) + '-');
    QNetworkAccessManager network;
    if (const std::optional<QNetworkProxy> proxy = proxyFor(address))
        network.setProxy(*proxy);
    QNetworkReply* const reply = network.get(request);
    reply->setReadBufferSize(8 << 20);

    // Events are handled in short turns, so that Cancel acts at once even if the server is silent.
    QEventLoop loop;
    QTimer turn;
    QObject::connect(&turn, &QTimer::timeout, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::readyRead, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    turn.start(50);
    const auto status = [&] { return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); };
    // A network's login page comes with the status 200 too. It must not cost what is here already.
    const auto somethingElse = [&] {
        part.resize(before);
        return HubAnswer{"something else came in place of the file, such as a network's login page"};
    };
    qint64 received = 0;
    while (!reply->isFinished() || reply->bytesAvailable() > 0) {
        if (!reply->isFinished())
            loop.exec();
        progress.step("Downloading", std::size_t(part.size()), std::size_t(file.bytes));
        QByteArray bytes = reply->isOpen() ? reply->readAll() : QByteArray();
        if (bytes.isEmpty() || (status() != whole && status() != partial))
            continue;
        if (status() == whole) {
            const QVariant length = reply->header(QNetworkRequest::ContentLengthHeader);
            if (length.isValid() && length.toLongLong() != file.bytes)
                return somethingElse();
            // A server may pass over the range, and start again.
            const qint64 known = std::max<qint64>(0, before - received);
            received += bytes.size();
            bytes.remove(0, known);
        }
        if (part.write(bytes) != bytes.size() || !part.flush())
            throw Error("Cannot write {}: {}. Free some space, and try again.", part.fileName().toStdString(),
                        part.errorString().toStdString());
        if (part.size() > file.bytes)
            return somethingElse();
    }
    if (status() == whole && reply->error() == QNetworkReply::NoError && received != file.bytes)
        return somethingElse();
    return answerOf(*reply);
}

/// The same, with redirects followed, and with waits while the server is busy. @return what went wrong.
QString continuePatiently(const QUrl& start, const HubFile& file, QFile& part, const Progress& progress)
{
    constexpr int mostRedirects = 10;
    constexpr int mostPauses = 5;
    // The hub counts requests over five minutes.
    constexpr int longestPause = 310;
    QUrl address = start;
    for (int redirects = 0, pauses = 0;;) {
        const HubAnswer answer = continueFile(address, file, part, progress);
        if (!answer.redirect.isEmpty() && ++redirects <= mostRedirects) {
            if (answer.redirect.scheme() != "https" && answer.redirect.scheme() != address.scheme())
                return "the server points to an address that is less safe";
            address = answer.redirect;
        } else if (answer.pause && *answer.pause <= longestPause && ++pauses <= mostPauses) {
            for (const QDeadlineTimer end(qint64(*answer.pause * 1000)); !end.hasExpired();
                 QThread::msleep(50))
                progress.step("Waiting for the server", std::size_t(part.size()), std::size_t(file.bytes));
        } else {
            return answer.failure;
        }
    }
}

void downloadFile(const KnownEncoder& encoder, const HubFile& file, const QString& path,
                  const Progress& progress)
{
    if (isSwitchedOn("HF_HUB_OFFLINE") || isSwitchedOn("TRANSFORMERS_OFFLINE"))
        throw Error("{} is {}, and HF_HUB_OFFLINE forbids a download. Unset that, or copy the file there.",
                    path.toStdString(), QFile::exists(path) ? "damaged" : "missing");
    QFile part(path + ".part");
    if (!part.open(QIODevice::Append))
        throw Error("Cannot write {}: {}. Make its folder writable.", part.fileName().toStdString(),
                    part.errorString().toStdString());
    const QUrl address(hubEndpoint() +
                       QString::fromStdString(fmt::format("/{}/resolve/{}/{}", encoder.repository,
                                                          encoder.revision, file.name)));
    // A broken connection is taken up again for as long as that brings more of the file.
    for (qint64 before = -1; part.size() < file.bytes && part.size() > before;) {
        before = part.size();
        const QString failure = continuePatiently(address, file, part, progress);
        if (!failure.isEmpty() && part.size() <= before)
            throw Error(
                "{}{} could not be downloaded from {}: {}. Check the connection and try again; it goes on "
                "where it stopped.",
                QFile::exists(path) ? path.toStdString() + " is damaged, and " : "", encoder.name,
                address.host().toStdString(), failure.toStdString());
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
    if (firstUnsoundFile(encoder, folder).isEmpty())
        return;
    QDir().mkpath(folder);
    // Qt cannot ask whether a process on another host lives. So the holder keeps touching the lock, and one
    // that nobody has touched for a while is taken over.
    constexpr int staleAfter = 30'000;
    const QString lockPath = folder + "/download.lock";
    QLockFile lock(lockPath);
    lock.setStaleLockTime(staleAfter);
    while (!lock.tryLock(100)) {
        if (lock.error() != QLockFile::LockFailedError)
            throw Error("Cannot write to {}. Make it writable, or name another folder in PLATEAU_ENCODERS.",
                        folder.toStdString());
        progress.step("Waiting for another download", 0, 1);
    }
    QDeadlineTimer nextTouch(0);
    const auto touch = [&](std::string_view stage, double fraction) {
        if (nextTouch.hasExpired()) {
            nextTouch.setRemainingTime(staleAfter / 10);
            std::error_code ignored;
            std::filesystem::last_write_time(lockPath.toStdU16String(),
                                             std::filesystem::file_time_type::clock::now(), ignored);
        }
        if (progress.report)
            progress.report(stage, fraction);
    };
    for (const HubFile& file : encoder.files) {
        if (const QString path = folder + '/' + QString::fromUtf8(file.name); !hasChecksum(path, file))
            downloadFile(encoder, file, path, {progress.stop, touch});
    }
}

void fetchEncoder(std::string_view encoder, const Progress& progress)
{
    if (const KnownEncoder* known = findEncoder(encoder))
        downloadEncoder(*known, encoderFolder(encoder), progress);
}

} // namespace plateau
