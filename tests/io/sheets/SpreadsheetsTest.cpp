#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class SpreadsheetsTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

    QString tableOf(const std::string& content, const QString& name) const
    {
        return tableText(readSource(m_scratch.write(content, name)).table);
    }

    static std::string flatOds(const std::string& rows)
    {
        return "<office:document xmlns:office='o'><body><spreadsheet><table name='A'>" + rows +
               "</table></spreadsheet></body></office:document>";
    }

private slots:
    void readsWhatLibreOfficeSaved()
    {
        for (const char* name : {"book.xls", "book.ods"}) {
            const Source source = readSource(sourcePath("tests/files/formats/") + name);
            QCOMPARE(tableText(source.table),
                     "code|text|seen|price|ok|label / "
                     "007|The lamp  works\nwell|2024-02-29|1.5|TRUE|praise / "
                     "008|Crème & <b> 日本|2024-03-01T14:30:00|1234.25|FALSE|praise / "
                     "009|The tent broke|1999-12-31|3|TRUE|complaint / "
                     "010|Nobody came today||-0.125||");
            QCOMPARE(source.sheets, (std::vector<std::string>{"Read me", "Data", "Old"}));
            QVERIFY(source.warnings.back().message.starts_with("Hidden or filtered rows"));
            QCOMPARE(tableText(readSource(source.path, {.sheet = "Old"}).table), "text|n / an old item|2");
        }
    }

    void aTextOfXlsGoesOnAcrossRecords()
    {
        QCOMPARE(tableText(readSource(sourcePath("tests/files/formats/long.xls")).table),
                 "text / " + QString(9000, u'é') + " / " + QString(5000, u'日') + " / the end");
    }

    void odsRepeatsCellsAndRowsUpToTheLimit()
    {
        const auto rows = [](int count) {
            return flatOds(
                fmt::format("<table-row><table-cell><p>text</p></table-cell><table-cell><p>title</p>"
                            "</table-cell></table-row><table-row number-rows-repeated='{}'><table-cell "
                            "number-columns-repeated='2'><p>a<s c='2'/>b</p></table-cell></table-row>",
                            count));
        };
        QCOMPARE(tableOf(rows(2), "a.fods"), "text|title / a  b|a  b / a  b|a  b");
        PLATEAU_FAILS_WITH(tableOf(rows(2'000'000'000), "a.fods"), "256 MiB");
    }

    void readsExcelsXml()
    {
        QCOMPARE(
            tableOf(
                "\n<?xml version='1.0'?><Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>"
                "<Style ID='z'><NumberFormat Format='000'/></Style><Worksheet Name='A'><Table><Row>"
                "<Cell><Data>id</Data></Cell><Cell><Data>text</Data></Cell><Cell><Data>label</Data></Cell>"
                "</Row><Row><Cell StyleID='z'><Data Type='Number'>7</Data></Cell><Cell><Data>a "
                "<B>b</B></Data>"
                "<Comment><Data>no</Data></Comment></Cell><Cell MergeDown='1'><Data>x</Data></Cell></Row>"
                "<Row><Cell Index='2'><Data Type='DateTime'>2024-02-29T00:00:00.000</Data></Cell></Row>"
                "</Table></Worksheet></Workbook>",
                "a.xls"),
            "id|text|label / 007|a b|x / |2024-02-29|x");
    }

    void readsATableAsABrowserShowsIt()
    {
        QCOMPARE(
            tableOf(
                "<html><meta charset=windows-1251><style>td{}</style><table><tr><td>Our shop<tr><td>"
                "<table><tr><th>label<th>text\n<tr><td rowspan=2>x<td> a\n <b>b</b><br>c&nbsp;&amp; \xe4\xe0"
                "<tr><td>1 < 2<script>no()</script><tr><td>&nbsp;<td><table><tr><td>in<td>side</table>"
                "</table></table>",
                "a.xls"),
            "label|text / x|a b\nc & да / x|1 < 2 / |in side");
        PLATEAU_FAILS_WITH(tableOf("<html><p>Sign in</p></html>", "a.xls"), "without a table");
        PLATEAU_FAILS_WITH(tableOf("<table><tr><td>text</td></tr><tr><td>it br", "a.xls"), "cut short");
    }
};

const Suite<SpreadsheetsTest> spreadsheetsTest;

} // namespace plateau::test

#include "SpreadsheetsTest.moc"
