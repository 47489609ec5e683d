#include "core/io/xlsx/Workbook.h"

#include <QDir>

#include "core/io/table/TableStart.h"
#include <algorithm>
#include <map>

namespace plateau {
namespace {

constexpr std::size_t sheetColumns = 16'384;

struct PartLink
{
    QString kind; ///< "worksheet", "styles".
    QString part;
};

/// What `part` refers to, by id. The empty part is the package itself.
std::map<QString, PartLink> partLinks(XlsxPackage& package, const QString& part)
{
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    std::map<QString, PartLink> links;
    if (!package.has(list))
        return links;
    for (XlsxPart xml(package, list); xml.next();) {
        const QString target = xml.attribute(u"Target");
        if (xml.is(u"Relationship"))
            links[xml.attribute(u"Id")] = {
                xml.attribute(u"Type").section('/', -1),
                QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)};
    }
    return links;
}

QString workbookPart(XlsxPackage& package)
{
    if (package.has("content.xml") && package.has("mimetype"))
        throw Error("{} is an OpenDocument file (.ods). Save it as XLSX or CSV.", package.name());
    if (package.has("xl/workbook.bin"))
        throw Error("{} is a binary workbook (.xlsb). Save it as XLSX or CSV.", package.name());
    for (const auto& [id, link] : partLinks(package, {})) {
        if (link.kind == "officeDocument")
            return link.part;
    }
    if (package.has("xl/workbook.xml"))
        return "xl/workbook.xml";
    throw Error("{} is a ZIP file, but not an XLSX workbook. Unpack it, and choose the data inside.",
                package.name());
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
    std::map<QString, PartLink> links = partLinks(m_package, main);
    for (XlsxPart xml(m_package, main); xml.next();) {
        if (xml.is(u"workbookPr") && xml.depth() == 2)
            m_from1904 = isXmlTrue(xml.attribute(u"date1904"));
        if (!xml.is(u"sheet"))
            continue;
        if (const PartLink& link = links[xml.attribute(u"id")]; link.kind == "worksheet")
            m_sheets.push_back({decodeXlsxText(xml.attribute(u"name")), link.part,
                                xml.attribute(u"state").endsWith("idden")});
    }
    if (m_sheets.empty())
        throw Error("{} has no sheet of cells. Choose an XLSX workbook that has one.", m_package.name());

    for (const auto& [id, link] : links) {
        if (link.kind == "styles" && m_package.has(link.part))
            readStyles(link.part);
        if (link.kind != "sharedStrings" || !m_package.has(link.part))
            continue;
        for (XlsxPart xml(m_package, link.part); xml.next();) {
            if (xml.is(u"si")) {
                m_package.spend(sizeof(std::string_view));
                m_strings.appendPacked(xml.richText());
            }
        }
    }
}

void Workbook::readStyles(const QString& part)
{
    std::map<int, QString> codes;
    for (XlsxPart xml(m_package, part); xml.next();) {
        const std::size_t own = xml.depth();
        if (xml.is(u"numFmts")) {
            while (xml.next(own))
                codes[xml.attribute(u"numFmtId").toInt()] = xml.attribute(u"formatCode");
        } else if (xml.is(u"cellXfs")) {
            while (xml.next(own)) {
                const int id = xml.attribute(u"numFmtId").toInt();
                if (xml.is(u"xf")) {
                    m_package.spend(sizeof(XlsxStyle));
                    m_styles.push_back(xlsxStyle(id, codes[id]));
                }
            }
        }
    }
}

SheetCells Workbook::read(const Sheet& sheet)
{
    SheetCells cells;
    cells.emptyColumns = sheetColumns;
    std::size_t line = 0;
    for (XlsxPart xml(m_package, sheet.part); xml.next();) {
        if (xml.is(u"row") && xml.depth() == 3) {
            const std::size_t stated = xml.attribute(u"r").toUInt();
            line = stated > 0 ? stated : line + 1;
            readRow(xml, line, cells);
        } else if (xml.is(u"mergeCell")) {
            const QString range = xml.attribute(u"ref");
            const auto [column, top] = cellPlace(range.section(':', 0, 0));
            const std::size_t bottom = cellPlace(range.section(':', 1)).second;
            if (bottom > top && column > 0 && column <= sheetColumns)
                cells.merged.push_back({top, bottom, column});
        }
    }
    std::ranges::sort(cells.merged, {}, &MergedCell::top);
    return cells;
}

SheetCells Workbook::readAsShown(const Sheet& sheet)
{
    SheetCells cells = read(sheet);
    if (cells.merged.empty())
        return cells;
    Table filled;
    std::map<std::size_t, std::pair<std::size_t, std::string_view>>
        open; // By column: the last line and the value.
    auto next = cells.merged.begin();
    for (std::size_t row = 0; row < cells.lines.size(); ++row) {
        const std::size_t line = cells.lines[row];
        std::vector<std::string_view> values = splitPacked(cells.rows.packed(row));
        std::erase_if(open, [&](const auto& entry) { return entry.second.first < line; });
        for (const auto& [column, span] : open) {
            m_package.spend(span.second.size() + column - std::min(column, values.size()));
            values.resize(std::max(values.size(), column));
            if (values[column - 1].empty())
                values[column - 1] = span.second;
        }
        for (; next != cells.merged.end() && next->top <= line; ++next) {
            if (next->top == line && next->column <= values.size() && !values[next->column - 1].empty())
                open[next->column] = {next->bottom, values[next->column - 1]};
        }
        filled.append(values);
    }
    cells.rows = std::move(filled);
    return cells;
}

void Workbook::readRow(XlsxPart& xml, std::size_t line, SheetCells& sheet)
{
    const bool isHidden = isXmlTrue(xml.attribute(u"hidden"));
    std::string packed;
    std::size_t column = 0;
    std::size_t lastFilled = 1;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (!xml.is(u"c"))
            continue;
        const std::size_t stated = cellPlace(xml.attribute(u"r")).first;
        if ((stated > 0 && stated <= column) || std::max(stated, column + 1) > sheetColumns)
            m_package.failDamaged(fmt::format("row {} has a cell out of place", line));
        column = stated > 0 ? stated : column + 1;
        const std::string cell = readCell(xml, line, sheet);
        if (cell.empty())
            continue;
        // A shared string or a gap costs the file a few bytes, however long it is.
        m_package.spend(column - lastFilled + cell.size());
        packed.append(column - lastFilled, Table::separator).append(cell);
        lastFilled = column;
        sheet.emptyColumns = std::min(sheet.emptyColumns, column - 1);
    }
    if (packed.empty())
        return;
    sheet.rows.appendPacked(packed);
    sheet.lines.push_back(line);
    sheet.hiddenRows += isHidden ? 1 : 0;
}

std::string Workbook::readCell(XlsxPart& xml, std::size_t line, SheetCells& sheet)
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
            inlineText = xml.richText();
        else if (xml.is(u"f"))
            isFormula = true;
    }
    if (value.isEmpty()) {
        if (isFormula && type != u"str" && (sheet.unsolved.empty() || sheet.unsolved.back() != line))
            sheet.unsolved.push_back(line);
        return inlineText;
    }
    if (type == u"s") {
        bool isNumber = false;
        const std::size_t index = value.toUInt(&isNumber);
        if (!isNumber || index >= m_strings.rowCount())
            m_package.failDamaged(fmt::format("row {} refers to text that is missing", line));
        return std::string(m_strings.packed(index));
    }
    if (type == u"b")
        return isXmlTrue(value.trimmed()) ? "TRUE" : "FALSE";
    if (!type.isEmpty() && type != u"n")
        return decodeXlsxText(value);
    return xlsxNumberText(value.trimmed().toStdString(),
                          style < m_styles.size() ? m_styles[style] : XlsxStyle(), m_from1904);
}

} // namespace plateau
