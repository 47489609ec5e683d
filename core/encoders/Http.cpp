#include "core/encoders/Http.h"

#include "core/base/Error.h"

#include <QDateTime>
#include <QFile>
#include <QNetworkReply>
#include <QSslCertificate>
#include <QSslConfiguration>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

QString proxyVariable(const QString& kind)
{
    const QByteArray name = kind.toLatin1() + "_proxy";
    return qEnvironmentVariable(name, qEnvironmentVariable(name.toUpper())).trimmed();
}

bool needsNoProxy(const QUrl& address)
{
    const QString host = '.' + address.host();
    return std::ranges::any_of(proxyVariable("no").split(',', Qt::SkipEmptyParts), [&](const QString& entry) {
        const QString name = entry.trimmed().toLower();
        const QString ending = name.startsWith('.') ? name : '.' + name;
        return name == "*" || host.endsWith(ending) ||
               (host + ':' + QString::number(portOf(address))).endsWith(ending);
    });
}

} // namespace

int portOf(const QUrl& address)
{
    return address.port(address.scheme() == "https" ? 443 : 80);
}

QNetworkRequest webRequest(const QUrl& address, std::chrono::milliseconds longestSilence)
{
    QNetworkRequest request(address);
    request.setTransferTimeout(int(longestSilence.count()));
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    if (QFile file(qEnvironmentVariable("SSL_CERT_FILE"));
        address.scheme() == "https" && !file.fileName().isEmpty()) {
        const QList<QSslCertificate> trusted =
            file.open(QIODevice::ReadOnly) ? QSslCertificate::fromDevice(&file) : QList<QSslCertificate>();
        if (trusted.isEmpty())
            throw Error(
                "SSL_CERT_FILE names {}, from which no certificate can be read. Correct it, or unset it.",
                file.fileName().toStdString());
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(trusted);
        request.setSslConfiguration(tls);
    }
    return request;
}

std::optional<QNetworkProxy> proxyFor(const QUrl& address)
{
    if (needsNoProxy(address))
        return QNetworkProxy(QNetworkProxy::NoProxy);
    const QString kind = proxyVariable(address.scheme()).isEmpty() ? "all" : address.scheme();
    const QString named = proxyVariable(kind);
    if (named.isEmpty())
        return std::nullopt;
    const QUrl proxy(named.contains("://") ? named : "http://" + named);
    const bool isSocks = proxy.scheme() == "socks5" || proxy.scheme() == "socks5h";
    if (proxy.host().isEmpty() || (!isSocks && proxy.scheme() != "http"))
        throw Error("{}_PROXY names no proxy that Plateau can use. Write it as http://HOST:PORT or "
                    "socks5://HOST:PORT.",
                    kind.toUpper().toStdString());
    return QNetworkProxy(isSocks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, proxy.host(),
                         quint16(proxy.port(isSocks ? 1080 : 80)), proxy.userName(), proxy.password());
}

std::optional<double> retryAfter(const QNetworkReply& reply)
{
    // Some services give the same more closely, in milliseconds.
    for (const auto& [header, unit] : {std::pair("Retry-After-Ms", 0.001), std::pair("Retry-After", 1.0)}) {
        bool isNumber = false;
        if (const double count = reply.rawHeader(header).toDouble(&isNumber);
            isNumber && std::isfinite(count))
            return std::max(count, 0.0) * unit;
    }
    const auto timeIn = [&](const char* header) {
        return QDateTime::fromString(QString::fromLatin1(reply.rawHeader(header)).replace("GMT", "+0000"),
                                     Qt::RFC2822Date);
    };
    if (!timeIn("Retry-After").isValid())
        return std::nullopt;
    // The server's clock may differ from this computer's.
    const QDateTime now = timeIn("Date").isValid() ? timeIn("Date") : QDateTime::currentDateTimeUtc();
    return std::max(double(now.msecsTo(timeIn("Retry-After"))) / 1000, 0.0);
}

} // namespace plateau
