#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/text/Ris.h"

#include <QRegularExpression>

#include <algorithm>

namespace plateau {

namespace {

/// Empty for a column that RIS has no place for.
std::string risTagOf(const Column& column)
{
    static const std::map<std::string_view, std::string_view> tags{
        {"type", "TY"}, {"title", "TI"}, {"abstract", "AB"}, {"authors", "AU"},
        {"year", "PY"}, {"doi", "DO"},   {"journal", "JO"},  {"keywords", "KW"},
        {"url", "UR"},  {"notes", "N1"}, {"note", "N1"},     {"pmid", "AN"}};
    static const QRegularExpression ownTag("^(?!TY|ER)[A-Z][A-Z0-9]$");
    const std::string_view field = referenceField(column.name);
    if (const auto tag = tags.find(field.empty() ? column.name : field); tag != tags.end())
        return std::string(tag->second);
    return ownTag.match(QString::fromStdString(column.name)).hasMatch() ? column.name : "";
}

void addRisField(std::string& record, std::string_view tag, std::string_view cell)
{
    // A line break would let a user's text pass for a tag.
    const QString text = QString::fromUtf8(cell.data(), qsizetype(cell.size())).simplified();
    const bool isList = tag == "AU" || tag == "KW" || tag == "UR";
    for (const QString& value : isList ? text.split("; ") : QStringList{text}) {
        if (!value.isEmpty())
            record += fmt::format("{}  - {}\r\n", tag, value.toStdString());
    }
}

} // namespace

std::vector<std::string> writeRis(const QString& path, const Output& output, const WriteOptions&,
                                  const Progress& progress)
{
    const Table& table = output.table;
    std::vector<std::string> tags(table.columns.size());
    std::ranges::transform(table.columns, tags.begin(), risTagOf);
    if (std::ranges::count(tags, "TI") + std::ranges::count(tags, "AB") == 0)
        throw Error("RIS holds references, and these items have no column title or abstract. Export as CSV.");
    const auto type = std::size_t(std::ranges::find(tags, "TY") - tags.begin());
    static const QRegularExpression typeCode("^[A-Z]{3,7}$");

    AtomicFile file(path);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        progress.step("Writing", row, table.rowCount());
        table.split(row, cells);
        const bool hasType =
            type < tags.size() && typeCode.match(QString::fromStdString(std::string(cells[type]))).hasMatch();
        std::string record;
        addRisField(record, "TY", hasType ? cells[type] : "JOUR");
        for (std::size_t at = 0; at < tags.size(); ++at) {
            const Column& column = table.columns[at];
            const std::string_view cell = trimmed(cells[at]);
            if (column.role == Role::Label && !output.relevantClass.empty())
                addRisField(record, "N1",
                            cell.empty()                   ? "ASReview_not_seen"
                            : cell == output.relevantClass ? "ASReview_relevant"
                                                           : "ASReview_irrelevant");
            if (!cell.empty() && (column.role == Role::Label || output.isAdded(at) || column.name == "rank" ||
                                  column.name == "labeled_by"))
                addRisField(record, "N1",
                            fmt::format("{}: {}", column.role == Role::Label ? "Label" : column.name, cell));
            else if (!tags[at].empty() && at != type)
                addRisField(record, tags[at], cell);
        }
        file.write(record + "ER  - \r\n\r\n");
    }
    file.commit();
    return {};
}

} // namespace plateau
