#include "core/io/Limits.h"
#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace plateau::test {

class CsvReaderTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    static void addColumns()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("lines");
    }

    static void row(const char* name, const char* input, const char* cells, const char* lines = "")
    {
        QTest::newRow(name) << QString(cells) << QString(lines) << QByteArray(input);
    }

private slots:
    void readsAwkwardFiles_data()
    {
        addColumns();
        QTest::addColumn<QByteArray>("roles");
        row("01_utf16le_bom.tsv", "-TL",
            "id|text|label / 1|Grüße vom Hafen|greeting / 2|上 the hill 🚲|other / 3|plain words|");
        row("01_utf8_bom.csv", "TL", "text|label / first header must be plain|a / second row|b");
        row("02_cp1252_semicolon.csv", "-TNL",
            "id|text|price|label / 1|The café’s “best” soup – 5 €|4,50|positif / "
            "2|Œufs trop salés…|12,00|négatif / 3|Rien, vraiment; rien|0,75|négatif",
            "0");
        row("03_chinese_gb18030.csv", "-TL",
            "id|text|label / 1|送货很快|好评 / 2|包装破了|差评 / 3|招牌上写着𠮷|好评", "0");
        row("03_korean_utf8.csv", "-TL",
            "id|text|label / 1|배송이 빨라요|긍정 / 2|똠얌 맛이 이상해요|부정 / 3|그냥 그래요|");
        row("04_multiline.csv", "-TL",
            "id|text|label / 1|line one\nline two|a / 2|para one\r\n\r\npara two, with \"quotes\"|b / "
            "3|looks like a row:\n9,fake,c|a / 4|<b>not bold</b> & 3 < 4|b");
        row("05_na_like_labels.csv", "-TL",
            "id|text|label / 1|a port in North America|NA / 2|no damage seen|None / 3|null|null / "
            "4|the zero class|0 / 5|a wrong claim|false / 6|does not apply|N/A / 7|NaN|nan / 8|not looked at "
            "yet|",
            "0 0 0 0 0");
        row("06_ids.csv", "--TL",
            "id|site|text|label / 1234567890123456789|00420|first|a / 1234567890123456790|420|second|b / "
            "9999999999999999999|007|third|a / 0012|1E5|fourth|b / 12||fifth|");
        row("08_ragged.csv", "-TL",
            "id|text|label / 1|arrived on time|good / 3|no verdict yet| / 4|box was dented|bad / 5|would "
            "order again|good",
            "3 4");
        row("10_label_punctuation.csv", "-TL",
            "id|text|label / 1|pepper and dill|Herbs, spices / 2|a compiler question|C# / "
            "3|a power question|AC/DC / 4|a lab budget|R&D / 5|hard to say|so-called \"other\" / 6|mint "
            "only|Herbs / 7|dots only|..");
        row("13_stray_quotes.csv", "-TL",
            "id|title|label / 1|\"Quiet\" valves in old pumps|1 / 2|A 5\" pipe under load|0 / "
            "3|\"Never closed, says the note|1 / 4|Plain row after it|0 / 5|Last row|1",
            "2 4");
        row("14_formula_and_control.csv", "-TL",
            "id|text|label / 1|=1+1|+1 / 2|-ve result overall|-1 / 3|@desk please check|+1 / "
            "4|+5 degrees overnight|-1 / 5|pasted\vfrom a slide\x1a then more|+1 / 6|'tis already quoted|-1");
    }

    void readsAwkwardFiles()
    {
        const Source source = readSource(test::sourcePath("tests/files/") + QTest::currentDataTag());
        QTEST(tableText(source.table), "cells");
        QTEST(warnedLines(source), "lines");
        QTEST(roleLetters(source.table).toLatin1(), "roles");
    }

    void findsTheTable_data()
    {
        addColumns();
        QTest::addColumn<QByteArray>("bytes");
        row("pipes", "a|b\n1|2\n", "a|b / 1|2");
        row("spaces", "a  b\n 1 2 \n3   4\n", "a|b / 1|2 / 3|4");
        row("sep line", "sep=:\r\na:b\r\n1:2\r\n3\r\n", "a|b / 1|2 / 3|", "4");
        row("old Mac", "a,b\r1,\"x\ny\"\r2,z", "a|b / 1|x\ny / 2|z");
        row("doubled CR", "a,b\r\r\n1,2\r\r\n", "a|b / 1|2");
        row("decimal commas", "1,5;2,5\n3,5;4,5\n", "Column 1|Column 2 / 1,5|2,5 / 3,5|4,5", "1");
        row("one column", "text\nwell, yes\nno, never\n", "text / well, yes / no, never");
        row("one other column", "remark\nwell, yes\nfine\ngood\na, b, c\n",
            "remark / well, yes / fine / good / a, b, c", "1");
        row("texts alone", "Refund please\nit never came\n", "Column 1 / Refund please / it never came", "1");
        row("hashtags", "#fail it never came\nit came late\n",
            "Column 1 / #fail it never came / it came late", "1");
        row("item apart", "text,label\nit came late,a\nit never came,b\n\nit broke\n",
            "text|label / it came late|a / it never came|b / it broke|", "5");
        row("backslashes", "text,label\n\"say \\\"hi\\\", ok\",a\n", "text|label / say \"hi\", ok|a");
        row("space before quote", "id, text\n1, \"a, b\"\n", "id|text / 1|a, b");
        row("letter", "text,label\nhi,a\n\"Dear Ann,\nbye\",a\n", "text|label / hi|a / Dear Ann,\nbye|a");
        row("stray pair among ids", "id,text\nt1,one\nt2,\"open\nt3,five\"\nt4,\"six\nt5,ten\"\n",
            "id|text / t1|one / t2|\"open / t3|five\" / t4|\"six / t5|ten\"", "3 5");
        row("numbered steps", "id,text\n1,\"do this:\n2, then that\"\n2,ten\n",
            "id|text / 1|do this:\n2, then that / 2|ten");
        row("question alone", "What did you think of the new lamp?\nit came late\nit broke\n",
            "What did you think of the new lamp? / it came late / it broke", "1");
        row("question as an item",
            "text,label\nDid you get it?,not sure\nit came,a\nit broke,a\nit works,b\n",
            "text|label / Did you get it?|not sure / it came|a / it broke|a / it works|b");
        row("first item a question", "Did you get my new lamp?,a\nit came,a\nit broke,b\n",
            "Column 1|Column 2 / Did you get my new lamp?|a / it came|a / it broke|b", "0 1");
        row("questions under names",
            "Q1,Q2\nYour age,What went wrong?\n30,it came late\n41,it broke\n52,nothing\n",
            "Q1|Q2 / 30|it came late / 41|it broke / 52|nothing", "2");
        row("questions beside a constant",
            "Q1,Q2,seen\nYour age,What went wrong?,yes\n30,it came late,yes\n41,it "
            "broke,yes\n52,nothing,yes\n",
            "Q1|Q2|seen / 30|it came late|yes / 41|it broke|yes / 52|nothing|yes", "2");
        row("questions over names",
            "How old are you?,What went wrong?\nage,why\n30,it came late\n41,it broke\n",
            "age|why / 30|it came late / 41|it broke", "1");
        row("only questions", "What went well last time?,What went wrong last time?\nit came,it broke\n",
            "What went well last time?|What went wrong last time? / it came|it broke");
        row("groups over names", "id,Answer,\n,text,label\n1,it came,a\n2,it broke,b\n",
            "id|text|label / 1|it came|a / 2|it broke|b", "1");
        row("repeated groups", "Size,Size,Colour,Colour\nw,h,r,g\n1,2,3,4\n5,6,7,9\n",
            "w|h|r|g / 1|2|3|4 / 5|6|7|9", "1");
        row("some lines quoted", "text,label\n\"\"\"well, yes\"\",a\"\nno,b\n",
            "text|label / well, yes|a / no|b", "0");
        row("quoted lines padded", "text,label;\n\"\"\"well, yes\"\",a\";\nno;never,b\n",
            "text|label / well, yes|a / no;never|b", "0");
        row("quoted sentences", "\"well, yes\"\n\"no, never\"\n", "Column 1 / well, yes / no, never", "1");
        row("untidy last id", "id,b,c\n1,2,3\n2,3,4\n2b\n", "id|b|c / 1|2|3 / 2|3|4 / 2b||", "4");
        row("worded last text", "text,label\nit came late,a\nit came early,b\nNote: it broke\n",
            "text|label / it came late|a / it came early|b / Note: it broke|", "4");
        row("title", "Survey\n\na,b\n1,2\n3,4\n", "a|b / 1|2 / 3|4", "1");
        row("padded title", "Survey,\n,\ntext,label\nhi,a\n", "text|label / hi|a", "1");
        row("title with comma", "Survey, spring\n\na,b\n1,2\n3,4\n5,6\n7,8\n", "a|b / 1|2 / 3|4 / 5|6 / 7|8",
            "1");
        row("comments", "# one\n# two, three\ntext,label\nhi,a\n", "text|label / hi|a", "1 2");
        row("units", "a,b\nkg,m\n1,2\n3,4\n5,6\n", "a|b / 1|2 / 3|4 / 5|6", "2");
        row("missing first", "a,b\nNA,?\n1,2\n3,4\n5,6\n", "a|b / NA|? / 1|2 / 3|4 / 5|6");
        row("blank rows", "\na,b\n\n1,2\n,\n3,4\n\n", "a|b / 1|2 / 3|4");
        row("no header", "ham\tsee you\nspam\twin now\nham\tok\n",
            "Column 1|Column 2 / ham|see you / spam|win now / ham|ok", "1");
        row("numbered header", "0,1,2\n5,3,8\n", "0|1|2 / 5|3|8");
        row("repeated names", "a,,a,a (2)\n1,2,3,4\n", "a|Column 2|a (3)|a (2) / 1|2|3|4", "0");
        row("repeated header", "a,b\n1,2\na,b\n3,4\n", "a|b / 1|2 / 3|4", "3");
        row("trailing separators", "a,b,\n1,2,\n3,4,\n", "a|b / 1|2 / 3|4");
        row("row names", "a,b\nr1,1,2\nr2,3,4\n", "Column 1|a|b / r1|1|2 / r2|3|4", "1");
        row("one long row", "who,what\nann,tea\nbo,a,b,c,d,e\ncy,jam\ndi,egg\n",
            "who|what / ann|tea / cy|jam / di|egg", "3");
        row("notes", "a,b\n1,2\n3,4\n\nMeasured in May\n", "a|b / 1|2 / 3|4", "5");
        row("total", "who,a,b\nx,1,2\ny,3,4\nTotal,4,6\n", "who|a|b / x|1|2 / y|3|4", "4");
        row("count", "id,text\n1,it broke\n2,it works\n(2 rows)\n", "id|text / 1|it broke / 2|it works", "4");
        row("doubtful note", "id,text\n1,it broke\n2,it works\nChecked in May,\n",
            "id|text / 1|it broke / 2|it works / Checked in May|", "4");
        row("stamp", "id,text\n1,it broke\n2,it works\nExported on 1 May,\n",
            "id|text / 1|it broke / 2|it works", "4");
        row("ruled", "text|label\n---|:-:\nit broke|a\nit works|b\n", "text|label / it broke|a / it works|b",
            "2");
        row("no total", "who,a,b\nx,1,2\ny,3,4\nTotal,2,3\n", "who|a|b / x|1|2 / y|3|4 / Total|2|3");
        row("name apart", "who,a,b\nAnn,1,2\nBo,3,4\n\nCy Lee,,\n", "who|a|b / Ann|1|2 / Bo|3|4 / Cy Lee||");
        row("id apart", "id,b,c\n1,2,3\n2,3,4\n\n2b\n", "id|b|c / 1|2|3 / 2|3|4 / 2b||", "5");
        row("short first item",
            "it never came\nit came far too late,a\nit came just in time,b\nit was all broken,a\n",
            "Column 1|Column 2 / it never came| / it came far too late|a / it came just in time|b / it was "
            "all broken|a",
            "0 1 1");
        row("one quoted column", "text\n\"one\ntwo\"\n\"well, yes\"\nno\nok\n",
            "text / one\ntwo / well, yes / no / ok");
        row("fence", "```csv\ntext,label\nhi,a\nho,b\n```\n", "text|label / hi|a / ho|b", "1 5");
        row("unlabeled end", "text,label\nhi,a\n\nho,\nNote: this,\n",
            "text|label / hi|a / ho| / Note: this|", "");
        row("title only", "title,abstract,label\nMoss,Counted,1\nNotes on trams,,\n",
            "title|abstract|label / Moss|Counted|1 / Notes on trams||");
    }

    void refusesQuotationMarksThatSwallowRows()
    {
        for (const char* text :
             {"id,text,label\n1,\"open,a\n2,five\",b\n",
              "text,label\n\"open,a\n\nfive\",b\none,a\ntwo,b\nsix,a\nten,b\n",
              "text,label\n\"open,\none,\ntwo,\nsix,\nfive\",\nten,\n",
              "text\n\"open\nsome more\nfive\"\nlast\n", "title,abstract\n\"open,one\nfive\",two\nsix,ten\n",
              "id,text\n\"1,open\n2,five\"\n3,six\n4,ten\n", "who\twhat\nann\t\"tea\nbo\tjam\"\n",
              "who,what\nann,\"tea\nbo,jam\"\ncy,\"egg, ham\"\n",
              "text,label\n\"it came far too late,\nit was five\",\nit broke,\n",
              "text,label\n\"well, it came,a\nit was five\",b\nit is one,a\nit is two,b\nsix,a\nten,b\n",
              "text,label\n\"open,a\nfive\",b\n\"x\ny\",a\n\"y\nz\",b\n\"z\nx\",a\n"}) {
            PLATEAU_FAILS_WITH(m_scratch.read(text), "line 2: A quotation mark opens a cell");
            QVERIFY(m_scratch.read(text, {.quotes = false}).table.rowCount() > 1);
        }
    }

    void findsTheTable()
    {
        QFETCH(QByteArray, bytes);
        const Source source = m_scratch.read(bytes.toStdString());
        QTEST(tableText(source.table), "cells");
        QTEST(warnedLines(source), "lines");
    }

    void obeysTheUser()
    {
        QCOMPARE(tableText(m_scratch.read("who,what\nann,\"tea\nbo,jam\"\n", {.delimiter = ','}).table),
                 "who|what / ann|tea\nbo,jam");
        QCOMPARE(tableText(m_scratch.read("a;b,c\n1;2,3\n", {.delimiter = ','}).table), "a;b|c / 1;2|3");
        QCOMPARE(tableText(m_scratch.read("a,b\n\"x\",2\n", {.quotes = false}).table), "a|b / \"x\"|2");
        QCOMPARE(tableText(m_scratch.read("a,b\n1,2\n", {.header = false}).table),
                 "Column 1|Column 2 / a|b / 1|2");
        QCOMPARE(tableText(m_scratch.read("7,9\n1,2\n", {.header = true}).table), "7|9 / 1|2");
    }

    void aLongRowIsMendedOrRefused()
    {
        std::string bytes = "id,text,label\n";
        for (int i = 0; i < 10; ++i)
            bytes += fmt::format("{0},this is text {0},{1}\n", i, "ab"[i % 2]);
        const Source source = m_scratch.read(bytes + "10,one,two,three,a\n11,well, yes,c\n");
        QVERIFY(tableText(source.table).endsWith("10|one,two,three|a / 11|well, yes|c"));
        QCOMPARE(warnedLines(source), "12 13");
        PLATEAU_FAILS_WITH(m_scratch.read(bytes + "10,some text,a,remark\n"), "line 12: The row has more");
    }

    void everyFormatRefusesARowThatItCannotRead()
    {
        const auto read = [&](const char* name, std::string bytes, const char* row, const char* last) {
            for (int i = 0; i < 5; ++i)
                bytes += row;
            static_cast<void>(readSource(m_scratch.write(bytes + last, name)));
        };
        PLATEAU_FAILS_WITH(m_scratch.read("id,b\n1,2\n3,4\n5,6\n7,8,9\n", {.joinsProject = true}), "line 5");
        PLATEAU_FAILS_WITH(m_scratch.read("id,b\n1,2\n3,4\n5,6\n7,8,9\n1,2,3\n"), "line 5");
        PLATEAU_FAILS_WITH(read("a.jsonl", "", "{\"a\":1}\n", "{\"a\":\n"), "line 6");
        PLATEAU_FAILS_WITH(read("a.jsonl", "", "{\"a\":1}\n", "[1]\n"), "line 6");
        PLATEAU_FAILS_WITH(read("a.json", "[", "{\"a\":1},\n", ""), "never closed");
        PLATEAU_FAILS_WITH(read("a.libsvm", "", "1 1:2\n", "1 1:2 1:3\n"), "line 6");
        PLATEAU_FAILS_WITH(read("a.arff", "@relation r\n@attribute a numeric\n@data\n", "1\n", "1,2\n"),
                           "line 9");
    }

    void listsEveryShortRow()
    {
        std::string bytes = "a,b\n";
        for (int i = 0; i < 315; ++i)
            bytes += i < 300 ? "1,2\n" : "1\n";
        const Source source = m_scratch.read(bytes);
        QCOMPARE(source.table.rowCount(), 315U);
        QCOMPARE(warnedLines(source), "302 303 304 305 306 307 308 309 310 311 312");
        QVERIFY(source.warnings.back().message.ends_with("15 lines in all; the rest are 312-316."));
    }

    void saysWhyItRefuses()
    {
        PLATEAU_FAILS_WITH(m_scratch.read(""), "data.csv has no items: it is empty");
        PLATEAU_FAILS_WITH(m_scratch.read("text,label\n"), "only a header");
        PLATEAU_FAILS_WITH(readSource(m_scratch.path("gone.csv")), "gone.csv does not exist");
        PLATEAU_FAILS_WITH(m_scratch.read("\1\2\3\4\5\6"), "not in a known data format");
        PLATEAU_FAILS_WITH(m_scratch.read("a,b\n" + std::string(limits::columns, ','), {.delimiter = ','}),
                           "line 2: the row is past the limit");
        PLATEAU_FAILS_WITH(m_scratch.read("a,b\n1," + std::string(limits::cellBytes + 1, 'x')),
                           "line 2: a cell is past the limit");
    }

    void canBeCancelled()
    {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, static_cast<void>(readSource(m_scratch.write("a,b\n1,2\n"), {}, {stop.get_token()})));
    }

    void passesCsvSpectrum()
    {
        PLATEAU_NEEDS_DATA();
        const QFileInfoList files = QDir(dataFile("formats/csv-spectrum/csvs")).entryInfoList({"*.csv"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            const Source source = readSource(file.filePath());
            QJsonArray rows;
            for (std::size_t row = 0; row < source.table.rowCount(); ++row) {
                QJsonObject cells;
                for (std::size_t column = 0; column < source.table.columns.size(); ++column)
                    cells[source.table.columns[column].name.c_str()] = source.table.row(row)[column].c_str();
                rows << cells;
            }
            QFile expected(dataFile("formats/csv-spectrum/json/" + file.baseName() + ".json"));
            QVERIFY(expected.open(QIODevice::ReadOnly));
            QCOMPARE(rows, QJsonDocument::fromJson(expected.readAll()).array());
        }
    }
};

const Suite<CsvReaderTest> csvReaderTest;

} // namespace plateau::test

#include "CsvReaderTest.moc"
