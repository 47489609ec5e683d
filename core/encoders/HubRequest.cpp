#include "core/encoders/HubRequest.h"

#include "core/base/Error.h"

#include <QFile>
#include <QSslCertificate>
#include <QSslConfiguration>

#include <algorithm>

namespace plateau {

namespace {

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

int portOf(const QUrl& address)
{
    return address.port(address.scheme() == "https" ? 443 : 80);
}

bool isOnHub(const QUrl& address)
{
    const QUrl hub(hubEndpoint());
    return address.scheme() == hub.scheme() && address.host() == hub.host() && portOf(address) == portOf(hub);
}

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

bool hubIsOffline()
{
    return isSwitchedOn("HF_HUB_OFFLINE") || isSwitchedOn("TRANSFORMERS_OFFLINE");
}

QUrl hubAddress(const KnownEncoder& encoder, const HubFile& file)
{
    return {hubEndpoint() + QString::fromStdString(fmt::format("/{}/resolve/{}/{}", encoder.repository,
                                                               encoder.revision, file.name))};
}

QNetworkRequest hubRequest(const QUrl& address)
{
    constexpr int longestSilence = 30'000;
    QNetworkRequest request(address);
    request.setTransferTimeout(longestSilence);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setRawHeader("Accept-Encoding", "identity");
    if (const QByteArray token = qgetenv("HF_TOKEN").simplified();
        !token.isEmpty() && isOnHub(address) && !isSwitchedOn("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
        request.setRawHeader("Authorization", "Bearer " + token);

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

} // namespace plateau
