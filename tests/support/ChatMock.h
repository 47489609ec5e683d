#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTcpServer>
#include <QTcpSocket>

#include <functional>
#include <memory>

namespace plateau::test {

/// A chat service on loopback. It answers while this thread handles events.
class ChatMock
{
public:
    struct Request
    {
        QByteArray head;
        QJsonObject body;

        [[nodiscard]] QJsonArray messages() const { return body["messages"].toArray(); }
        /// The last message.
        [[nodiscard]] QString item() const
        {
            return messages().last().toObject().value("content").toString();
        }
    };

    ChatMock()
    {
        if (!m_server.listen(QHostAddress::LocalHost))
            qFatal("The mock cannot listen.");
        QObject::connect(&m_server, &QTcpServer::newConnection, &m_server, [this] {
            while (QTcpSocket* socket = m_server.nextPendingConnection())
                QObject::connect(socket, &QTcpSocket::readyRead, socket,
                                 [this, socket, bytes = std::make_shared<QByteArray>()] {
                                     serve(*socket, bytes->append(socket->readAll()));
                                 });
        });
    }

    [[nodiscard]] QString address() const
    {
        return QString("http://127.0.0.1:%1/v1").arg(m_server.serverPort());
    }

    static QByteArray reply(int status, const QByteArray& body, const QByteArray& headers = {})
    {
        return "HTTP/1.1 " + QByteArray::number(status) +
               " X\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n" +
               headers + "\r\n" + body;
    }

    static QByteArray says(const QString& text)
    {
        const QJsonObject choice{
            {"message", QJsonObject{{"role", "assistant"}, {"content", text}}},
            {"logprobs", QJsonObject{{"content", QJsonArray{QJsonObject{{"logprob", -0.25}},
                                                            QJsonObject{{"logprob", -0.5}}}}}},
            {"finish_reason", "stop"}};
        return reply(200, QJsonDocument(QJsonObject{{"choices", QJsonArray{choice}}}).toJson());
    }

    static QByteArray refuses(int status, const QString& message, const QByteArray& headers = {})
    {
        return reply(status,
                     QJsonDocument(QJsonObject{{"error", QJsonObject{{"message", message}}}}).toJson(),
                     headers);
    }

    QList<Request> requests;
    /// An empty answer keeps the client waiting.
    std::function<QByteArray(const Request&)> answer;

private:
    void serve(QTcpSocket& socket, const QByteArray& bytes)
    {
        const qsizetype end = bytes.indexOf("\r\n\r\n");
        const QJsonDocument body = QJsonDocument::fromJson(bytes.mid(end + 4));
        if (end < 0 || !body.isObject())
            return;
        requests.append({bytes.left(end), body.object()});
        if (const QByteArray text = answer(requests.last()); !text.isEmpty()) {
            socket.write(text);
            socket.disconnectFromHost();
        }
    }

    QTcpServer m_server;
};

} // namespace plateau::test
