#pragma once

#include "core/base/Progress.h"
#include "core/project/chat/ChatService.h"

#include <QJsonArray>

#include <optional>

namespace plateau {

/// What came of one conversation. Neither text holds the key.
struct ChatReply
{
    QString text = {};
    std::optional<float> probability = {}; ///< Of the whole text, if the service tells.
    QString refusal = {}; ///< Why there is no whole answer, as a sentence; empty if there is.
};

/// Has the model continue `count` conversations, several at a time, and hands each reply to `take` as it
/// comes. The first goes alone, so that a wrong key or name costs one request. Busy and failing servers are
/// asked again after a pause. No redirect is followed. It needs a QCoreApplication, and may run on any
/// thread.
///
/// Refusals are held back while they may be about the request as such, and not about the conversation.
/// @throws Error, which names the cause, if the service refuses them all; Cancelled.
void askChatModel(const ChatService& service, std::size_t count,
                  const std::function<QJsonArray(std::size_t)>& messagesOf,
                  const std::function<void(std::size_t, const ChatReply&)>& take, const Progress& progress);

} // namespace plateau
