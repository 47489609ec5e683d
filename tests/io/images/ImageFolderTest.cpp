#include "core/io/Output.h"
#include "core/io/images/Pictures.h"
#include "core/project/Learner.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/intake/Addition.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QDir>

namespace plateau::test {

class ImageFolderTest : public QObject
{
    Q_OBJECT

    static void draw(const Scratch& scratch, const QStringList& names)
    {
        QImage image(96, 64, QImage::Format_RGB32);
        for (const QString& name : names) {
            for (int at = 0; at < 96 * 64; ++at)
                image.setPixel(at % 96, at / 96, QRgb(qHash(name, std::size_t(at))) | 0xff000000);
            QVERIFY(QDir().mkpath(QFileInfo(scratch.path(name)).path()) && image.save(scratch.path(name)));
        }
    }

    static Output outputOf(Source source)
    {
        Output output;
        output.imageFolder = imageFolderOf(source);
        output.keptFiles = {source.path};
        output.table = std::move(source.table);
        return output;
    }

private slots:
    void keepsExactNamesAndIgnoresJunk()
    {
        const Source source = readSource(test::sourcePath("tests/files/11_image_names"));
        QCOMPARE(tableText(source.table),
                 QString("file_name|label / round/IMG_0001.JPG|round / round/really_png.jpg|round / "
                         "round/Écran du matin 1.png|round / square/50%20 off #2.png|square / "
                         "square/IMG_0001.JPG|square / square/cre\u0300me.png|square / square/\uc0ac\uc9c4 "
                         "\ud558\ub098.jpeg|square"));
        QCOMPARE(roleLetters(source.table), "IL");
        QCOMPARE(source.warnings.size(), 1U);
        QVERIFY(source.warnings[0].message.find("square/empty.png is empty") != std::string::npos);
    }

    void turnsEveryOrientationUpright()
    {
        const Source source = readSource(test::sourcePath("tests/files/12_exif"));
        QCOMPARE(source.table.rowCount(), 8U);
        const PictureLoader load = pictureLoader(imageFolderOf(source));
        const Picture upright = load(source.table.cell(0, 0));
        for (std::size_t row = 1; row < 8; ++row) {
            const Picture turned = load(source.table.cell(row, 0));
            QCOMPARE(turned.rgb.size(), upright.rgb.size());
            std::size_t difference = 0;
            for (std::size_t at = 0; at < upright.rgb.size(); ++at)
                difference += std::size_t(std::abs(turned.rgb[at] - upright.rgb[at]));
            QVERIFY(difference < 6 * upright.rgb.size());
        }
    }

    void takesClassesFromTheLevelThatTells()
    {
        const Scratch scratch;
        draw(scratch, {"a/all/train/cat/2020/1.png", "a/all/test/dog/2.png", "a/all/test/3.png",
                       "b/car/1.png", "b/train/2.png"});
        QCOMPARE(tableText(readSource(scratch.path("a")).table),
                 "file_name|label / all/test/3.png| / all/test/dog/2.png|dog / all/train/cat/2020/1.png|cat");
        QCOMPARE(tableText(readSource(scratch.path("b")).table),
                 "file_name|label / car/1.png|car / train/2.png|train");
        QCOMPARE(roleLetters(readSource(scratch.path("b"), {.folderLabels = false}).table), "I");
        QCOMPARE(roleLetters(readSource(scratch.path("b"), {.labelColumn = ""}).table), "I-");
    }

    void prefersMetadataToFolders()
    {
        const Scratch scratch;
        draw(scratch, {"d/train/x/a.png", "d/train/y/b.png", "outside.png"});
        scratch.write("file_name,label\ny/b.png,NA\n../../outside.png,no\n", "d/train/metadata.csv");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "row 2: \"../../outside.png\" is no path inside");
        scratch.write("file_name,label\ny/b.png,NA\n", "d/train/metadata.csv");
        const Source source = readSource(scratch.path("d"));
        QCOMPARE(tableText(source.table), "file_name|label / train/y/b.png|NA / train/x/a.png|");
        QCOMPARE(source.warnings.size(), 2U);
    }

    void refusesRowsWithBadPictures()
    {
        const Scratch scratch;
        draw(scratch, {"images/good.jpg", "images/cut.jpg", "images/cut.png"});
        for (const QString name : {"images/cut.jpg", "images/cut.png"})
            QVERIFY(QFile::resize(scratch.path(name), QFileInfo(scratch.path(name)).size() * 2 / 3));
        scratch.write("P5 20000 20000 255 x", "images/huge.pgm");
        for (const char* words : {"4 in all", "cut short (row 1)", "gone.png is missing", "250 megapixels"})
            PLATEAU_FAILS_WITH(
                scratch.read("photo,label\ncut.jpg,a\ngood.jpg,b\ncut.png,a\ngone.png,b\nhuge.pgm,a\n"),
                words);
        PLATEAU_FAILS_WITH(readSource(scratch.path("images")), "cut.jpg is cut short");
        QCOMPARE(roleLetters(scratch.read("photo,size\nx.jpg,1.5\ny.jpg,2.5\n").table), "-N");
    }

    void refusesPicturesWithoutADecoder()
    {
        const Scratch scratch;
        draw(scratch, {"d/a.png"});
        scratch.write("ftypheic", "d/b.HEIC");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "such as b.HEIC");
        draw(scratch, {"d/b.jpg"});
        QCOMPARE(readSource(scratch.path("d")).table.rowCount(), 2U);
        scratch.write("", "d/c.png");
        scratch.write("file_name,label\nc.png,x\n", "d/metadata.csv");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "c.png is empty");
    }

    void refusesATextFileThatCannotBeRead()
    {
        const Scratch scratch;
        QVERIFY(QDir().mkpath(scratch.path("d")));
        scratch.write("some words", "d/a.txt");
        scratch.write("", "d/b.txt");
        QCOMPARE(readSource(scratch.path("d")).table.rowCount(), 2U);
        scratch.write("%PDF-", "d/e.pdf");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "e.pdf cannot be an item");
        scratch.write("{\\rtf", "d/f.rtf");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "such as f.rtf");
        QFile::remove(scratch.path("d/f.rtf"));
        scratch.write("converted", "d/e.txt");
        QCOMPARE(readSource(scratch.path("d")).table.rowCount(), 3U);
        scratch.write(std::string("some words\0and more", 19), "d/c.txt");
        PLATEAU_FAILS_WITH(readSource(scratch.path("d")), "c.txt");
    }

    void exportReadsBack()
    {
        const Scratch scratch;
        draw(scratch, {"in/NA/1.png", "in/a, b/1.png"});
        const Output output = outputOf(readSource(scratch.path("in")));
        for (int time = 0; time < 2; ++time)
            writeOutput(scratch.path("out"), output, {.format = "imagefolder"});
        QCOMPARE(scratch.content("out/train/1-2.png"), scratch.content("in/a, b/1.png"));
        QCOMPARE(QDir(scratch.path("")).entryList(QDir::AllEntries | QDir::Hidden).join(' '), ". .. in out");
        QCOMPARE(tableText(readSource(scratch.path("out")).table),
                 "file_name|label / train/1.png|NA / train/1-2.png|a, b");
    }

    void exportReplacesNothingElse()
    {
        const Scratch scratch;
        draw(scratch, {"in/a/1.png", "in/b/2.png", "mine/3.png"});
        const Output output = outputOf(readSource(scratch.path("in")));
        const auto write = [&](const char* name) {
            writeOutput(scratch.path(name), output, {.format = "imagefolder"});
        };
        for (const char* name : {"in", "in/new", ".", "mine", "mine/3.png"})
            QVERIFY_THROWS_EXCEPTION(Error, write(name));
        write("out");
        scratch.write("mine", "out/train/notes.txt");
        QVERIFY_THROWS_EXCEPTION(Error, write("out"));
        QVERIFY(QFile::remove(scratch.path("out/train/notes.txt")) &&
                QFile::remove(scratch.path("in/b/2.png")));
        QVERIFY_THROWS_EXCEPTION(Error, write("out"));
        QVERIFY(QFile::exists(scratch.path("out/train/2.png")));
    }

    void addingKeepsTheFeaturesOfMissingPictures()
    {
        const Scratch scratch;
        draw(scratch,
             {"in/a/1.png", "in/a/2.png", "in/b/3.png", "in/b/4.png", "more/a/5.png", "more/b/6.png"});
        const QString path = scratch.path("p.plateau");
        createProject(path, readSource(scratch.path("in")), {});
        Project project(path);
        const auto features = [&] {
            return DenseRows(Learner().features(project.snapshot(), {})->items.dense());
        };
        const DenseRows before = features();
        QVERIFY(before.row(2).norm() > 0.5F);

        QVERIFY(QFile::remove(scratch.path("in/b/3.png")));
        project.addData(prepareAddition(project.snapshot(), readSource(scratch.path("more"))));
        QCOMPARE(features().rows(), 6);
        QVERIFY(features().topRows(4) == before);
        project.undo();
        QVERIFY(features().topRows(4) == before);

        // An export that was saved elsewhere lists the project's own pictures.
        const std::string list = project.snapshot().columns.front().name + ",label\na/1.png,a\nb/4.png,b\n";
        QCOMPARE(prepareAddition(project.snapshot(), scratch.read(list)).known, 2U);
    }

    void relinksAMovedFolder()
    {
        const Scratch scratch;
        draw(scratch, {"in/a/1.png", "in/a/2.png", "in/b/3.png", "in/b/4.png"});
        const QString path = scratch.path("p.plateau");
        QVERIFY(createProject(path, readSource(scratch.path("in")), {}).empty());
        QVERIFY(QDir().rename(scratch.path("in"), scratch.path("moved")));
        QVERIFY_THROWS_EXCEPTION(Error, Project(path).relinkImages(scratch.path("moved/a")));
        Project(path).relinkImages(scratch.path("moved"));
        QVERIFY(QFile::exists(Project(path).imagePath("b/3.png")));
        QVERIFY(QFile::exists(Project(path).imagePath("C:\\old\\place\\b\\3.png")));
    }
};

const Suite<ImageFolderTest> imageFolderTest;

} // namespace plateau::test

#include "ImageFolderTest.moc"
