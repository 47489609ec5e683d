#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class PlainTextTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    Source readTxt(std::string_view bytes) const { return readSource(m_scratch.write(bytes, "data.txt")); }

private slots:
    void takesALineAsAnItem()
    {
        const Source source = readTxt("\"Odd\r\n\r\n007\r last ");
        QCOMPARE(tableText(source.table), "text / \"Odd / 007 /  last ");
        QCOMPARE(roleLetters(source.table), "T");
    }

    void tellsProseFromATable()
    {
        QCOMPARE(tableText(readTxt("Well, it leaks.\nOh, it boils.\nIt cost 1,000 euros\n").table),
                 "text / Well, it leaks. / Oh, it boils. / It cost 1,000 euros");
        QCOMPARE(tableText(readTxt("text, label\nIt leaks, bad\n").table), "text|label / It leaks| bad");
        QCOMPARE(readTxt("It leaks, sadly\tbad\nIt boils, gladly\tgood\n").format, "tsv");
        QCOMPARE(readTxt("5.1, 3.5, a\n4.9, 3.0, b\n").table.columns.size(), 3U);
    }

    void takesAFileAsAnItem()
    {
        QVERIFY(QDir().mkpath(m_scratch.path("set/train/good")));
        m_scratch.write("One,\ntwo.\n", "set/train/good/a.TXT");
        m_scratch.write("\xef\xbb\xbfThree", "set/b.md");
        m_scratch.write("", "set/empty.txt");
        m_scratch.write("About", "set/README.txt");
        const Source source = readSource(m_scratch.path("set"));
        QCOMPARE(tableText(source.table),
                 "file|text|label / b.md|Three| / empty.txt|| / train/good/a.TXT|One,\ntwo.|good");
        QCOMPARE(roleLetters(source.table), "-TL");
        QCOMPARE(warnedLines(source), "0");
    }

    void tellsListsOfLinesFromDocuments()
    {
        std::string texts;
        std::string labels;
        for (int line = 0; line < 100; ++line) {
            texts += fmt::format("this is text {}\n", line);
            labels += fmt::format("{}\n", line % 3);
        }
        QVERIFY(QDir().mkpath(m_scratch.path("lists")));
        m_scratch.write(texts, "lists/texts.txt");
        QCOMPARE(warnedLines(readSource(m_scratch.path("lists"))), "0");
        m_scratch.write(labels, "lists/labels.txt");
        PLATEAU_FAILS_WITH(readSource(m_scratch.path("lists")), "labels.txt looks like a label on each line");
    }

    void readsRisWhateverItsName()
    {
        const Source source = readTxt("Provider: a database\nTY  - JOUR\nT1  - Ferns\nN2  - One\n two\n"
                                      "LB  - 9\nN1  - <p>ASReview_irrelevant</p>\nER  -\n"
                                      "TY  - BOOK\nTI  - Oaks\nKW  - a\nKW  - b\n");
        const auto cell = [&](std::size_t row, const char* name) {
            const std::vector<Column>& columns = source.table.columns;
            return source.table.cell(
                row, std::size_t(std::ranges::find(columns, name, &Column::name) - columns.begin()));
        };
        QCOMPARE(cell(0, "abstract"), "One two");
        QCOMPARE(cell(0, "LB"), "9");
        QCOMPARE(cell(0, "asreview_label"), "0");
        QCOMPARE(cell(1, "keywords"), "a; b");
        QCOMPARE(roleLetters(source.table), "TT----------------L");
        QCOMPARE(warnedLines(source), "9");
    }

    void keepsAFieldWhoseTagWasRetyped_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("RIS, no-break spaces")
            << QByteArray("TY  - JOUR\nTI  - Moss\nAB\u00a0\u00a0-\u00a0Wet\nUV- and sun\nER  -");
        QTest::newRow("RIS, dash") << QByteArray(
            "TY  - JOUR\nTI  - Moss\nAB  \u2013 Wet\nUV- and sun\nER  -");
        QTest::newRow("RIS, two byte order marks")
            << QByteArray("TY  - JOUR\n\ufeff\ufeffTI  - Moss\nAB  - Wet\nUV- and sun\nER  -");
        QTest::newRow("MEDLINE, dash")
            << QByteArray("PMID- 1\nTI  - Moss\nAB  \u2013 Wet\n      UV- and sun\n");
        QTest::newRow("MEDLINE, fewer spaces") << QByteArray("PMID - 1\nTI - Moss\nAB- Wet\n UV- and sun\n");
        QTest::newRow("MEDLINE, no space") << QByteArray("PMID-1\nTI  -Moss\nAB  -Wet\n      UV- and sun");
        QTest::newRow("Web of Science, CR") << QByteArray("PT J\rTI Moss\rAB\u00a0Wet\r   UV- and sun\rER\r");
        QTest::newRow("EndNote, tab") << QByteArray("%0 Book\n%T\tMoss\n%X\u00a0Wet\nUV- and sun\n");
    }

    void keepsAFieldWhoseTagWasRetyped()
    {
        const QFETCH(QByteArray, file);
        const Source source = readTxt(file.toStdString());
        QCOMPARE(source.table.rowCount(), 1U);
        QCOMPARE(source.table.cell(0, 0), "Moss");
        QCOMPARE(source.table.cell(0, 1), "Wet UV- and sun");
    }

    void readsAsReviewsLabels()
    {
        PLATEAU_NEEDS_DATA();
        const Table table = readSource(dataFile("formats/tools/asreview.ris")).table;
        const std::size_t label = columnsWith(table.columns, Role::Label).at(0);
        QCOMPARE(table.rowCount(), 3U);
        QCOMPARE(table.cell(0, label), "1");
        QCOMPARE(table.cell(1, label), "0");
        QCOMPARE(table.cell(2, label), "");
    }
};

const Suite<PlainTextTest> plainTextTest;

} // namespace plateau::test

#include "PlainTextTest.moc"
