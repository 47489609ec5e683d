#include "core/encoders/Download.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QCryptographicHash>
#include <QDateTime>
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
    QTcpServer m_other; ///< Another host, or a proxy.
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

    void serve(QTcpServer& server)
    {
        connect(&server, &QTcpServer::newConnection, this, [this, &server] {
            QTcpSocket* socket = server.nextPendingConnection();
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

private slots:
    void initTestCase()
    {
        QVERIFY(m_hub.listen(QHostAddress::LocalHost) && m_other.listen(QHostAddress::LocalHost));
        for (const char* name : {"http_proxy", "HTTP_PROXY", "all_proxy", "no_proxy"})
            qunsetenv(name);
        cleanup();
        qputenv("HF_ENDPOINT", "http://127.0.0.1:" + QByteArray::number(m_hub.serverPort()) + '/');
        serve(m_hub);
        serve(m_other);
    }

    void init() { m_requests.clear(); }

    void cleanup()
    {
        for (const char* name : {"HF_TOKEN", "HF_HUB_OFFLINE", "ALL_PROXY", "NO_PROXY"})
            qunsetenv(name);
    }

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
        m_answer = [](qsizetype) { return reply(200, QByteArray(50'000, 'x')); };
        PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "checksum is wrong");
        QVERIFY(QDir(folder.path("")).isEmpty());
    }

    void aLoginPageLeavesThePartAsItWas()
    {
        const Scratch folder;
        folder.write("01234", "weights.part");
        const QByteArray page = "<html>Log in</html>";
        for (const QByteArray& answer : {reply(200, page), reply(200, m_content + '!'),
                                         QByteArray("HTTP/1.1 200 X\r\nConnection: close\r\n\r\n" + page)}) {
            m_answer = [&](qsizetype) { return answer; };
            PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "login page");
            QCOMPARE(folder.content("weights.part"), "01234");
        }
    }

    void replacesADamagedFileUnlessOffline()
    {
        const Scratch folder;
        folder.write(std::string(50'000, 'x'), "weights");
        m_answer = [this](qsizetype first) { return rest(first); };
        qputenv("HF_HUB_OFFLINE", "true");
        PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "damaged, and HF_HUB_OFFLINE");
        QVERIFY(m_requests.isEmpty());
        qputenv("HF_HUB_OFFLINE", "0");
        downloadEncoder(m_encoder, folder.path(""));
        QCOMPARE(folder.content("weights"), m_content);
    }

    void asksABusyServerAgainButNotForEver()
    {
        const Scratch folder;
        m_answer = [this](qsizetype first) {
            return m_requests.size() < 9 ? reply(429, "", "Retry-After: 0\r\n") : rest(first);
        };
        PLATEAU_FAILS_WITH(downloadEncoder(m_encoder, folder.path("")), "status 429");
        downloadEncoder(m_encoder, folder.path(""));
        QCOMPARE(folder.content("weights"), m_content);
    }

    void sendsTheTokenOnlyToTheHub()
    {
        const Scratch folder;
        qputenv("HF_TOKEN", "made-up");
        const QByteArray other = "http://127.0.0.1:" + QByteArray::number(m_other.serverPort());
        m_answer = [&](qsizetype first) {
            const QByteArray target = m_requests.size() == 1 ? "/near" : QByteArray(other + "/far");
            return m_requests.size() < 3 ? reply(302, "", "Location: " + target + "\r\n") : rest(first);
        };
        downloadEncoder(m_encoder, folder.path(""));
        QCOMPARE(m_requests.size(), 3);
        QVERIFY(m_requests[0].contains("Bearer made-up") && m_requests[1].contains("Bearer made-up"));
        QVERIFY(m_requests[2].startsWith("GET /far ") && !m_requests[2].contains("made-up"));
    }

    void takesAProxyWithoutAScheme()
    {
        const Scratch folder;
        m_answer = [this](qsizetype first) { return rest(first); };
        qputenv("ALL_PROXY", "127.0.0.1:" + QByteArray::number(m_other.serverPort()));
        downloadEncoder(m_encoder, folder.path("through"));
        QVERIFY(m_requests.last().startsWith("GET http://127.0.0.1:"));
        qputenv("NO_PROXY", "localhost, 127.0.0.1");
        downloadEncoder(m_encoder, folder.path("direct"));
        QVERIFY(m_requests.last().startsWith("GET /maker"));
    }

    void takesOverALockThatAnotherHostLeft()
    {
        const Scratch folder;
        folder.write("4242\nplateau\nanother-host\n", "download.lock");
        QFile lock(folder.path("download.lock"));
        QVERIFY(lock.open(QIODevice::Append));
        QVERIFY(lock.setFileTime(QDateTime::currentDateTime().addSecs(-60), QFile::FileModificationTime));
        lock.close();
        m_answer = [this](qsizetype first) { return rest(first); };
        downloadEncoder(m_encoder, folder.path(""));
        QCOMPARE(folder.content("weights"), m_content);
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
