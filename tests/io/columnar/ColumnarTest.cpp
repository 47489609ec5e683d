#include "core/io/columnar/ArrowFiles.h"
#include "core/io/images/Pictures.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class ColumnarTest : public QObject
{
    Q_OBJECT

    static Source sample(const char* name, const ReadOptions& options = {})
    {
        return readSource(sourcePath("tests/files/formats/") + name, options);
    }

private slots:
    void init()
    {
        if (QByteArray(QTest::currentTestFunction()).startsWith("arrow") && !hasArrowModule()) {
            PLATEAU_FAILS_WITH(sample("pandas.parquet"), "pandas.read_parquet");
            QSKIP("This build has no Apache Arrow");
        }
    }

    void codesGetTheirLabelsAndMissingValuesAreEmpty()
    {
        const QString rows = "text|scale|mass|seen|label / The lamp works|1|0.1|2024-02-29|%1 / "
                             "Crème brûlée 日本|3||1959-12-31| / The tent broke|4|||%2";
        QCOMPARE(tableText(sample("survey.sav").table), rows.arg("praise", "complaint"));
        QCOMPARE(tableText(sample("survey.dta").table), rows.arg("praise", "complaint"));
        QCOMPARE(tableText(sample("survey.xpt").table), rows.arg("1", "2"));
    }

    void arrowReadsWhatPandasAndPolarsSaved()
    {
        for (const char* name : {"pandas.parquet", "pandas.feather", "polars.arrows"})
            QCOMPARE(tableText(sample(name).table),
                     "text|mass|id|seen|label / The lamp works|0.1|4611686018427387905|2024-02-29 "
                     "09:00:00|praise / "
                     "Crème brûlée 日本||2|2024-03-01 14:30:00| / The tent broke|100000|3||complaint");
    }

    void arrowReadsHuggingFacesClassesAndPictures()
    {
        const Source sets = sample("nested.parquet", {.labelSets = true});
        QCOMPARE(tableText(sets.table), R"(text|labels|shop.town|price / The lamp works|["warm"]|Ayr|1.50 / )"
                                        R"(Crème brûlée 日本|["warm","cold"]||)");
        const Source pictures = sample("pictures.parquet");
        QCOMPARE(tableText(pictures.table), "image|label / 1.png|warm / 2.png|cold / 3.png|");
        QCOMPARE(loadImage(imageFolderOf(pictures) + "/2.png").pixel(0, 0), qRgb(0, 0, 255));
    }

    void arrowWritesNumbersAsNumbersAndIdsDigitForDigit()
    {
        const Scratch scratch;
        Output output{.classes = {"01"}};
        output.table.columns = {
            {"id"}, {"size", Role::Numeric}, {"mass", Role::Numeric}, {"label", Role::Label}};
        output.table.append(std::vector<std::string>{"007", "1.50", "1.50", "01"});
        output.table.append(std::vector<std::string>{"8", "", "2 kg", ""});
        writeOutput(scratch.path("a.parquet"), output);
        QCOMPARE(tableText(readSource(scratch.path("a.parquet")).table),
                 "id|size|mass|label / 007|1.5|1.50|01 / 8||2 kg|");
    }

    void aFileThatIsCutShortIsRefused()
    {
        const Scratch scratch;
        for (const QString name : {"pandas.parquet", "pandas.feather", "polars.arrows", "survey.sav",
                                   "survey.dta", "long.xls", "book.ods"}) {
            QFile file(sourcePath("tests/files/formats/" + name));
            QVERIFY(file.open(QIODevice::ReadOnly));
            PLATEAU_FAILS_WITH(
                readSource(scratch.write(file.read(file.size() * 19 / 20).toStdString(), name)), name);
        }
    }
};

const Suite<ColumnarTest> columnarTest;

} // namespace plateau::test

#include "ColumnarTest.moc"
