#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/References.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/table/Layouts.h"
#include "core/io/text/Ris.h"

#include <QRegularExpression>

#include <algorithm>

namespace plateau {

namespace {

/// Empty for a column that RIS has no place for.
std::string risTagOf(const Column& column)
{
    static const std::map<std::string_view, std::string_view> tags{
        {"type", "TY"},       {"title", "TI"},      {"abstract", "AB"},   {"authors", "AU"},
        {"year", "PY"},       {"doi", "DO"},        {"journal", "JO"},    {"keywords", "KW"},
        {"url", "UR"},        {"notes", "N1"},      {"note", "N1"},       {"pmid", "AN"},
        {"volume", "VL"},     {"medline_VI", "VL"}, {"wos_VL", "VL"},     {"endnote_%V", "VL"},
        {"Volume", "VL"},     {"issue", "IS"},      {"medline_IP", "IS"}, {"wos_IS", "IS"},
        {"endnote_%N", "IS"}, {"Issue", "IS"},      {"pages", "SP"},      {"medline_PG", "SP"},
        {"wos_BP", "SP"},     {"endnote_%P", "SP"}, {"Page start", "SP"}, {"wos_EP", "EP"},
        {"Page end", "EP"},   {"issn", "SN"},       {"medline_IS", "SN"}, {"wos_SN", "SN"},
        {"endnote_%@", "SN"}};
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

/// ASReview takes its notes for a reviewer's decisions, and knows only two. Empty if none of them is true.
std::string_view asreviewNote(const Output& output, std::string_view label, bool isPersons)
{
    if (output.relevantClass.empty())
        return {};
    if (label.empty() || !isPersons)
        return "ASReview_not_seen";
    if (label == output.relevantClass)
        return "ASReview_relevant";
    return output.classes.size() == 2 ? "ASReview_irrelevant" : "";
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
    // Older PubMed records have only the short form of their authors' names.
    const auto shortNames = columnNamed(table.columns, "medline_AU");
    const auto fullNames = std::size_t(std::ranges::find(tags, "AU") - tags.begin());
    const auto type = std::size_t(std::ranges::find(tags, "TY") - tags.begin());
    static const QRegularExpression typeCode("^[A-Z]{3,7}$");

    AtomicFile file(path);
    const auto writeRow = [&](std::size_t, std::span<std::string_view> cells) {
        const bool hasType =
            type < tags.size() && typeCode.match(QString::fromStdString(std::string(cells[type]))).hasMatch();
        std::string record;
        addRisField(record, "TY", hasType ? cells[type] : "JOUR");
        for (std::size_t at = 0; at < tags.size(); ++at) {
            const Column& column = table.columns[at];
            const std::string_view cell = trimmed(cells[at]);
            if (column.role == Role::Label)
                addRisField(record, "N1", asreviewNote(output, cell, output.isPersons(cells)));
            if (!cell.empty() &&
                (column.role == Role::Label || output.isAdded(at) || column.name == labelKindColumnName))
                addRisField(record, "N1",
                            fmt::format("{}: {}", column.role == Role::Label ? "Label" : column.name, cell));
            else if (shortNames == at && (fullNames == tags.size() || cells[fullNames].empty()))
                addRisField(record, "AU", cell);
            else if (!tags[at].empty() && at != type)
                addRisField(record, tags[at], cell);
        }
        file.write(record + "ER  - \r\n\r\n");
    };
    forEachRow(table, writeRow, progress);
    file.commit();
    return {};
}

} // namespace plateau
