#include "core/project/Backups.h"
#include "core/project/export/Export.h"
#include "core/project/file/DraftFile.h"
#include "core/project/intake/Addition.h"
#include "core/project/rescue/Rescue.h"
#include "core/project/review/Search.h"
#include "core/project/team/Team.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QImage>

using namespace plateau;
using namespace plateau::test;

class PrivacyTest : public QObject
{
    Q_OBJECT

    static QFile::Permissions ofOthers(const QString& path)
    {
        return QFile::permissions(path) &
               (QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther);
    }

private slots:
    void aShareHoldsNoHiddenLabelAndNoPath()
    {
        std::string csv = "id,x,verdict,label\n";
        for (int row = 0; row < 900; ++row)
            csv += fmt::format("row-{},{}.5,{}\n", row, row, row % 2 == 0 ? "KEEP,ham" : "DROP,spam");
        const OpenProject project(csv, {.keepLabels = false},
                                  {.roles = {{0, Role::Ignored}, {2, Role::Ignored}}});
        project->addData(prepareAddition(
            project->snapshot(), readSource(project.write("x,label\n-1,spam\n", "client.csv")), false));
        writeShare(project->snapshot(), project.path("s.plateau"), {.parts = 2});

        const QByteArray bytes = project.content("s.plateau");
        for (const QByteArray& secret : QByteArrayList{"KEEP", "DROP", "client.csv", "data.csv",
                                                       QDir(project.path("")).dirName().toUtf8()})
            QVERIFY2(!bytes.contains(secret), secret);
        // A class is named once, where the log adds it.
        QCOMPARE(bytes.count("spam"), 1);
        Project share(project.path("s.plateau"));
        Learner learner;
        exportProject(share.snapshot(), learner, project.path("theirs.csv"), {.all = true});
        QVERIFY(!project.content("theirs.csv").contains("spam"));
        QCOMPARE(share.cells(7), (std::vector<std::string>{"row-7", "7.5", "", ""}));
        answerClouds(share, 5);
        project->merge(planMerge(project->snapshot(), share.path()));
        QCOMPARE(project->status().counts.labeled, 5U);
    }

    void aShareHoldsNoLabelThatAnEarlierProjectHid()
    {
        const OpenProject project("x,label,original_label\n1.5,a,SECRET\n2.5,,SECRET\n");
        writeShare(project->snapshot(), project.path("s.plateau"), {});
        QVERIFY(!project.content("s.plateau").contains("SECRET"));
    }

    void aShareNamesNoClassFolderOfAHiddenLabel()
    {
        const Scratch folder;
        for (int shade = 0; shade < 4; ++shade) {
            const QString name = folder.path(shade < 2 ? "in/lynx" : "in/otter");
            QImage picture(8, 8, QImage::Format_RGB32);
            picture.fill(QColor(60 * shade, 0, 0));
            QVERIFY(QDir().mkpath(name) && picture.save(name + QString("/%1.png").arg(shade)));
        }
        createProject(folder.path("p.plateau"), readSource(folder.path("in")), {.keepLabels = false});
        Project project(folder.path("p.plateau"));
        writeShare(project.snapshot(), folder.path("s.plateau"), {});
        QCOMPARE(folder.content("s.plateau").count("otter"), 1);
        Project share(folder.path("s.plateau"));
        QCOMPARE(share.imagePath(share.cells(3).front()), sharePicturesFolder(share.path()) + "/4.png");
        QCOMPARE(folder.content("s-pictures/4.png"),
                 folder.content("in/" + QString::fromStdString(project.cells(3).front())));
        share.label(3, 1);
        project.merge(planMerge(project.snapshot(), share.path()));
        QCOMPARE(markLetters(project.labels(), 4), "...o");
    }

    void theOrderOfItemsTellsNoHiddenLabel()
    {
        const Scratch folder;
        for (int file = 0; file < 80; ++file) {
            const QString name = QString(file < 40 ? "first/" : "added/") + (file % 2 == 0 ? "ham" : "spam");
            QVERIFY(QDir().mkpath(folder.path(name)));
            folder.write(fmt::format("message {}", file), name + QString("/%1.txt").arg(file));
        }
        createProject(folder.path("p.plateau"), readSource(folder.path("first")), {.keepLabels = false});
        Project project(folder.path("p.plateau"));
        project.addData(prepareAddition(project.snapshot(), readSource(folder.path("added")), false));
        for (const ItemId first : {0, 40}) {
            int changes = 0;
            for (ItemId item = first + 1; item < first + 40; ++item)
                changes += project.cells(item).back() != project.cells(item - 1).back() ? 1 : 0;
            QCOMPARE_GT(changes, 10);
        }
    }

    void aShareFindsPicturesThatItDoesNotName()
    {
        const Scratch folder;
        QVERIFY(QDir().mkpath(folder.path("client/photos")) && QDir().mkpath(folder.path("out/far")));
        std::string csv = "picture\n";
        for (int shade = 0; shade < 4; ++shade) {
            QImage picture(8, 8, QImage::Format_RGB32);
            picture.fill(QColor(60 * shade, 0, 0));
            const QString path = folder.path("client/photos") + QString("/%1.png").arg(shade);
            QVERIFY(picture.save(path));
            csv += path.toStdString() + '\n';
        }
        const QString list = folder.write(csv, "out/list.csv");
        createProject(folder.path("p.plateau"), readSource(list), {.classes = {"a", "b"}});
        // The relative path alone is enough.
        Database(folder.path("p.plateau"), Database::Mode::Write)
            .execute("DELETE FROM meta WHERE key = 'images_absolute'");
        QCOMPARE(Project(folder.path("p.plateau")).imageFolder(), QDir(folder.path("out")).canonicalPath());
        writeShare(Project(folder.path("p.plateau")).snapshot(), folder.path("out/s.plateau"), {});
        QVERIFY(!folder.content("out/s.plateau").contains("client") &&
                !folder.content("out/s.plateau").contains("photos"));

        const auto findsPicture = [&](const char* name) {
            const Project share(folder.path(name));
            return QFile::exists(share.imagePath(share.cells(3).front()));
        };
        QVERIFY(findsPicture("out/s.plateau"));
        QVERIFY(QFile::rename(folder.path("out/s.plateau"), folder.path("out/far/s.plateau")));
        QVERIFY(QDir().rename(folder.path("client/photos"), folder.path("out/far/photos")));
        QVERIFY(findsPicture("out/far/s.plateau"));
    }

    void allThatIsMadeFromAProjectIsAsPrivate()
    {
#ifdef Q_OS_WIN
        QSKIP("Files have the rights of their folder");
#endif
        const Scratch folder;
        const QString path = folder.path("p.plateau");
        QVERIFY(QFile::copy(sourcePath("tests/files/format-1.plateau"), path));
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner));
        Project project(path);
        const DraftFile draft(folder.path("draft.plateau"), path);
        QVERIFY(backUp(path));
        (void)restoreBackup(backupsOf(path).front(), path);
        (void)searchItems(project.snapshot(), "word");
        writeShare(project.snapshot(), folder.path("share.plateau"), {});
        rescueProject(path, folder.path("rescued.plateau"));
        project.saveAs(folder.path("copy.plateau"));

        int count = 0;
        for (QDirIterator files(folder.path(""), QDir::AllEntries | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const QString file = files.next();
            QVERIFY2(!ofOthers(file), qPrintable(file));
        }
        // Beside those: the project, its copy from before the migration, the folder of backups, and a lock.
        QCOMPARE(count, 11);
    }

    void aDraftThatWasLeftBehindIsRemoved()
    {
        const Scratch folder;
        QFile old(folder.write("rows", "plateau-0123456789ab.part"));
        const QString recent = folder.write("rows", "plateau-ba9876543210.part");
        QVERIFY(old.open(QIODevice::Append) &&
                old.setFileTime(QDateTime::currentDateTime().addDays(-2), QFile::FileModificationTime));
        old.close();
        const DraftFile draft(folder.path("p.plateau"));
        QVERIFY(!old.exists() && QFile::exists(recent));
    }

    void earlierCopiesFollowAProjectThatIsMadePrivate()
    {
#ifdef Q_OS_WIN
        QSKIP("Files have the rights of their folder");
#endif
        const OpenProject project(cloudsCsv());
        QVERIFY(backUp(project->path()));
        (void)searchItems(project->snapshot(), "word");
        QCOMPARE(ofOthers(searchIndexPath(project->path())), ofOthers(project->path()));
        QVERIFY(QFile::setPermissions(project->path(), QFile::ReadOwner | QFile::WriteOwner));
        backUpIfDue(project->path());
        QVERIFY(!ofOthers(project->path() + ".backups") && !ofOthers(searchIndexPath(project->path())));
    }
};

const Suite<PrivacyTest> privacyTest;

#include "PrivacyTest.moc"
