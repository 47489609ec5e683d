#include "core/io/Formats.h"
#include "core/io/xlsx/Workbook.h"
#include "tests/io/Scratch.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <zip.h>

#include <random>

namespace plateau::test {

class XlsxTest : public QObject
{
    Q_OBJECT

    using Parts = std::map<std::string, std::string>;

    Scratch m_scratch;

    QString zipped(const Parts& parts) const
    {
        const QString path = m_scratch.path("book.xlsx");
        zip_t* archive = zip_open(qPrintable(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : parts)
            zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        zip_close(archive);
        return path;
    }

    /// A hidden sheet, and then "Data" with `rows`. Styles: 1 a date, 2 "00000", 3 a duration, 4 a unit.
    QString book(const std::string& rows, const std::string& strings = {}, bool from1904 = false) const
    {
        return zipped(
            {{"xl/workbook.xml",
              fmt::format("<workbook><workbookPr date1904='{}'/><sheet name='Old' state='hidden' id='a'/>"
                          "<sheet name='Data' id='b'/></workbook>",
                          from1904)},
             {"xl/_rels/workbook.xml.rels",
              "<r><Relationship Id='a' Type='x/worksheet' Target='a.xml'/>"
              "<Relationship Id='b' Type='x/worksheet' Target='/xl/b.xml'/>"
              "<Relationship Id='c' Type='x/styles' Target='c.xml'/>"
              "<Relationship Id='d' Type='x/sharedStrings' Target='d.xml'/></r>"},
             {"xl/a.xml", "<w><d><row><c t='str'><v>id</v></c></row><row><c><v>5</v></c></row></d></w>"},
             {"xl/b.xml", "<w><d>" + rows + "</d></w>"},
             {"xl/c.xml", "<s><numFmts><numFmt numFmtId='164' formatCode='00000'/>"
                          "<numFmt numFmtId='165' formatCode='[Red]0.0\" days\"'/></numFmts><cellXfs><xf/>"
                          "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='46'/><xf numFmtId='165'/>"
                          "</cellXfs></s>"},
             {"xl/d.xml", "<sst>" + strings + "</sst>"}});
    }

    /// Each sheet is a name and its rows, as "a|b / 1|2".
    QString bookOf(const std::vector<std::pair<std::string, QString>>& sheets,
                   const std::string& tail = {}) const
    {
        Parts parts;
        std::string tabs;
        std::string links;
        for (const auto& [name, rows] : sheets) {
            tabs += fmt::format("<sheet name='{0}' id='{0}'/>", name);
            links += fmt::format("<Relationship Id='{0}' Type='x/worksheet' Target='{0}.xml'/>", name);
            const QString cells = QString(rows)
                                      .replace(" / ", "</v></c></row><row><c t='str'><v>")
                                      .replace("|", "</v></c><c t='str'><v>");
            parts["xl/" + name + ".xml"] =
                "<w><d><row><c t='str'><v>" + cells.toStdString() + "</v></c></row></d>" + tail + "</w>";
        }
        parts["xl/workbook.xml"] = "<workbook>" + tabs + "</workbook>";
        parts["xl/_rels/workbook.xml.rels"] = "<r>" + links + "</r>";
        return zipped(parts);
    }

    static QString cellsOf(const QString& path)
    {
        return tableText(readSource(path, {.header = false}).table).section(" / ", 1);
    }

private slots:
    void sheetsWithOneHeaderAreOneTable()
    {
        const QString path = bookOf({{"May", "mass / 5"}, {"Key", "code / 1"}, {"June", "mass / 6"}});
        QCOMPARE(tableText(readSource(path).table), "mass / 5 / 6");
        QCOMPARE(tableText(readSource(path, {.sheet = "May"}).table), "mass / 5");
    }

    void unlikeSheetsCallForAChoice()
    {
        const QString mails = "id|text / 1|it came late / 2|it never came";
        const QString path = bookOf({{"Mails", mails}, {"Calls", "caller|said / Ann|it broke"}});
        PLATEAU_FAILS_WITH(readSource(path), R"(the items: "Mails", "Calls". Choose one)");
        QCOMPARE(readSource(path, {.sheet = "Calls"}).table.rowCount(), 1U);
        PLATEAU_FAILS_WITH(readSource(bookOf({{"Mails", mails}, {"Notes", "text / it broke"}})),
                           "Choose one");
        QCOMPARE(tableText(readSource(bookOf({{"A", "Made in May / Ask at the desk"},
                                              {"B", mails},
                                              {"C", "code|meaning / 1|late"}}))
                               .table),
                 mails);
    }

    void aMergedCellFillsItsRows()
    {
        const QString path =
            bookOf({{"A", "text|label / one|a / two / six / ten"}}, "<mergeCell ref='B2:B4'/>");
        QCOMPARE(tableText(readSource(path).table), "text|label / one|a / two|a / six|a / ten|");
    }

    void readsEveryKindOfCell()
    {
        QCOMPARE(
            cellsOf(book("<row><c r='B1' t='s'><v>0</v></c><c r='D1' t='inlineStr'><is><t> in</t></is></c>"
                         "<c t='b'><v>1</v></c><c><f>1+1</f><v>2</v></c><c t='e'><v>#N/A</v></c>"
                         "<c><v>5.0999999999999996</v></c><c s='2'><v>501</v></c><c s='4'><v>3</v></c>"
                         "<c><v>1234567890123456789</v></c></row>",
                         "<si><r><t>a_x000D_</t></r><r><t>_x005F_x0041_</t></r><rPh><t>x</t></rPh></si>")),
            "a\r_x0041_|| in|TRUE|2|#N/A|5.1|00501|3|1234567890123456789");
    }

    void readsDatesOfBothSystems()
    {
        const std::string row = "<row><c s='1'><v>42370.75</v></c><c s='1'><v>59</v></c>"
                                "<c s='1'><v>0.5</v></c><c s='3'><v>1.5</v></c></row>";
        QCOMPARE(cellsOf(book(row)), "2016-01-01T18:00:00|1900-02-28|12:00:00|36:00:00");
        QCOMPARE(cellsOf(book(row, {}, true)), "2020-01-02T18:00:00|1904-02-29|12:00:00|36:00:00");
    }

    void choosesASheetAndReportsWhatItCannotSee()
    {
        const QString path = book("<row><c t='str'><v>x</v></c></row>"
                                  "<row r='7' hidden='1'><c><v>1</v></c><c><f>A1</f></c></row>"
                                  "<mergeCell ref='A8:A9'/>");
        QCOMPARE(tableText(readSource(path).table), "x / 1");
        QCOMPARE(warnedLines(readSource(path)), "0 0 7");
        QCOMPARE(tableText(readSource(path, {.sheet = "old"}).table), "id / 5");
        QCOMPARE(readSource(path, {.sheet = "1"}).sheet, "Old");
        PLATEAU_FAILS_WITH(readSource(path, {.sheet = "3"}), "\"Data\"");
    }

    void saysWhatAnotherFileIs()
    {
        PLATEAU_FAILS_WITH(readSource(m_scratch.write("\xd0\xcf\x11\xe0", "a.xls")), "cut short");
        PLATEAU_FAILS_WITH(readSource(zipped({{"[Content_Types].xml", "x"}, {"xl/workbook.bin", "x"}})),
                           ".xlsb");
        PLATEAU_FAILS_WITH(readSource(m_scratch.write("PK\3\4", "a.xlsx")), "cut short");
        PLATEAU_FAILS_WITH(readSource(book("<row><c t='s'><v>9</v></c></row>")), "row 1");
        PLATEAU_FAILS_WITH(readSource(book("<row>")), "damaged");
    }

    void refusesWhatInflatesPastTheLimit()
    {
        std::string rows;
        for (int row = 0; row < 300; ++row)
            rows += "<row><c t='s'><v>0</v></c></row>";
        PLATEAU_FAILS_WITH(readSource(book(rows, "<si><t>" + std::string(1 << 20, 'a') + "</t></si>")),
                           "256 MiB");

        book("<row/>");
        QByteArray bytes = m_scratch.content("book.xlsx");
        const qsizetype statedSize = bytes.lastIndexOf("xl/b.xml") - 22;
        bytes[statedSize + 3] = 0x7f;
        PLATEAU_FAILS_WITH(readSource(m_scratch.write(bytes.toStdString(), "big.xlsx")), "256 MiB");
    }

    void readsBackWhatItWrites()
    {
        const std::vector<std::string> pieces{"007",    "1234567890123456789",
                                              "=1+1",   "_x000D_",
                                              "_x0041", "\r\n",
                                              "\x01",   std::string(1, '\0'),
                                              " ",      "<r>",
                                              "</r>",   "&é😀",
                                              "\uffff", "\ufeff",
                                              "1.50",   "-",
                                              "0",      "0.07",
                                              "1e5",    ""};
        std::mt19937 random(4); // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
        const auto cell = [&] {
            std::string text = pieces[random() % pieces.size()];
            while (random() % 2 == 0)
                text += pieces[random() % pieces.size()];
            return text;
        };
        Output output;
        output.table.columns = {{"id"}, {"text", Role::Text}, {"x", Role::Numeric}, {"label", Role::Label}};
        for (int row = 0; row < 1000; ++row)
            output.table.append(std::vector{std::to_string(row), cell(), cell(), 'c' + cell()});
        QVERIFY(writeOutput(m_scratch.path("out.xlsx"), output).empty());
        const Source source = readSource(m_scratch.path("out.xlsx"));
        QCOMPARE(source.table.rowCount(), output.table.rowCount());
        for (std::size_t row = 0; row < output.table.rowCount(); ++row)
            QCOMPARE(QByteArray::fromStdString(std::string(source.table.packed(row))),
                     QByteArray::fromStdString(std::string(output.table.packed(row))));
    }

    void refusesWhatExcelWouldCut()
    {
        const QString path = m_scratch.write("earlier", "kept.xlsx");
        Output output;
        output.table.columns = {{"text", Role::Text}};
        output.table.appendPacked(std::string(32'768, 'a'));
        PLATEAU_FAILS_WITH(writeOutput(path, output), "row 2");
        while (output.table.rowCount() < 1'048'576)
            output.table.appendPacked("a");
        PLATEAU_FAILS_WITH(writeOutput(path, output), "1,048,575");
        QCOMPARE(m_scratch.content("kept.xlsx"), "earlier");
    }

    void namesAFullDiskAndKeepsTheOldFile()
    {
#ifdef Q_OS_UNIX
        const QString path = m_scratch.write("earlier", "kept.xlsx");
        Output output;
        output.table.columns = {{ "text", Role::Text }};
        for (int row = 0; row < 5000; ++row)
            output.table.appendPacked(fmt::format("row {}", row));
        for (const rlim_t size : {100, 10'000, 100'000}) {
            QString error;
            {
                const SmallDisk disk(size);
                error = errorOf([&] { writeOutput(path, output); });
            }
            QVERIFY2(error.contains("kept.xlsx") && error.contains("has room"), qPrintable(error));
            QCOMPARE(m_scratch.content("kept.xlsx"), "earlier");
        }
#else
        QSKIP("Needs a limit on the size of files");
#endif
    }

    void agreesWithOpenpyxl()
    {
        PLATEAU_NEEDS_DATA();
        for (const char* name : {"clippy", "datasets", "deaths", "geometry", "type-me"}) {
            const QString path = dataFile(QString("formats/xlsx/%1.xlsx").arg(name));
            QFile file(path + ".expected.json");
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QJsonObject expected = QJsonDocument::fromJson(file.readAll()).object();
            const Workbook workbook(path);
            QCOMPARE(qsizetype(workbook.sheets().size()), expected.size());
            for (const BookSheet& sheet : workbook.sheets()) {
                const SheetCells cells = sheet.read();
                const QJsonArray rows = expected[QString::fromStdString(sheet.name)].toArray();
                QCOMPARE(qsizetype(cells.lines.back()), rows.size());
                for (std::size_t row = 0; row < cells.lines.size(); ++row) {
                    std::size_t column = 0;
                    for (const auto value : rows[qsizetype(cells.lines[row]) - 1].toArray()) {
                        const auto cell = QString::fromStdString(std::string(cells.rows.cell(row, column++)));
                        if (value.isDouble())
                            QCOMPARE(cell.toDouble(), value.toDouble());
                        else if (value.isBool())
                            QCOMPARE(cell, value.toBool() ? "TRUE" : "FALSE");
                        else
                            QCOMPARE(cell, value.toString().remove("T00:00:00"));
                    }
                }
            }
        }
        for (const char* sheet : {"arts", "other"}) {
            const Source source = readSource(dataFile("formats/xlsx/deaths.xlsx"), {.sheet = sheet});
            QCOMPARE(source.table.columns[0].name, "Name");
            QCOMPARE(source.table.rowCount(), 10U);
        }
    }
};

const Suite<XlsxTest> xlsxTest;

} // namespace plateau::test

#include "XlsxTest.moc"
