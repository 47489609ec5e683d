#include "core/base/Random.h"
#include "core/io/Formats.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CsvWriterTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    static Output outputOf(const std::vector<std::vector<std::string>>& rows)
    {
        Output output;
        output.table.columns = {{"text", Role::Text}, {"label", Role::Label}};
        for (const std::vector<std::string>& row : rows)
            output.table.append(row);
        return output;
    }

private slots:
    void quotesOnlyWhatNeedsIt()
    {
        const Output output = outputOf({{"a, \"b\"", "007"}, {"x\r\ny\tz"}});
        QVERIFY(writeOutput(m_scratch.path("out.csv"), output).empty());
        QCOMPARE(m_scratch.content("out.csv"), "text,label\n\"a, \"\"b\"\"\",007\n\"x\r\ny\tz\",\n");
        writeOutput(m_scratch.path("out.TSV"), outputOf({{"a, b", "x\ty"}}));
        QCOMPARE(m_scratch.content("out.TSV"), "text\tlabel\na, b\t\"x\ty\"\n");
    }

    void guardsFormulasAndReadsThemBack()
    {
        Output output = outputOf({{"=1+1", "+1"}, {"@desk", "-1.5"}, {"'=a", "'b"}, {"a;=b", " -c"}});
        output.table.columns[0].name = "=text";
        QVERIFY(writeOutput(m_scratch.path("out.csv"), output).empty());
        QCOMPARE(m_scratch.content("out.csv"),
                 "'=text,label\n'=1+1,+1\n'@desk,-1.5\n''=a,'b\n\"a;=b\",' -c\n");
        QCOMPARE(tableText(readSource(m_scratch.path("out.csv")).table), tableText(output.table));
        writeOutput(m_scratch.path("out.csv"), output, {.spreadsheetSafe = false});
        QCOMPARE(m_scratch.content("out.csv"), "=text,label\n=1+1,+1\n@desk,-1.5\n'=a,'b\n\"a;=b\", -c\n");
        QCOMPARE(tableText(readSource(m_scratch.path("out.csv")).table), tableText(output.table));
    }

    void leavesTheOldFileAfterAFailure()
    {
        const QString path = m_scratch.write("old", "kept.csv");
        const Output output = outputOf({{"a", "b"}});
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::string_view, double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeOutput(path, output, {}, progress));
        QCOMPARE(m_scratch.content("kept.csv"), "old");
        QCOMPARE(QDir(m_scratch.path(".")).entryList({"kept*"}).size(), 1);
        PLATEAU_FAILS_WITH(writeOutput(m_scratch.path("no/out.csv"), output), "Cannot write");
        PLATEAU_FAILS_WITH(writeOutput(m_scratch.path("out.xyz"), output), "does not tell the format");
        PLATEAU_FAILS_WITH(writeOutput(path, output, {.format = "xyz"}), "csv, tsv");
    }

    void offersItsFormatsToDialogs()
    {
        QCOMPARE(fileFilters(Access::Write).front(), "Comma-separated values (*.csv)");
        QVERIFY(fileFilters(Access::Read).front().contains("*.csv *.csv.gz *.tsv"));
        QCOMPARE(detectFormat(m_scratch.write("a\tb\n1\t2\n", "tabs.csv")).name, "tsv");
    }

    void readsBackWhatItWrote()
    {
        const std::vector<std::string> pieces{",",  ";",   "\t",   "|", "\"", "\"\"", "\\",
                                              "\n", "\r",  "\r\n", " ", "'",  "#",    "=",
                                              "1",  "0,5", "NA",   "é", "上", "🚲",   "word"};
        for (std::uint64_t seed = 0; seed < 400; ++seed) {
            Random random(seed);
            Output output = outputOf({});
            for (std::size_t extra = random.below(4); extra > 0; --extra)
                output.table.columns.push_back({fmt::format("c{}", extra)});
            for (std::size_t rows = 1 + random.below(12); rows > 0; --rows) {
                std::vector<std::string> cells(output.table.columns.size());
                for (std::string& cell : cells) {
                    for (std::size_t length = random.below(6); length > 0; --length)
                        cell += pieces[random.below(pieces.size())];
                }
                // A row of blank cells is no item.
                cells[0] += 'x';
                output.table.append(cells);
            }
            const QString path = m_scratch.path(seed % 2 == 0 ? "trip.csv" : "trip.tsv");
            writeOutput(path, output);
            QCOMPARE(tableText(readSource(path).table), tableText(output.table));
        }
    }
};

const Suite<CsvWriterTest> csvWriterTest;

} // namespace plateau::test

#include "CsvWriterTest.moc"
