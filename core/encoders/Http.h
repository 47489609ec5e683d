#pragma once

#include <QNetworkProxy>
#include <QNetworkRequest>

#include <chrono>
#include <optional>

class QNetworkReply;

// What every request to a server has in common. The variables of the environment mean what they mean to curl.
namespace plateau {

[[nodiscard]] int portOf(const QUrl& address);

/// It trusts SSL_CERT_FILE. It follows no redirect, as Qt would hand a token on to the next host.
/// @throws Error if that file has no certificate.
[[nodiscard]] QNetworkRequest webRequest(const QUrl& address, std::chrono::milliseconds longestSilence);

/// From HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY, in either case; nothing if none of them applies, and
/// the system's settings hold. @throws Error if the one that applies names no proxy.
[[nodiscard]] std::optional<QNetworkProxy> proxyFor(const QUrl& address);

/// The seconds after which the server wants to be asked again, if it says so.
[[nodiscard]] std::optional<double> retryAfter(const QNetworkReply& reply);

} // namespace plateau
