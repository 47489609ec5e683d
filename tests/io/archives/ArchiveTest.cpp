#include "core/io/Output.h"
#include "core/io/images/Pictures.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QBuffer>
#include <QDirIterator>

#include <zip.h>

namespace plateau::test {

class ArchiveTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    QString archiveOf(const std::map<std::string, std::string>& files) const
    {
        QString path = m_scratch.path("data.zip");
        zip_t* archive = zip_open(qPrintable(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : files)
            zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        zip_close(archive);
        return path;
    }

    static std::string pictureOf(QRgb colour)
    {
        QImage picture(4, 4, QImage::Format_RGB32);
        picture.fill(colour);
        QBuffer buffer;
        picture.save(&buffer, "PNG");
        return buffer.data().toStdString();
    }

    static QString filesIn(const QString& folder)
    {
        QStringList names;
        for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            names << QDir(folder).relativeFilePath(files.next());
        names.sort();
        return names.join(' ');
    }

private slots:
    void anArchiveIsItsOnlyDataFile()
    {
        const Source source = readSource(archiveOf({{"d/données.txt", "it came late\nit broke\n"},
                                                    {"d/README.txt", "Ours"},
                                                    {"__MACOSX/d/._a.txt", "x"}}));
        QCOMPARE(tableText(source.table), "text / it came late / it broke");
        QCOMPARE(source.path, m_scratch.path("data.zip"));
    }

    void likeTablesAreOneAndUnlikeOnesCallForAChoice()
    {
        const std::string rows = "text,label\nit broke,x\n";
        QCOMPARE(
            tableText(readSource(archiveOf({{"a.csv", rows}, {"b.csv", "text,label\nit works,y\n"}})).table),
            "text|label / it broke|x / it works|y");
        const QString path = archiveOf({{"train.csv", rows}, {"test.csv", "text\nit works\n"}});
        PLATEAU_FAILS_WITH(readSource(path), R"("test.csv", "train.csv". Choose one)");
        QCOMPARE(tableText(readSource(path, {.sheet = "train.csv"}).table), "text|label / it broke|x");
    }

    void theFoldersOfADividedTableGiveTheirColumn()
    {
        const QString path = archiveOf({{"label=R%26D/0.csv", "text\nit broke\n"},
                                        {"label=__HIVE_DEFAULT_PARTITION__/0.csv", "text\nit works\n"}});
        QCOMPARE(tableText(readSource(path).table), "text|label / it broke|R&D / it works|");
    }

    void picturesStayBesideTheProject()
    {
        const QString path = m_scratch.path("p.plateau");
        createProject(path,
                      readSource(archiveOf({{"labels.csv", "file,label\n1.png,red\n2.png,blue\n"},
                                            {"images/1.png", pictureOf(0xff0000)},
                                            {"images/2.png", pictureOf(0x0000ff)}})),
                      {});
        QFile::remove(m_scratch.path("data.zip"));
        const Project project(path);
        QCOMPARE(project.status().counts.labeled, 2U);
        QVERIFY(project.snapshot().imageFolder.contains("/p-pictures/"));
        QCOMPARE(loadImage(picturePath(project.snapshot().imageFolder, "2.png")).pixel(0, 0),
                 qRgb(0, 0, 255));
    }

    void refusesWhatLeadsOutOrIsPastTheLimit()
    {
        for (const char* name : {"../a.csv", "/a.csv", "d\\..\\..\\a.csv"})
            PLATEAU_FAILS_WITH(readSource(archiveOf({{name, "text\nit broke\n"}})),
                               "leads out of the archive");
        archiveOf({{"a.csv", "text\nit broke\n"}});
        QByteArray bytes = m_scratch.content("data.zip");
        PLATEAU_FAILS_WITH(readSource(archiveOf({{"a.zip", bytes.toStdString()}})), "another archive");
        PLATEAU_FAILS_WITH(readSource(m_scratch.write(bytes.chopped(30).toStdString(), "cut.zip")),
                           "cut short");
        // The highest byte of the size, in both places that state it.
        bytes[bytes.indexOf("a.csv") - 5] = 0x7f;
        bytes[bytes.lastIndexOf("a.csv") - 19] = 0x7f;
        PLATEAU_FAILS_WITH(readSource(m_scratch.write(bytes.toStdString(), "big.zip")), "256 MiB");
    }

    void eachDocumentIsAnItemAndAScanIsReported()
    {
        const Source source = readSource(sourcePath("tests/files/formats/documents"));
        QCOMPARE(tableText(source.table),
                 "file|text|label / complaint/b.pdf|The tent broke\n\non page two|complaint / "
                 "complaint/scan.pdf||complaint / praise/a.docx|Crème\nThe lamp works\twell|"
                 "praise / praise/a.odt|Crème\nThe lamp works\twell|praise");
        QVERIFY(source.warnings.at(0).message.find("complaint/scan.pdf") != std::string::npos);
    }

    void classFoldersStayInsideAndSayWhatTheyCannot()
    {
        const Scratch scratch;
        scratch.write(pictureOf(0), "a.png");
        const auto exported = [&](const std::vector<std::string>& classes) {
            Output output{.classes = classes, .imageFolder = scratch.path("")};
            output.table.columns = {{"file_name", Role::Image}, {"label", Role::Label}};
            for (const std::string& name : classes)
                output.table.append(std::vector<std::string>{"a.png", name});
            output.table.appendPacked("a.png");
            writeOutput(scratch.path("out"), output, {.format = "class-folders"});
            return filesIn(scratch.path("out"));
        };
        QCOMPARE(exported({"cat", "R&D"}), "R&D/a.png cat/a.png unlabeled/a.png");
        QCOMPARE(exported({"..", "AC/DC", "ac_dc"}),
                 "AC_DC/a.png _._/a.png ac_dc-2/a.png metadata.jsonl unlabeled/a.png");
        QCOMPARE(
            tableText(readSource(scratch.path("out")).table),
            "file_name|label / _._/a.png|.. / AC_DC/a.png|AC/DC / ac_dc-2/a.png|ac_dc / unlabeled/a.png|");
    }
};

const Suite<ArchiveTest> archiveTest;

} // namespace plateau::test

#include "ArchiveTest.moc"
