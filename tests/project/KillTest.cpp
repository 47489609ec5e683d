#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QThread>

#include <numeric>

using namespace plateau;
using namespace plateau::test;

/// Kills the real command-line program. Where a kill falls depends on the machine; what must hold does not.
class KillTest : public QObject
{
    Q_OBJECT

    static void start(QProcess& process, const QStringList& arguments)
    {
        process.start(QCoreApplication::applicationDirPath() + "/plateau-cli", arguments);
    }

    static bool isSound(const QString& project)
    {
        const Database database(project, Database::Mode::Write);
        Statement check(database, "PRAGMA integrity_check");
        return check.next() && check.bytes(0) == "ok";
    }

    /// Runs the command once to its end, then kills it at moments spread over that time. `reset` comes before
    /// each run, and `verify` after it.
    static void killAllAlong(const QStringList& arguments, const std::function<void()>& reset,
                             const std::function<void(bool finished)>& verify)
    {
        constexpr int kills = 12;
        qint64 microseconds = 0;
        for (int run = 0; run <= kills && !QTest::currentTestFailed(); ++run) {
            reset();
            QProcess process;
            QElapsedTimer clock;
            clock.start();
            start(process, arguments);
            if (run > 0) {
                QThread::usleep(microseconds * run / kills);
                process.kill();
            }
            QVERIFY(process.waitForFinished(120'000));
            const bool finished = process.exitStatus() == QProcess::NormalExit;
            QVERIFY2(!finished || process.exitCode() == 0, process.readAllStandardError());
            if (run == 0)
                microseconds = clock.nsecsElapsed() / 1000;
            verify(finished);
        }
    }

private slots:
    void everyAcknowledgedLabelSurvives()
    {
        constexpr int items = 400;
        const Scratch folder;
        const QString path = folder.path("p.plateau");
        createProject(path, folder.read(cloudsCsv(items)), {.keepLabels = false});
        Random random(11);
        std::vector<std::pair<ItemId, Target>> kept;
        for (int kill = 0; kill < 200; ++kill) {
            std::vector<std::pair<ItemId, Target>> sent;
            QByteArray lines;
            for (int line = 0; line < 200; ++line) {
                const auto [item, target] = sent.emplace_back(random.below(items), random.below(2));
                lines += QByteArray::number(item + 1) + (target == 0 ? "\tham\n" : "\tspam\n");
            }
            QProcess process;
            start(process, {"label", path, "-"});
            process.write(lines);
            // One kill in ten falls in the start-up instead.
            if (kill % 10 != 0)
                QVERIFY2(process.waitForReadyRead(60'000), process.readAllStandardError());
            QThread::usleep(random.below(kill % 10 != 0 ? 6'000 : 30'000));
            process.kill();
            QVERIFY(process.waitForFinished());
            const auto acknowledged = std::size_t(process.readAllStandardOutput().count('\n'));

            // After the two classes, the log is what was sent: at most one label more than was acknowledged.
            const Project project(path);
            const auto events = std::span(project.log().events()).subspan(2);
            QVERIFY(events.size() >= kept.size() + acknowledged);
            QVERIFY(events.size() <= kept.size() + acknowledged + 1);
            kept.insert(kept.end(), sent.begin(), sent.begin() + std::ptrdiff_t(events.size() - kept.size()));
            QVERIFY(std::ranges::equal(
                events, kept, {}, [](const Event& event) { return std::pair(event.item, event.target); }));
            QVERIFY(isSound(path));
        }
        QVERIFY(kept.size() >= 180);
    }

    void anImportIsWholeOrAbsent()
    {
        const Scratch folder;
        const QString path = folder.path("p.plateau");
        killAllAlong(
            {"new", path, folder.write(cloudsCsv(10'000))}, [&] { QFile::remove(path); },
            [&](bool finished) {
                QVERIFY(!finished || QFile::exists(path));
                QVERIFY(QDir(folder.path("")).entryList({"*.plateau"}).size() <= 1);
                if (QFile::exists(path)) {
                    QCOMPARE(Project(path).status().counts.labeled, 10'000U);
                    QVERIFY(isSound(path));
                }
            });
    }

    void aMergeOrAnAdditionIsWholeOrAbsent()
    {
        const Scratch folder;
        const QString path = folder.path("p.plateau");
        const QString other = folder.path("other.plateau");
        createProject(other, folder.read(cloudsCsv(5'000)), {.keepLabels = false});
        const std::string unlabeled = folder.content("other.plateau").toStdString();
        ItemIds items(5'000);
        std::iota(items.begin(), items.end(), 0);
        Project(other).labelMany(items, 0);

        std::string more = "x,y,label\n";
        for (int row = 0; row < 5'000; ++row)
            more += fmt::format("{}.5,9,{}\n", row, row % 2 == 0 ? "ham" : "spam");
        folder.write(more, "more.csv");

        for (const QStringList& command :
             {QStringList{"merge", path, other}, {"add", path, folder.path("more.csv")}}) {
            killAllAlong(
                command, [&] { folder.write(unlabeled, "p.plateau"); },
                [&](bool finished) {
                    const Project project(path);
                    const std::size_t labeled = project.status().counts.labeled;
                    QVERIFY(labeled == 5'000 || (labeled == 0 && !finished));
                    QCOMPARE(project.labels().items().count(),
                             5'000 + (command.front() == "add" ? labeled : 0));
                    QVERIFY(isSound(path));
                    QFile::remove(path + "-journal");
                });
        }
    }

    void anExportIsTheOldOneOrTheNewOne()
    {
        const Scratch folder;
        const std::string csv = cloudsCsv(20'000);
        createProject(folder.path("p.plateau"), folder.read(csv), {});
        killAllAlong(
            {"export", folder.path("p.plateau"), folder.path("out.csv")},
            [&] { folder.write("earlier", "out.csv"); },
            [&](bool finished) {
                const QByteArray written = folder.content("out.csv").replace("\r\n", "\n");
                QVERIFY(written.toStdString() == csv || (!finished && written == "earlier"));
                QCOMPARE(QDir(folder.path("")).entryList({"*.csv"}), (QStringList{"data.csv", "out.csv"}));
            });
    }
};

const Suite<KillTest> killTest;

#include "KillTest.moc"
