#include "core/data/Cells.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/XmlWalk.h"
#include "core/io/sheets/SheetReader.h"
#include "core/io/sheets/Spreadsheets.h"
#include "core/io/xlsx/XlsxCells.h"

#include <map>

namespace plateau {
namespace {

using NamedStyles = std::map<QString, XlsxStyle>;

/// The place that an element states, or else the one after `last`.
std::size_t placeAfter(const XmlWalk& xml, std::size_t last)
{
    const std::size_t stated = xml.attribute(u"Index").toUInt();
    return stated > 0 ? stated : last + 1;
}

std::string excelXmlCellText(XmlWalk& xml, const NamedStyles& styles)
{
    const auto style = styles.find(xml.attribute(u"StyleID"));
    QString type;
    QString value;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"Comment")) {
            xml.text();
        } else if (xml.is(u"Data")) {
            type = xml.attribute(u"Type");
            value = xml.text();
        }
    }
    if (type == u"Boolean")
        return value.trimmed() == u"1" ? "TRUE" : "FALSE";
    if (type == u"DateTime")
        return value.trimmed().remove(".000").remove("1899-12-31T").remove("T00:00:00").toStdString();
    if (type == u"Number")
        return xlsxNumberText(value.trimmed().toStdString(),
                              style == styles.end() ? XlsxStyle() : style->second, false);
    return value.toStdString();
}

void readExcelXmlRow(XmlWalk& xml, std::size_t line, const NamedStyles& styles, SheetBuilder& sheet)
{
    const bool isHidden = xml.attribute(u"Hidden") == u"1";
    std::size_t column = 0;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (!xml.is(u"Cell"))
            continue;
        column = placeAfter(xml, column);
        const std::size_t across = xml.attribute(u"MergeAcross").toUInt();
        sheet.merge(line, line + xml.attribute(u"MergeDown").toUInt(), column);
        sheet.put(column, excelXmlCellText(xml, styles));
        column += across;
    }
    sheet.endRow(line, isHidden);
}

BookSheet readExcelXmlSheet(XmlWalk& xml, const NamedStyles& styles, SizeBudget& budget)
{
    const std::string name = xml.attribute(u"Name").toStdString();
    bool isHidden = false;
    SheetBuilder sheet(budget);
    std::size_t line = 0;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"Row")) {
            line = placeAfter(xml, line);
            readExcelXmlRow(xml, line, styles, sheet);
        } else if (xml.is(u"Visible")) {
            isHidden = xml.text().endsWith("Hidden");
        }
    }
    return finishedSheet(name, isHidden, sheet.finish());
}

} // namespace

Match sniffExcelXml(const Probe& probe)
{
    const auto has = [&](const char* text) { return probe.start.find(text) != std::string::npos; };
    return trimmed(probe.start).starts_with('<') && has("urn:schemas-microsoft-com:office:spreadsheet") &&
                   has("Workbook") && !has("<html ")
               ? Match::Certain
               : Match::No;
}

void readExcelXml(Source& source, const ReadOptions& options, const Progress& progress)
{
    const FileBytes file(source.path, progress);
    SizeBudget budget(source.path);
    NamedStyles styles;
    QString styleName;
    std::vector<BookSheet> sheets;
    for (XmlWalk xml(source.path, file.view(), progress); xml.next();) {
        if (xml.is(u"Style")) {
            styleName = xml.attribute(u"ID");
        } else if (xml.is(u"NumberFormat")) {
            // Dates have a type of their own here, and formats have names such as "Standard".
            if (const XlsxStyle style = xlsxStyle(0, xml.attribute(u"Format")); style.digits > 0)
                styles[styleName] = style;
        } else if (xml.is(u"Worksheet")) {
            sheets.push_back(readExcelXmlSheet(xml, styles, budget));
        }
    }
    readSheets(source, sheets, options, progress);
}

} // namespace plateau
