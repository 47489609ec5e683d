#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/References.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/references/RecordTable.h"
#include "core/io/references/ReferenceFormats.h"
#include "core/io/references/ReferenceTables.h"
#include "core/io/table/Layouts.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace plateau {

namespace {

void addRisField(std::string& text, std::string_view tag, std::string_view value)
{
    // A line break would let a user's text pass for a tag.
    const QString line = QString::fromUtf8(value.data(), qsizetype(value.size())).simplified();
    for (const QString& each : isListTag(tag) ? line.split("; ") : QStringList{line}) {
        if (!each.isEmpty())
            text += fmt::format("{}  - {}\r\n", tag, each.toStdString());
    }
}

/// The code for a kind of work, however a database words it. Web of Science has single letters.
std::string risType(const std::string& type, const std::string& description)
{
    static const QRegularExpression code("^[A-Z]{3,7}$");
    static const std::vector<std::pair<std::string_view, QRegularExpression>> kinds{
        {"JOUR", QRegularExpression("journal|^article|^j$")},
        {"THES", QRegularExpression("thes[ie]s|dissertation")},
        {"CHAP", QRegularExpression("chapter|section|^inbook|^incollection|^s$")},
        {"CPAPER", QRegularExpression("conference|proceedings|^c$")},
        {"BOOK", QRegularExpression("^(?:edited |electronic )?books?$|^b$")},
        {"RPRT", QRegularExpression("^(?:tech)?report")},
        {"PAT", QRegularExpression("patent|^p$")},
        {"ELEC", QRegularExpression("web ?page|^online")},
        {"UNPB", QRegularExpression("unpublished|preprint")},
        {"GEN", QRegularExpression("^misc|^generic")}};
    if (QString::fromStdString(type).contains(code))
        return type;
    const QString words = QString::fromStdString(type.empty() ? description : type).toLower();
    const auto kind =
        std::ranges::find_if(kinds, [&](const auto& each) { return words.contains(each.second); });
    return std::string(kind == kinds.end() ? "JOUR" : kind->first);
}

std::string risText(const Record& record)
{
    const auto valueOf = [&](std::string_view tag) {
        const auto found = std::ranges::find(record, tag, &Record::value_type::first);
        return found == record.end() ? std::string() : found->second;
    };
    const std::string type = risType(valueOf("TY"), valueOf("M3"));
    std::string text;
    addRisField(text, "TY", type);
    for (const auto& [tag, value] : record) {
        if (tag == "PY") {
            addRisField(text, "PY", yearIn(value));
            if (!parseNumber(value, false) && valueOf("DA").empty())
                addRisField(text, "DA", value);
        } else if (tag == "JO") {
            // The journal may have been read from one of these tags, which is written as it was.
            if (std::ranges::count(std::array{"JF", "T2", "JA", "J2"}, value, valueOf) == 0)
                addRisField(text, type == "JOUR" || !valueOf("T2").empty() ? "JO" : "T2", value);
        } else if (const auto range =
                       tag == "SP" && valueOf("EP").empty() ? pageRangeIn(value) : std::nullopt) {
            addRisField(text, "SP", range->first);
            addRisField(text, "EP", range->second);
        } else if (tag == "AU") {
            for (const std::string_view name : authorsIn(value))
                addRisField(text, tag, name);
        } else if (tag == "DO") {
            addRisField(text, tag, doiIn(value).empty() ? std::string_view(value) : doiIn(value));
        } else if (tag == "database" && valueOf("DB").empty()) {
            addRisField(text, "DB", value);
        } else if (isRisTag(tag)) {
            addRisField(text, tag, tag == "TY" ? std::string_view() : value);
        } else if (tag != "database" || value != valueOf("DB")) {
            if (tag == "pmid" && valueOf("AN").empty())
                addRisField(text, "AN", value);
            // The brackets keep a column of the data from passing for a note on the label.
            const bool isField = tag == "search" || tag == "database" || tag == "pmid";
            addRisField(text, "N1", isField ? tag + ": " + value : '[' + tag + "] " + value);
        }
    }
    return text;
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
    std::vector<std::string> tags = risTagsOf(table.columns);
    if (std::ranges::count(tags, "TI") + std::ranges::count(tags, "AB") == 0)
        throw Error("RIS holds references, and these items have no column title or abstract. Export as CSV.");
    std::vector<std::size_t> verdicts;
    for (std::size_t at = 0; at < tags.size(); ++at) {
        const Column& column = table.columns[at];
        if (column.role == Role::Label || output.isAdded(at) || column.name == labelKindColumnName) {
            verdicts.push_back(at);
            tags[at].clear();
        }
    }

    AtomicFile file(path);
    const auto writeRow = [&](std::size_t, std::span<std::string_view> cells) {
        std::string text = risText(recordOfRow(tags, cells));
        for (const std::size_t at : verdicts) {
            const Column& column = table.columns[at];
            const std::string_view cell = trimmed(cells[at]);
            if (column.role == Role::Label)
                addRisField(text, "N1", asreviewNote(output, cell, output.isPersons(cells)));
            if (!cell.empty())
                addRisField(text, "N1",
                            fmt::format("{}: {}", column.role == Role::Label ? "Label" : column.name, cell));
        }
        file.write(text + "ER  - \r\n\r\n");
    };
    forEachRow(table, writeRow, progress);
    file.commit();
    return {};
}

} // namespace plateau
