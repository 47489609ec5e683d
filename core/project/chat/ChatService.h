#pragma once

#include <QUrl>

namespace plateau {

/// A chat model behind the OpenAI-compatible protocol. None of this is ever written to a project, so that no
/// copy of one can send anything by itself.
struct ChatService
{
    QUrl address; ///< It ends in /chat/completions.
    QString model;
    QByteArray key;   ///< May be empty.
    int parallel = 4; ///< The most requests at a time.

    /// The host, and the port if the address has one. Messages name no more, as the rest may be secret.
    [[nodiscard]] QString host() const { return address.authority(); }
    [[nodiscard]] bool isOnThisComputer() const;
};

inline constexpr const char* chatKeyVariable = "PLATEAU_LLM_KEY";

/// Checks what a person typed. It sends nothing.
/// @param endpoint the address before /chat/completions.
/// @param key empty for that of the environment.
/// @throws Error, also if the key would cross the internet unencrypted.
[[nodiscard]] ChatService chatService(const QString& endpoint, const QString& model, const QString& key = {});

} // namespace plateau
