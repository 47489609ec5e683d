#pragma once

#include "core/encoders/EncoderCatalog.h"

#include <QNetworkProxy>
#include <QNetworkRequest>

#include <optional>

// How the hub is reached. The variables of the environment mean what they mean to huggingface_hub.

namespace plateau {

/// HF_HUB_OFFLINE.
[[nodiscard]] bool hubIsOffline();
/// On huggingface.co, or else at HF_ENDPOINT.
[[nodiscard]] QUrl hubAddress(const KnownEncoder& encoder, const HubFile& file);

/// It trusts SSL_CERT_FILE, and has HF_TOKEN only if `address` is on the hub itself. It follows no redirect,
/// as Qt would hand the token on to the next host.
[[nodiscard]] QNetworkRequest hubRequest(const QUrl& address);

/// From HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY, in either case; nothing if none of them applies, and
/// the system's settings hold. @throws Error if the proxy is of an unknown kind.
[[nodiscard]] std::optional<QNetworkProxy> proxyFor(const QUrl& address);

} // namespace plateau
