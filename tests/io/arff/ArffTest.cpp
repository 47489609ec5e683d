#include "core/base/Random.h"
#include "core/data/GivenLabels.h"
#include "core/io/Output.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace plateau;
using namespace plateau::test;

class ArffTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;
    const std::string m_header =
        "@relation s\n@attribute a numeric\n@attribute b real\n@attribute ok {no,yes}\n@data\n";

private slots:
    void quotesCommentsAndMissingValues()
    {
        const Source source = m_scratch.read(
            "% tools\r\n@RELATION 'a shed'\r\n@attribute 'mass kg' NUMERIC\r\n"
            "@Attribute\tnote string % free\r\n@attribute fate {keep,\r\n \"mend, keep\"}\r\n@DATA\r\n"
            "1.5, 'it\\'s 50% \\\\rust' ,'mend, keep' % old\r\n?\t'?'\tkeep\r\n% none\r\n0.2 plain ?\r\n");
        QCOMPARE(source.format, "arff");
        QCOMPARE(tableText(source.table),
                 "mass kg|note|fate / 1.5|it's 50% \\rust|mend, keep / |?|keep / 0.2|plain|");
        QCOMPARE(source.table.columns[2].role, Role::Label);
        QCOMPARE(warnedLines(source), "");
    }

    void whatASparseRowLeavesOutIsZeroOrTheFirstValue()
    {
        const Source source = m_scratch.read(m_header + "{0 2.5,2 yes}\n{1 4}, {5}\n{0 ?,2 ?}\n{}\n");
        QCOMPARE(tableText(source.table), "a|b|ok / 2.5|0|yes / 0|4|no / |0| / 0|0|no");
        QCOMPARE(warnedLines(source), "7");
    }

    void faultsAreReportedByLine()
    {
        for (const char* row : {"1,2", "1,2,no,4", "1,2,'no", "{3 1}", "{0 1,0 2}", "{0 1"})
            PLATEAU_FAILS_WITH(m_scratch.read(m_header + "1,2,no\n" + row), "line 7: The row cannot be read");
        const Source source = m_scratch.read(m_header + "1,2,no\n3,4,maybe\n");
        QCOMPARE(tableText(source.table), "a|b|ok / 1|2|no / 3|4|maybe");
        QCOMPARE(warnedLines(source), "7");
        PLATEAU_FAILS_WITH(m_scratch.read("@relation r\n@attribute a b real\n@data\n"), "line 2");
        PLATEAU_FAILS_WITH(m_scratch.read("@relation r\n@attribute a {x,\n@data\n"), "do not end");
        PLATEAU_FAILS_WITH(m_scratch.read("@relation r\n@attribute a real\n"), "no @data");
        PLATEAU_FAILS_WITH(m_scratch.read(m_header + std::string((64 << 20) + 1, '1')), "64 MiB");
    }

    void aWideFileStaysSparseBothWays()
    {
        std::string text = "@relation w\n";
        for (int word = 0; word < 60'000; ++word)
            text += fmt::format("@attribute w{} numeric\n", word);
        Source source = m_scratch.read(text + "@attribute kind {a,b}\n@data\n{0 1,59999 2,60000 b}\n{7 3}\n");
        const QString expected = "features from 0|kind / 0:1 59999:2|b / 7:3|a";
        QCOMPARE(tableText(source.table), expected);
        QCOMPARE(roleLetters(source.table), "VL");
        writeOutput(m_scratch.path("w.arff"), {.table = std::move(source.table), .classes = {"a", "b"}});
        QCOMPARE(tableText(readSource(m_scratch.path("w.arff")).table), expected);
    }

    void anyTextSurvivesARoundTrip()
    {
        const std::vector<std::string> pieces{"a", "?", "'", "\"", "\\", "n",  "%", ",",
                                              "{", "}", " ", "\t", "\n", "\r", "é"};
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const auto draw = [&](std::size_t count) {
                std::string text;
                while (count-- > 0)
                    text += pieces[random.below(pieces.size())];
                return text;
            };
            Output output{.classes = {"?", "x" + draw(4) + "y", ""}};
            output.table.columns = {{"t" + draw(3) + "t", Role::Text},
                                    {"class", Role::Categorical},
                                    {"n", Role::Numeric},
                                    {"mine", Role::Label}};
            for (int row = 0; row < 12; ++row)
                output.table.append(std::vector{draw(random.below(6)), draw(random.below(3)),
                                                fmt::format("{}", random.normal()),
                                                output.classes[random.below(3)]});
            output.classes.pop_back();
            writeOutput(m_scratch.path("r.arff"), output);
            const Source back = readSource(m_scratch.path("r.arff"));
            QCOMPARE(tableText(back.table), tableText(output.table));
            QCOMPARE(back.table.columns[3].role, Role::Label);
        }
    }

    void publicFilesMatchAnIndependentReader()
    {
        PLATEAU_NEEDS_DATA();
        for (const QString name : {"iris", "weather.numeric", "labor", "credit-g", "ReutersCorn-test",
                                   "airline", "Corel5k-test-sparse"}) {
            QFile file(dataFile("formats/arff/" + name + ".arff.expected.json"));
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonDocument expected = QJsonDocument::fromJson(file.readAll());
            const Source source = readSource(dataFile("formats/arff/" + name + ".arff"));
            const Table& table = source.table;
            QCOMPARE(warnedLines(source), "");
            QCOMPARE(qsizetype(table.rowCount()), expected["data"].toArray().size());
            QCOMPARE(qsizetype(table.columns.size()), expected["attributes"].toArray().size());
            QCOMPARE(table.columns.back().role, name == "airline" ? Role::Ignored : Role::Label);
            for (int at = 0; const Column& column : table.columns)
                QCOMPARE(column.name, expected["attributes"][at++][0].toString().toStdString());
            for (std::size_t row = 0; row < table.rowCount(); ++row) {
                const QJsonValue values = expected["data"][qsizetype(row)];
                for (int at = 0; const std::string& cell : table.row(row)) {
                    const QJsonValue value =
                        values.isArray() ? values[at] : values[QString::number(at)].toString("0");
                    ++at;
                    if (value.isDouble())
                        QCOMPARE(QByteArray::fromStdString(cell).toDouble(), value.toDouble());
                    else
                        QCOMPARE(cell, value.toString().toStdString());
                }
            }
        }
        QVERIFY(tableText(readSource(dataFile("formats/tools/dense.arff")).table)
                    .endsWith("rust|mend, then keep / |?|keep / 0.2|plain|"));
        QCOMPARE(givenLabels(readSource(dataFile("formats/tools/sparse.arff")).table).rows,
                 std::vector({1, 0, -1, 0}));
    }
};

const Suite<ArffTest> arffTest;

#include "ArffTest.moc"
