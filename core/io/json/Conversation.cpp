#include "core/io/json/Conversation.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace plateau {

namespace {

QJsonValue firstOfKeys(const QJsonObject& object, std::initializer_list<const char*> keys)
{
    for (const char* key : keys) {
        if (object.contains(key))
            return object[key];
    }
    return QJsonValue::Undefined;
}

} // namespace

std::vector<Turn> turnsOf(std::string_view cell)
{
    std::vector<Turn> turns;
    if (!cell.starts_with('['))
        return turns;
    const QJsonArray messages =
        QJsonDocument::fromJson(QByteArray::fromRawData(cell.data(), qsizetype(cell.size()))).array();
    for (const auto& message : messages) {
        const QJsonValue speaker = firstOfKeys(message.toObject(), {"role", "from", "speaker", "author"});
        const QJsonValue content = firstOfKeys(message.toObject(), {"content", "value", "text", "message"});
        if (!speaker.isString() || content.isUndefined())
            return {};
        QStringList parts{content.toString()};
        const QJsonArray pieces = content.toArray();
        for (const auto& piece : pieces)
            parts << piece.toObject().value("text").toString();
        turns.push_back({speaker.toString(), parts.join('\n').trimmed()});
    }
    return turns;
}

} // namespace plateau
