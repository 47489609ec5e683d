#include "core/io/stream/StreamReader.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class StreamReaderTest : public QObject
{
    Q_OBJECT

    /// The rows that are there, as "a|b", and bad lines as "!3".
    static QStringList drain(StreamReader& reader)
    {
        using Result = StreamReader::Result;
        QStringList rows;
        for (Result got = reader.next(); got != Result::Waiting && got != Result::End; got = reader.next()) {
            QStringList cells;
            for (std::size_t at = 0; got == Result::Row && at < reader.cells().size(); ++at)
                cells << QString::fromStdString(std::string(reader.cells()[at]));
            rows << (got == Result::Row ? cells.join('|') : '!' + QString::number(reader.line()));
        }
        return rows;
    }

    static void append(const QString& path, std::string_view bytes)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append));
        file.write(bytes.data(), qint64(bytes.size()));
    }

    Scratch m_scratch;

private slots:
    void readsAnExportBack()
    {
        StreamReader reader(
            m_scratch.write("text,label,labeled_by\n'=1+1,'+a,person\n'tis,b,model\nso,b,duplicate\n"), {},
            false);
        QCOMPARE(drain(reader).join('/'), "=1+1|+a|person/'tis||model/so||duplicate");
        QCOMPARE(reader.layout().columns.back().role, Role::Ignored);
        StreamReader unguarded(m_scratch.write("text,label\n'=1+1,a\n=2+2,b\n", "exact.csv"), {}, false);
        QCOMPARE(drain(unguarded).join('/'), "'=1+1|a/=2+2|b");
    }

    void stopsWhereQuotationMarksSwallowRows()
    {
        const auto rows = [&](const char* bytes) {
            StreamReader reader(m_scratch.write(bytes), {}, false);
            return drain(reader).join('/');
        };
        QCOMPARE(rows("text,label\nhi,a\n\"open,a\nfive\",b\n"), "hi|a/!3/five\"|b");
        QCOMPARE(rows("text\nhi\n\"open\nfive\"\n"), "hi/!3/five\"");
        QCOMPARE(rows("text,label\n\"Dear Ann,\nbye\",a\n\"so, yes\nno\",b\n"),
                 "Dear Ann,\nbye|a/so, yes\nno|b");
        QCOMPARE(rows("text\n\"so, yes\"\n\"one\ntwo\"\nno\n"), "so, yes/one\ntwo/no");
    }

    void readsTheSameHoweverItArrives_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("rest");
        QTest::addColumn<QString>("expected");
        QTest::newRow("csv") << QByteArray("\xef\xbb\xbftext,label\r\nfirst,a\r\n")
                             << QByteArray("\"two\nlines, \"\"q\"\"\",b\r\n\n1,2,3\n\"Hi\" there,\n\xff,a\n"
                                           "\"stray,a\nnext,\"b\"\n")
                             << "first|a/two\nlines, \"q\"|b/!6/\"Hi\" there|/!8/\"stray|a/next|b";
        QTest::newRow("json") << QByteArray("{\"text\":\"first\",\"m\":{\"v\":[1,2]},\"label\":[\"a\"]}\n")
                              << QByteArray(
                                     "{\"label\":0,\"text\":\"a\\tb\"}\n{\"text\":\n[1]\n{\"text\":\"z\"}\n")
                              << "first|1|2|a/a\tb|||0/!3/!4/z|||";
    }

    void readsTheSameHoweverItArrives()
    {
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, rest);
        QFETCH(QString, expected);
        StreamReader whole(m_scratch.write((start + rest).toStdString()), {}, false);
        QCOMPARE(drain(whole).join('/'), expected);
        QCOMPARE(whole.next(), StreamReader::Result::End);

        const QString path = m_scratch.write(start.toStdString(), "growing.csv");
        StreamReader growing(path, {}, true);
        QStringList rows = drain(growing);
        QStringList resumedRows = rows;
        StreamPosition position = growing.position();
        for (const char byte : rest) {
            append(path, {&byte, 1});
            rows += drain(growing);
            StreamReader resumed(path, growing.layout(), position, true);
            resumedRows += drain(resumed);
            position = resumed.position();
        }
        QCOMPARE(rows.join('/'), expected);
        QCOMPARE(resumedRows.join('/'), expected);
        QCOMPARE(growing.next(), StreamReader::Result::Waiting);
    }

    void agreesWithFileReading_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const char* bytes, const char* expected) {
            QTest::newRow(name) << QByteArray(bytes) << expected;
        };
        add("space before a quote", "id,text,label\n1, \"good film, well made\",pos\n2,dull,neg\n",
            "id|text|label / 1|good film, well made|pos / 2|dull|neg");
        add("backslashes", "text,label\n\"a \\\"b\\\", c\",x\nd,y\n", "text|label / a \"b\", c|x / d|y");
        add("sep line", "\xef\xbb\xbfsep=;\r\na,b;label\r\n1,5;x\r\n", "a,b|label / 1,5|x");
        add("title", "Survey\n\nx;y;label\n1,5;2;a\n;;\n2,5;3;b\n", "x|y|label / 1,5|2|a / 2,5|3|b");
        add("commas in the names", "a, b, c;label\n1;x\n2;y\n", "a, b, c|label / 1|x / 2|y");
        add("one column", "text\nwell, fine\nno\n", "text / well, fine / no");
        add("no header", "I liked this film a lot,pos\nIt was far too long,neg\n",
            "Column 1|Column 2 / I liked this film a lot|pos / It was far too long|neg");
        add("years", "2019,2020,2021\n5,3,8\n7,1,2\n", "2019|2020|2021 / 5|3|8 / 7|1|2");
        add("spaces", "1  2 3\n 4 5  6\n", "Column 1|Column 2|Column 3 / 1|2|3 / 4|5|6");
        add("ragged", "text,label\na b,x\nc d,y\ne f,x\ng h,y\ni j,x\nwell, yes,y\nshort\n",
            "text|label / a b|x / c d|y / e f|x / g h|y / i j|x / well, yes|y / short|");
        add("line ends", "x,x\r\r\n1,2,\r\r\n3,4\r5,6\n", "x|x (2) / 1|2 / 3|4 / 5|6");
    }

    void agreesWithFileReading()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, expected);
        const QString path = m_scratch.write(bytes.toStdString());
        const Table file = readSource(path).table;
        QCOMPARE(tableText(file), expected);
        for (const bool isGrowing : {false, true}) {
            StreamReader reader(path, {}, isGrowing);
            Table head;
            head.columns = reader.layout().columns;
            QCOMPARE(tableText(head) + " / " + drain(reader).join(" / "), expected);
        }
    }

    void tellsOfWhatItLeavesOut()
    {
        StreamReader reader(m_scratch.write("Survey\n\nx,y,label\n1,2,a\nx,y,label\n3,4,b\n"), {}, false);
        QCOMPARE(reader.layout().warnings.size(), 1U);
        QCOMPARE(reader.layout().warnings[0].line, 1U);
        QCOMPARE(drain(reader).join('/'), "1|2|a/!5/3|4|b");
    }

    void startsOnALoneItemWithNoLabelYet()
    {
        const QString path = m_scratch.write("1.5,7,\n");
        StreamReader reader(path, {}, true);
        append(path, "2.5,8,a\n");
        QCOMPARE(drain(reader).join('/'), "1.5|7|/2.5|8|a");
    }

    void aFinishedFileNeedsNoLastLineEnd()
    {
        StreamReader reader(m_scratch.write("1.5;a\n3;\"open\n2;b"), {}, false);
        QCOMPARE(drain(reader).join('/'), "1.5|a/3|\"open/2|b");
    }

    void keepsColumnsThatHaveNotVariedYet()
    {
        const StreamReader reader(m_scratch.write("id\tsize\tkind\tlabel\n1\t0\tx\ta\n2\t0\tx\ta\n"), {},
                                  true);
        Table table;
        table.columns = reader.layout().columns;
        QCOMPARE(roleLetters(table), "-NCL");
    }

    void tellsOfANewKey()
    {
        const QString path = m_scratch.write("{\"text\":\"a\"}\n");
        StreamReader reader(path, {.labelColumn = "verdict"}, true);
        QCOMPARE(drain(reader).join('/'), "a|");
        append(path, "{\"text\":\"b\",\"verdict\":\"x\",\"late\":1}\n");
        QCOMPARE(reader.next(), StreamReader::Result::Row);
        QVERIFY(reader.cells()[1] == "x");
        QVERIFY(reader.problem().find("late") != std::string::npos);
    }

    void refusesWhatItCannotFollow()
    {
        PLATEAU_FAILS_WITH(StreamReader(m_scratch.write("x,label\n1,"), {}, true), "no whole item yet");
        PLATEAU_FAILS_WITH(StreamReader(m_scratch.write("\x1f\x8b..."), {}, false), "Unpack");
        const QString path = m_scratch.write("x,label\n1,a\n2,b\n");
        StreamReader reader(path, {}, true);
        QCOMPARE(drain(reader).size(), 2);
        m_scratch.write("x,label\n");
        PLATEAU_FAILS_WITH(reader.next(), "shortened");
        PLATEAU_FAILS_WITH(StreamReader(path, reader.layout(), reader.position(), true), "has changed");
    }
};

const Suite<StreamReaderTest> streamReaderTest;

} // namespace plateau::test

#include "StreamReaderTest.moc"
