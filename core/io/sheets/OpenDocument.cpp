#include "core/io/sheets/OpenDocument.h"

#include "core/data/Cells.h"
#include "core/io/files/FileBytes.h"
#include "core/io/sheets/SheetReader.h"
#include "core/io/sheets/Spreadsheets.h"
#include "core/io/xlsx/XlsxCells.h"

#include <set>

namespace plateau {
namespace {

std::size_t odfCount(const XmlWalk& xml, QStringView attribute)
{
    return std::max(xml.attribute(attribute).toUInt(), 1U);
}

bool isBesideOdfText(const XmlWalk& xml)
{
    return xml.is(u"annotation") || xml.is(u"note") || xml.is(u"tracked-changes") || xml.is(u"binary-data");
}

std::string odsCellText(XmlWalk& xml, SizeBudget& budget)
{
    const QString type = xml.attribute(u"value-type");
    const bool isTyped = type == u"date" || type == u"boolean" || type == u"string";
    std::string value = xml.attribute(isTyped ? type + "-value" : QStringLiteral("value")).toStdString();
    std::string shown = openDocumentText(xml, budget).toStdString();
    if (type == u"date")
        return value.ends_with("T00:00:00") ? value.substr(0, value.find('T')) : value;
    if (type == u"boolean")
        return value == "true" ? "TRUE" : "FALSE";
    if (type == u"string" && shown.empty())
        return value;
    // What is shown keeps the zeros of 007 and 1.50, but may be rounded.
    if (type == u"string" || value.empty() || shown == "TRUE" || shown == "FALSE" ||
        exactNumber<double>(shown) == exactNumber<double>(value))
        return shown;
    return xlsxNumberText(value, {}, false);
}

void readOdsRow(XmlWalk& xml, std::size_t line, SheetBuilder& sheet, SizeBudget& budget)
{
    std::size_t column = 1;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        const std::size_t count = odfCount(xml, u"number-columns-repeated");
        const std::size_t height = odfCount(xml, u"number-rows-spanned");
        const bool isCovered = xml.is(u"covered-table-cell");
        const bool isFormula = !xml.attribute(u"formula").isEmpty() && xml.attribute(u"value-type").isEmpty();
        const std::string cell = odsCellText(xml, budget);
        if (isFormula && cell.empty())
            sheet.noteUnsolved(line);
        for (std::size_t copy = 0; copy < count && !cell.empty() && !isCovered; ++copy) {
            sheet.put(column + copy, cell);
            sheet.merge(line, line + height - 1, column + copy);
        }
        column += count;
    }
}

SheetCells readOdsSheet(XmlWalk& xml, SizeBudget& budget)
{
    SheetBuilder sheet(budget);
    std::size_t line = 1;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"shapes"))
            xml.text();
        if (!xml.is(u"table-row"))
            continue;
        const std::size_t count = odfCount(xml, u"number-rows-repeated");
        const QString visibility = xml.attribute(u"visibility");
        readOdsRow(xml, line, sheet, budget);
        sheet.endRow(line, visibility == u"collapse" || visibility == u"filter", count);
        line += count;
    }
    return sheet.finish();
}

std::vector<BookSheet> readOdsSheets(XmlWalk xml, SizeBudget& budget)
{
    std::vector<BookSheet> sheets;
    std::set<QString> hiddenStyles;
    for (QString style; xml.next();) {
        if (xml.is(u"style")) {
            style = xml.attribute(u"name");
        } else if (xml.is(u"table-properties") && xml.attribute(u"display") == u"false") {
            hiddenStyles.insert(style);
        } else if (xml.is(u"text") && xml.depth() == 3) {
            throw Error("{} is one text document. To label documents, choose the folder that holds them.",
                        shownName(budget.path()));
        } else if (xml.is(u"table") && xml.depth() == 4) {
            const std::string name = xml.attribute(u"name").toStdString();
            const bool isHidden = hiddenStyles.contains(xml.attribute(u"style-name"));
            sheets.push_back(finishedSheet(name, isHidden, readOdsSheet(xml, budget)));
        }
    }
    return sheets;
}

} // namespace

XmlWalk openDocumentContent(ZipPackage& package)
{
    if (const QString manifest = "META-INF/manifest.xml"; package.has(manifest)) {
        for (XmlWalk xml = package.open(manifest); xml.next();) {
            if (xml.is(u"encryption-data"))
                throw Error("{} is password-protected. Save it without a password.",
                            shownName(package.budget().path()));
        }
    }
    return package.open("content.xml");
}

QString openDocumentText(XmlWalk& xml, SizeBudget& budget)
{
    const auto atElement = [&](QString& text) {
        if (xml.is(u"s")) {
            budget.spend(odfCount(xml, u"c"));
            text += QString(qsizetype(odfCount(xml, u"c")), ' ');
        } else if (xml.is(u"tab")) {
            text += '\t';
        } else if (xml.is(u"line-break") || xml.is(u"p")) {
            text += '\n';
        } else if (isBesideOdfText(xml)) {
            xml.text();
        }
    };
    QStringList paragraphs;
    for (const std::size_t own = xml.depth(); xml.next(own);) {
        if (xml.is(u"p") || xml.is(u"h"))
            paragraphs << xml.text(atElement);
        else if (isBesideOdfText(xml))
            xml.text();
    }
    return paragraphs.join('\n');
}

Match sniffOds(const Probe& probe)
{
    if (probe.start.starts_with("PK\3\4"))
        return ZipPackage::holds(probe.path, "mimetype") &&
                       (ZipPackage::holds(probe.path, "content.xml") ||
                        ZipPackage::holds(probe.path, "encrypted-package"))
                   ? Match::Certain
                   : Match::No;
    return trimmed(probe.start).starts_with('<') && probe.start.find("<office:document ") != std::string::npos
               ? Match::Certain
               : Match::No;
}

void readOds(Source& source, const ReadOptions& options, const Progress& progress)
{
    if (FileBytes::start(source.path, 2) == "PK") {
        ZipPackage package(source.path, progress);
        readSheets(source, readOdsSheets(openDocumentContent(package), package.budget()), options, progress);
    } else {
        const FileBytes file(source.path, progress);
        SizeBudget budget(source.path);
        readSheets(source, readOdsSheets({source.path, file.view(), progress}, budget), options, progress);
    }
}

} // namespace plateau
