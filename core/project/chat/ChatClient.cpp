#include "core/project/chat/ChatClient.h"

#include "core/encoders/Http.h"
#include "core/wording/Phrases.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

#include <algorithm>
#include <cmath>
#include <deque>
#include <list>
#include <memory>

namespace plateau {
namespace {

/// What to do about a request that brought no answer.
struct ChatFailure
{
    enum class Step {
        Stop,  ///< No other request would fare better.
        Wait,  ///< The service is busy.
        Retry, ///< It failed, and may not the next time.
        Pass   ///< It will not answer this conversation.
    };

    Step step = Step::Stop;
    QString cause;
};

/// Services differ in where they put the error's text.
QString errorTextIn(const QJsonDocument& body)
{
    const QJsonObject whole = body.isArray() ? body[0].toObject() : body.object();
    for (const QJsonValue& place :
         {whole["error"]["message"], whole["error"], whole["message"], whole["detail"]}) {
        if (place.isString())
            return place.toString();
    }
    return {};
}

ChatReply replyIn(const QJsonValue& choice)
{
    const QJsonValue content = choice["message"]["content"];
    ChatReply reply{content.toString()};
    for (const auto& part : content.toArray())
        reply.text += part.toObject().value("text").toString();
    if (const QJsonArray tokens = choice["logprobs"]["content"].toArray(); !tokens.isEmpty()) {
        double sum = 0;
        for (const auto& token : tokens)
            sum += token.toObject().value("logprob").toDouble();
        reply.probability = float(std::exp(std::min(sum, 0.0)));
    }
    if (const QString refusal = choice["message"]["refusal"].toString(); !refusal.isEmpty())
        reply.refusal = "The model declined: " + refusal;
    else if (choice["finish_reason"] == "content_filter")
        reply.refusal = "The service's content filter held the answer back.";
    else if (choice["finish_reason"] == "length")
        reply.refusal = "The model went on for too long, and was cut off.";
    return reply;
}

class ChatRun
{
public:
    ChatRun(const ChatService& service, std::size_t count,
            const std::function<QJsonArray(std::size_t)>& messagesOf,
            const std::function<void(std::size_t, const ChatReply&)>& take)
        : m_service(service)
        , m_count(count)
        , m_messagesOf(messagesOf)
        , m_take(take)
    {
        // What is said to stay on this computer must not pass through a proxy.
        if (service.isOnThisComputer())
            m_network.setProxy(QNetworkProxy::NoProxy);
        else if (const std::optional<QNetworkProxy> proxy = proxyFor(service.address))
            m_network.setProxy(*proxy);
    }

    void run(const Progress& progress);

private:
    struct Attempt
    {
        std::size_t conversation = 0;
        int failures = 0;
        int pausesBefore = 0; ///< Requests that fail together lead to one pause.
        QStringList extras = {};
        std::unique_ptr<QNetworkReply> reply = {};
    };

    [[nodiscard]] bool hasMore() const { return m_stop.isEmpty() && (m_next < m_count || !m_again.empty()); }
    void send();
    void receive(Attempt attempt);
    [[nodiscard]] ChatFailure failureOf(const QNetworkReply& reply, const QJsonDocument& body) const;
    void pause(const Attempt& attempt, const ChatFailure& failure);
    void handOverRefusals();
    [[nodiscard]] QString withoutKey(QString text) const;

    /// With pauses that double from half a second, this outlasts a limit on the requests of a minute.
    static constexpr int mostInARow = 8;

    const ChatService& m_service;
    std::size_t m_count;
    const std::function<QJsonArray(std::size_t)>& m_messagesOf;
    const std::function<void(std::size_t, const ChatReply&)>& m_take;
    /// Each is left out once the service objects to it, as those of reasoning models do. The limit leaves a
    /// model room to think, and ends one that rambles.
    QJsonObject m_extras{{"temperature", 0}, {"logprobs", true}, {"max_tokens", 2000}};
    QEventLoop m_loop;
    QNetworkAccessManager m_network;
    std::list<Attempt> m_running;
    std::deque<Attempt> m_again;
    std::vector<std::pair<std::size_t, ChatReply>> m_refusals; ///< Since the last answer.
    std::size_t m_next = 0;
    std::size_t m_answered = 0;
    std::size_t m_done = 0;
    int m_pauses = 0;
    int m_pausesInARow = 0;
    QDeadlineTimer m_pause{0};
    QString m_stop; ///< Why nothing more is sent. What is under way is paid for, and so is awaited.
};

void ChatRun::run(const Progress& progress)
{
    // Events are handled in short turns, so that Cancel acts at once even if the server is silent.
    QTimer turn;
    QObject::connect(&turn, &QTimer::timeout, &m_loop, &QEventLoop::quit);
    turn.start(50);
    while (hasMore() || !m_running.empty()) {
        progress.step(m_pause.hasExpired() ? "Asking" : "Waiting for the service", m_done, m_count);
        const std::size_t most = m_answered > 0 ? std::size_t(m_service.parallel) : 1;
        while (hasMore() && m_pause.hasExpired() && m_running.size() < most)
            send();
        m_loop.exec();
        for (auto each = m_running.begin(); each != m_running.end();) {
            if (each->reply->isFinished()) {
                receive(std::move(*each));
                each = m_running.erase(each);
            } else {
                ++each;
            }
        }
    }
    if (m_stop.isEmpty() && m_answered == 0 && !m_refusals.empty())
        m_stop = m_refusals.back().second.refusal;
    // Else a stretch of items that are too long would stop every run at the same place.
    if (m_answered > 0 || m_stop.contains("context"))
        handOverRefusals();
    if (!m_stop.isEmpty())
        throw Error("{}", m_stop.toStdString());
}

void ChatRun::send()
{
    // A model on a small computer may take minutes to load, and says nothing meanwhile.
    constexpr std::chrono::minutes longestSilence(10);
    constexpr qint64 longestReply = 16 << 20;
    if (m_again.empty())
        m_again.push_back({m_next++});
    Attempt attempt = std::move(m_again.front());
    m_again.pop_front();
    QJsonObject body = m_extras;
    body["model"] = m_service.model;
    body["messages"] = m_messagesOf(attempt.conversation);
    QNetworkRequest request = webRequest(m_service.address, longestSilence);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    if (!m_service.key.isEmpty())
        request.setRawHeader("Authorization", "Bearer " + m_service.key);
    attempt.pausesBefore = m_pauses;
    attempt.extras = m_extras.keys();
    attempt.reply.reset(m_network.post(request, QJsonDocument(body).toJson(QJsonDocument::Compact)));
    QNetworkReply* reply = attempt.reply.get();
    QObject::connect(reply, &QNetworkReply::finished, &m_loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::downloadProgress, reply, [reply](qint64 received) {
        if (received > longestReply)
            reply->abort();
    });
    m_running.push_back(std::move(attempt));
}

void ChatRun::receive(Attempt attempt)
{
    constexpr int mostFailures = 3;
    QNetworkReply& reply = *attempt.reply;
    const QJsonDocument body = QJsonDocument::fromJson(reply.isOpen() ? reply.readAll() : QByteArray());
    if (const QJsonValue choice = body["choices"][0];
        reply.error() == QNetworkReply::NoError && choice["message"].isObject()) {
        ++m_answered;
        ++m_done;
        m_pausesInARow = 0;
        const ChatReply answer = replyIn(choice);
        m_take(attempt.conversation,
               {withoutKey(answer.text), answer.probability, withoutKey(answer.refusal)});
        return handOverRefusals();
    }

    const ChatFailure failure = failureOf(reply, body);
    const QString objection = errorTextIn(body) + body["error"]["param"].toString();
    const auto extra =
        std::ranges::find_if(attempt.extras, [&](const QString& name) { return objection.contains(name); });
    using enum ChatFailure::Step;
    if (extra != attempt.extras.end() && failure.step != Wait) {
        m_extras.remove(*extra);
    } else if (failure.step == Stop) {
        m_stop = failure.cause;
    } else if (failure.step == Pass || (failure.step == Retry && ++attempt.failures > mostFailures)) {
        m_refusals.emplace_back(attempt.conversation, ChatReply{.refusal = failure.cause});
        if (std::ssize(m_refusals) >= mostInARow)
            m_stop = failure.cause;
        return;
    } else {
        pause(attempt, failure);
    }
    attempt.reply.reset();
    m_again.push_back(std::move(attempt));
}

ChatFailure ChatRun::failureOf(const QNetworkReply& reply, const QJsonDocument& body) const
{
    using enum ChatFailure::Step;
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QString said = shortText(withoutKey(errorTextIn(body)).toStdString(), 300);
    const auto because = [&](ChatFailure::Step step, const QString& what, const QString& remedy = {}) {
        // A service that refuses a key may quote a part of it.
        const QString quoted = said.isEmpty() || status == 401 ? QString() : ": “" + said + "”";
        return ChatFailure{step,
                           withoutKey((m_service.host() + ' ' + what + quoted + ". " + remedy).trimmed())};
    };
    const QString number = QString(" (status %1)").arg(status);
    if (status >= 300 && status < 400) {
        const QUrl target =
            reply.url().resolved(reply.attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl());
        return because(Stop, "redirects to " + target.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery),
                       "Nothing was sent there. If you trust that address, name it yourself.");
    }
    if (status == 401)
        return m_service.key.isEmpty() ? because(Stop, "needs a key" + number,
                                                 QString("Give one, or set %1.").arg(chatKeyVariable))
                                       : because(Stop, "refused the key" + number,
                                                 "Check that it is whole, and for this service.");
    if (status == 402 || body["error"]["type"] == "insufficient_quota" ||
        body["error"]["code"] == "insufficient_quota")
        return because(Stop, "says that the account's credit or quota is used up" + number,
                       "Add credit, and start again.");
    if (status == 403)
        return because(Stop, "does not allow this" + number, "Check that the key may use this model.");
    if (status == 404 || status == 405)
        return because(Stop, "knows no such model or address" + number,
                       "Check the model's name, and the address, which often ends in /v1.");
    if (status == 429 || (status >= 500 && retryAfter(reply)))
        return because(Wait, "is busy, or has reached its rate limit" + number, "Start again later.");
    if (status >= 500 || status == 408 || status == 409)
        return because(Retry, "failed" + number, "Start again later.");
    if (status >= 400 || !said.isEmpty())
        return because(Pass, "refused the request" + number);
    if (reply.error() == QNetworkReply::NoError)
        return because(m_answered > 0 ? Retry : Stop, "answered, but not as a chat model does",
                       "Check the address, which often ends in /v1.");
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return because(Stop, "fell silent, or sent an answer without an end", "Check the server.");
    const bool wasReached =
        m_answered > 0 || status > 0 || reply.error() == QNetworkReply::RemoteHostClosedError;
    return because(wasReached ? Retry : Stop, "cannot be reached: " + reply.errorString(),
                   "Check the address, and that the server is running.");
}

void ChatRun::pause(const Attempt& attempt, const ChatFailure& failure)
{
    constexpr double longestPause = 600;
    if (attempt.pausesBefore == m_pauses) {
        ++m_pauses;
        ++m_pausesInARow;
    }
    const double seconds = retryAfter(*attempt.reply).value_or(std::ldexp(0.25, m_pausesInARow));
    if (seconds > longestPause)
        m_stop = failure.cause + QString(" It asks for a pause of %1.").arg(durationText(seconds));
    else if (m_pausesInARow >= mostInARow)
        m_stop = failure.cause;
    else
        m_pause = std::max(m_pause, QDeadlineTimer(qint64(std::ceil(1000 * seconds)), Qt::PreciseTimer));
}

void ChatRun::handOverRefusals()
{
    for (const auto& [conversation, reply] : std::exchange(m_refusals, {})) {
        ++m_done;
        m_take(conversation, reply);
    }
}

QString ChatRun::withoutKey(QString text) const
{
    // A shorter one is a stand-in, such as "x", which any word might contain.
    constexpr qsizetype shortestKey = 8;
    return m_service.key.size() < shortestKey ? text : text.replace(QString::fromUtf8(m_service.key), "…");
}

} // namespace

void askChatModel(const ChatService& service, std::size_t count,
                  const std::function<QJsonArray(std::size_t)>& messagesOf,
                  const std::function<void(std::size_t, const ChatReply&)>& take, const Progress& progress)
{
    ChatRun(service, count, messagesOf, take).run(progress);
}

} // namespace plateau
