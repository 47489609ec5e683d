#include "core/encoders/Download.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>

using namespace plateau;
using namespace plateau::test;

/// The hub is a mock on this thread, which the download's own event loop keeps running.
class DownloadTest : public QObject
{
    Q_OBJECT

    const QByteArray m_content = QByteArray("0123456789").repeated(5000);
    const std::string m_checksum =
        QCryptographicHash::hash(m_content, QCryptographicHash::Sha256).toHex().toStdString();
    const KnownEncoder m_encoder{.name = "mock",
                                 .repository = "maker/model",
                                 .revision = "abc",
                                 .files = {{"weights", 50'000, m_checksum}}};
    QTcpServer m_hub;
    QList<QByteArray> m_requests;
    /// Gets the first byte that is asked for. An empty answer keeps the client waiting.
    std::function<QByteArray(qsizetype)> m_answer;

    static QByteArray reply(int status, const QByteArray& body, const QByteArray& more = {})
    {
        return "HTTP/1.1 " + QByteArray::number(status) +
               " X\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n" +
               more + "\r\n" + body;
    }

    [[nodiscard]] QByteArray rest(qsizetype first) const
    {
        return reply(first > 0 ? 206 : 200, m_content.mid(first));
    }

private slots:
    void initTestCase()
    {
        QVERIFY(m_hub.listen(QHostAddress::LocalHost));
        qputenv("HF_ENDPOINT", "http://127.0.0.1:" + QByteArray::number(m_hub.serverPort()) + '/');
        connect(&m_hub, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = m_hub.nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
                m_requests << socket->readAll();
                const QByteArray answer = m_answer(
                    QRegularExpression("bytes=(\\d+)-").match(m_requests.last()).captured(1).toInt());
                socket->write(answer);
                if (!answer.isEmpty())
                    socket->disconnectFromHost();
            });
        });
    }

    void init() { m_requests.clear(); }
    void cleanupTestCase() { qunsetenv("HF_ENDPOINT"); }

    void followsARedirectAndAsksOnlyOnce()
    {
        const Scratch folder;
        m_answer = [this](qsizetype first) {
            return m_requests.size() == 1 ? reply(302, "moved", "Location: /store\r\n") : rest(first);
        };
        downloadEncoder(m_encoder, folder.path("e"));
        downloadEncoder(m_encoder, folder.path("e"));
        QCOMPARE(folder.content("e/weights"), m_content);
        QCOMPARE(m_requests.size(), 2);
        QVERIFY(m_requests.first().startsWith("GET /maker/model/resolve/abc/weights "));
    }

    void goesOnWhereItStopped()
    {
        const Scratch folder;
        m_answer = [this](qsizetype first) {
            return first == 0 ? rest(0).chopped(30'000) : reply(503, "busy");
        };
        PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "status 503");
        QVERIFY(!QFile::exists(folder.path("weights")));
        m_answer = [this](qsizetype first) { return rest(first); };
        downloadEncoder(m_encoder, folder.path(""));
        QVERIFY(m_requests.last().contains("bytes=20000-"));
        QCOMPARE(folder.content("weights"), m_content);
    }

    void startsAgainIfTheRangeIsPassedOver()
    {
        const Scratch folder;
        folder.write("01234", "weights.part");
        m_answer = [this](qsizetype) { return rest(0); };
        downloadEncoder(m_encoder, folder.path(""));
        QCOMPARE(folder.content("weights"), m_content);
    }

    void keepsNothingWithAWrongChecksum()
    {
        const Scratch folder;
        for (const QByteArray& body :
             {QByteArray("<html>Log in</html>"), QByteArray(50'000, 'x'), m_content + '!'}) {
            m_answer = [&](qsizetype) { return reply(200, body); };
            PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "checksum is wrong");
            QVERIFY(QDir(folder.path("")).isEmpty());
        }
    }

    void cancelsWhileTheServerIsSilent()
    {
        const Scratch folder;
        std::stop_source stop;
        m_answer = [&](qsizetype) {
            stop.request_stop();
            return QByteArray();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, downloadEncoder(m_encoder, folder.path(""), {stop.get_token()}));
    }
};

const Suite<DownloadTest> downloadTest;

#include "DownloadTest.moc"
