#include "core/project/chat/ChatService.h"

#include "core/base/Error.h"

#include <QHostAddress>
#include <QRegularExpression>

#include <algorithm>

namespace plateau {
namespace {

/// Such servers seldom have a certificate.
bool isOnLocalNetwork(const QString& host)
{
    const QHostAddress number(host);
    if (number.isNull())
        return !host.contains('.') ||
               host.contains(QRegularExpression(R"(\.(local|lan|internal|home\.arpa)$)"));
    return std::ranges::any_of(
        std::initializer_list<const char*>{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10",
                                           "fc00::/7"},
        [&](const char* subnet) { return number.isInSubnet(QHostAddress::parseSubnet(subnet)); });
}

} // namespace

bool ChatService::isOnThisComputer() const
{
    return address.host() == "localhost" || QHostAddress(address.host()).isLoopback();
}

ChatService chatService(const QString& endpoint, const QString& model, const QString& key)
{
    ChatService service{QUrl(endpoint.trimmed(), QUrl::StrictMode), model.trimmed(),
                        (key.isEmpty() ? qEnvironmentVariable(chatKeyVariable) : key).trimmed().toUtf8()};
    QUrl& address = service.address;
    if (!address.isValid() || address.host().isEmpty() ||
        (address.scheme() != "http" && address.scheme() != "https"))
        throw Error("The address must start with https:// or http://, and end before /chat/completions. "
                    "Ollama's is http://localhost:11434/v1.");
    if (!address.userInfo().isEmpty())
        throw Error("The address must hold no name or password. Give the key apart from it.");
    if (service.model.isEmpty())
        throw Error("Name the model, as the service lists it.");
    if (std::ranges::any_of(service.key, [](char c) { return c < ' ' || c > '~'; }))
        throw Error("The key has a line break or another character that no key has. Copy it again.");
    if (!service.key.isEmpty() && address.scheme() == "http" && !service.isOnThisComputer() &&
        !isOnLocalNetwork(address.host()))
        throw Error("With http://, anyone on the way to {} could read the key. Use https://, or no key.",
                    service.host().toStdString());
    address.setPath(address.path().remove(QRegularExpression("(/+chat/completions)?/*$")) +
                    "/chat/completions");
    return service;
}

} // namespace plateau
