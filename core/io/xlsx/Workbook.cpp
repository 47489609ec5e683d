#include "core/io/xlsx/Workbook.h"

#include "core/io/files/FileBytes.h"
#include "core/io/xlsx/Xlsx.h"

#include <algorithm>
#include <map>

namespace plateau {
namespace {

QString workbookPart(ZipPackage& package)
{
    const std::string name = shownName(package.budget().path());
    if (package.has("xl/workbook.bin"))
        throw Error("{} is a binary workbook (.xlsb). Save it as XLSX or CSV.", name);
    QString part = package.mainPart("xl/workbook.xml");
    if (part.startsWith("word/"))
        throw Error("{} is one Word document. To label documents, choose the folder that holds them.", name);
    return part;
}

/// A string of runs, without its phonetic guide, and with `_x000D_` and the like decoded.
std::string xlsxRichText(XmlWalk& xml)
{
    QString runs;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"t"))
            runs += xml.text();
        else if (xml.is(u"rPh"))
            xml.text();
    }
    return decodeXlsxText(runs);
}

bool isXmlTrue(const QString& value)
{
    return value == u"1" || value == u"true";
}

/// The column and the row of "B7", both from 1; 0 for what is not there.
std::pair<std::size_t, std::size_t> cellPlace(QStringView reference)
{
    std::size_t column = 0;
    qsizetype at = 0;
    for (; at < std::min<qsizetype>(reference.size(), 4) && reference[at].isLetter(); ++at)
        column = column * 26 + std::size_t(reference[at].toUpper().unicode() - 'A' + 1);
    return {column, reference.sliced(at).toUInt()};
}

} // namespace

Workbook::Workbook(const QString& path, const Progress& progress)
    : m_package(path, progress)
{
    const QString main = workbookPart(m_package);
    std::map<QString, ZipPackage::Link> links = m_package.links(main);
    for (XmlWalk xml = m_package.open(main); xml.next();) {
        if (xml.is(u"workbookPr") && xml.depth() == 2)
            m_from1904 = isXmlTrue(xml.attribute(u"date1904"));
        if (!xml.is(u"sheet"))
            continue;
        if (const ZipPackage::Link& link = links[xml.attribute(u"id")]; link.kind == "worksheet")
            m_sheets.push_back({decodeXlsxText(xml.attribute(u"name")),
                                xml.attribute(u"state").endsWith("idden"),
                                [this, part = link.part] { return readSheet(part); }});
    }

    for (const auto& [id, link] : links) {
        if (link.kind == "styles" && m_package.has(link.part))
            readStyles(link.part);
        if (link.kind != "sharedStrings" || !m_package.has(link.part))
            continue;
        for (XmlWalk xml = m_package.open(link.part); xml.next();) {
            if (xml.is(u"si")) {
                m_package.budget().spend(sizeof(std::string_view));
                m_strings.appendPacked(xlsxRichText(xml));
            }
        }
    }
}

void Workbook::readStyles(const QString& part)
{
    std::map<int, QString> codes;
    for (XmlWalk xml = m_package.open(part); xml.next();) {
        const std::size_t own = xml.depth();
        if (xml.is(u"numFmts")) {
            while (xml.next(own))
                codes[xml.attribute(u"numFmtId").toInt()] = xml.attribute(u"formatCode");
        } else if (xml.is(u"cellXfs")) {
            while (xml.next(own)) {
                const int id = xml.attribute(u"numFmtId").toInt();
                if (xml.is(u"xf")) {
                    m_package.budget().spend(sizeof(XlsxStyle));
                    m_styles.push_back(xlsxStyle(id, codes[id]));
                }
            }
        }
    }
}

SheetCells Workbook::readSheet(const QString& part)
{
    SheetBuilder sheet(m_package.budget());
    std::size_t line = 0;
    for (XmlWalk xml = m_package.open(part); xml.next();) {
        if (xml.is(u"row") && xml.depth() == 3) {
            const std::size_t stated = xml.attribute(u"r").toUInt();
            line = stated > 0 ? stated : line + 1;
            readRow(xml, line, sheet);
        } else if (xml.is(u"mergeCell")) {
            const QString range = xml.attribute(u"ref");
            const auto [column, top] = cellPlace(range.section(':', 0, 0));
            sheet.merge(top, cellPlace(range.section(':', 1)).second, column);
        }
    }
    return sheet.finish();
}

void Workbook::readRow(XmlWalk& xml, std::size_t line, SheetBuilder& sheet)
{
    const bool isHidden = isXmlTrue(xml.attribute(u"hidden"));
    std::size_t column = 0;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (!xml.is(u"c"))
            continue;
        const std::size_t stated = cellPlace(xml.attribute(u"r")).first;
        column = stated > 0 ? stated : column + 1;
        sheet.put(column, readCell(xml, line, sheet));
    }
    sheet.endRow(line, isHidden);
}

std::string Workbook::readCell(XmlWalk& xml, std::size_t line, SheetBuilder& sheet)
{
    const QString type = xml.attribute(u"t");
    const std::size_t style = xml.attribute(u"s").toUInt();
    QString value;
    std::string inlineText;
    bool isFormula = false;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"v"))
            value = xml.text();
        else if (xml.is(u"is"))
            inlineText = xlsxRichText(xml);
        else if (xml.is(u"f"))
            isFormula = true;
    }
    if (value.isEmpty()) {
        if (isFormula && type != u"str")
            sheet.noteUnsolved(line);
        return inlineText;
    }
    if (type == u"s") {
        bool isNumber = false;
        const std::size_t index = value.toUInt(&isNumber);
        if (!isNumber || index >= m_strings.rowCount())
            refuseDamaged(m_package.budget().path(),
                          fmt::format("row {} refers to text that is missing", line));
        return std::string(m_strings.packed(index));
    }
    if (type == u"b")
        return isXmlTrue(value.trimmed()) ? "TRUE" : "FALSE";
    if (!type.isEmpty() && type != u"n")
        return decodeXlsxText(value);
    return xlsxNumberText(value.trimmed().toStdString(),
                          style < m_styles.size() ? m_styles[style] : XlsxStyle(), m_from1904);
}

Match sniffXlsx(const Probe& probe)
{
    if (!probe.start.starts_with("PK\3\4"))
        return Match::No;
    if (ZipPackage::holds(probe.path, "[Content_Types].xml") ||
        ZipPackage::holds(probe.path, "xl/workbook.xml"))
        return Match::Certain;
    return probe.extension.starts_with("xls") ? Match::Likely : Match::No;
}

void readXlsx(Source& source, const ReadOptions& options, const Progress& progress)
{
    const Workbook book(source.path, progress);
    readSheets(source, book.sheets(), options, progress);
}

} // namespace plateau
