#include "core/io/system/System.h"
#include "core/project/export/Export.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QDir>

using namespace plateau;
using namespace plateau::test;

/// What differs most between Linux and Windows.
class SystemsTest : public QObject
{
    Q_OBJECT

private slots:
    void pathsMayHaveSpacesAccentsAndChineseOrBeLong_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::newRow("odd") << "mes données 数据/";
        QTest::newRow("long") << QString("mes données 数据 and a few more words to fill it/").repeated(8);
    }

    void pathsMayHaveSpacesAccentsAndChineseOrBeLong()
    {
        QFETCH(QString, folder);
        const Scratch scratch;
        QVERIFY(QDir().mkpath(scratch.path(folder)));
        const QString data = scratch.write(cloudsCsv(), folder + "é 表.csv");
        const QString path = scratch.path(folder + "é 表.plateau");
        createProject(path, readSource(data), {.keepLabels = false});
        Project project(path);
        answerClouds(project, 3);
        PLATEAU_FAILS_WITH(Project{path}, "already open");
        QCOMPARE(Project(path, Opening::Watch).status().counts.labeled, 3U);

        Learner learner;
        for (const char* name : {"é 出.csv", "é 出.xlsx", "é 出.xlsx"}) {
            exportProject(project.snapshot(), learner, scratch.path(folder + name), {});
            QCOMPARE(readSource(scratch.path(folder + name)).table.rowCount(), 3U);
        }
        QVERIFY(isSameFile(data, scratch.path(folder + "./é 表.csv")));
        QVERIFY(!isSameFile(data, path));
        PLATEAU_FAILS_WITH(exportProject(project.snapshot(), learner, data, {}), "never replaces");
    }

    void anExportOntoAnOpenFileLosesNothing()
    {
        const Clouds clouds(NewProject{});
        const Project project(clouds.project());
        QFile held(clouds.write("earlier", "out.xlsx"));
        QVERIFY(held.open(QIODevice::ReadOnly));
        const QStringList files = clouds.files();
        Learner learner;
        const auto write = [&] { exportProject(project.snapshot(), learner, held.fileName(), {}); };
#ifdef Q_OS_WIN
        PLATEAU_FAILS_WITH(write(), "out.xlsx is open in another program");
#else
        write();
#endif
        QCOMPARE(held.readAll(), "earlier");
        QCOMPARE(clouds.files(), files);
        held.close();
        write();
        QVERIFY(clouds.content("out.xlsx").startsWith("PK"));
    }
};

const Suite<SystemsTest> systemsTest;

#include "SystemsTest.moc"
