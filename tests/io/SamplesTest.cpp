#include "core/io/Samples.h"
#include "core/data/GivenLabels.h"
#include "core/io/Source.h"
#include "core/io/images/Pictures.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace plateau::test {

class SamplesTest : public QObject
{
    Q_OBJECT

private slots:
    void clothesArePicturesOfFourClasses()
    {
        const QTemporaryDir folder;
        const Source source = readSource(unpackSample(samples().front().name, folder.path()));
        QCOMPARE(source.table.columns.at(0).role, Role::Image);
        QCOMPARE(givenLabels(source.table).counts, std::vector<std::size_t>(4, 500));

        const QString last = folder.filePath("clothes/pictures/2000.png");
        const QImage picture = loadImage(last);
        QCOMPARE(picture.size(), QSize(28, 28));
        QVERIFY(QFile::remove(last));
        unpackSample("clothes", folder.path());
        QCOMPARE(loadImage(last), picture);
    }

    void tumoursAreTheWisconsinData()
    {
        const QTemporaryDir folder;
        const Source source = readSource(unpackSample("tumours", folder.path()));
        QCOMPARE(columnsWith(source.table.columns, Role::Numeric).size(), std::size_t(30));
        QCOMPARE(givenLabels(source.table).counts, (std::vector<std::size_t>{357, 212}));
    }

    void refusesAnUnknownName()
    {
        const QTemporaryDir folder;
        PLATEAU_FAILS_WITH(unpackSample("shoes", folder.path()), "Choose clothes or tumours");
    }
};

const Suite<SamplesTest> samplesTest;

} // namespace plateau::test

#include "SamplesTest.moc"
