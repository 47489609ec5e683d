#include "core/io/text/Ris.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/Layouts.h"
#include "core/io/text/PlainText.h"
#include "core/io/text/TaggedFormats.h"

#include <algorithm>
#include <map>

namespace plateau {
namespace {

/// Values by tag, in the order of the file.
using RisRecord = std::vector<std::pair<std::string_view, std::string>>;

class RisTable
{
public:
    RisTable(Source& source, const TaggedFormat& format)
        : m_source(source)
        , m_format(format)
    {
        column("title");
        column("abstract");
    }

    /// @return whether the record has a title or an abstract.
    bool add(const RisRecord& record, std::size_t line)
    {
        m_cells.assign(m_cells.size(), {});
        m_exported.emplace_back();
        for (auto [tag, value] : record) {
            const std::string name = columnName(tag);
            if (name == "notes") {
                takeReviewNote(value);
                takeExportedNote(value);
            }
            // MEDLINE lists several kinds of identifier under one tag.
            if (name == "doi" && value.ends_with(']'))
                value.resize(value.ends_with(" [doi]") ? value.size() - 6 : 0);
            if (value.empty())
                continue;
            const std::size_t position = column(name);
            std::string& cell = m_cells[position];
            if (cell != value)
                cell += (cell.empty() ? "" : position < 2 ? "\n" : "; ") + value;
            checkTextLimits(m_source, line, cell.size());
        }
        std::span<const std::string> filled(m_cells);
        while (!filled.empty() && filled.back().empty())
            filled = filled.first(filled.size() - 1);
        m_source.table.append(filled);
        return !m_cells[0].empty() || !m_cells[1].empty();
    }

    /// Puts the labels of Plateau's own notes in the place of ASReview's, which know only 1 and 0. A decision
    /// that was made or changed in ASReview since the export wins.
    void nameLabels()
    {
        if (std::ranges::all_of(m_exported, &std::string::empty, &Exported::label))
            return;
        const std::size_t at = column("asreview_label");
        const std::size_t by = column(labeledByColumnName);
        Table& table = m_source.table;
        table.columns[at].name = "label";
        std::map<std::string, std::map<std::string, std::size_t>> votes;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (const Exported& note = m_exported[row]; !note.label.empty() && note.by == byPerson)
                ++votes[std::string(table.cell(row, at))][note.label];
        }
        const auto classOf = [&](const std::string& decision) {
            const auto& counts = votes[decision];
            const auto most =
                std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
            return most == counts.end() ? decision : most->first;
        };
        rewriteRows(table, [&](std::size_t row, std::vector<std::string>& cells) {
            const Exported& note = m_exported[row];
            const bool isNew = !cells[at].empty() && (note.label.empty() || note.by != byPerson ||
                                                      note.label == classOf(cells[at] == "1" ? "0" : "1"));
            cells[at] = isNew ? classOf(cells[at]) : note.label;
            cells[by] = isNew ? byPerson : note.by;
            return true;
        });
    }

private:
    struct Exported
    {
        std::string label;
        std::string by{byPerson};
    };

    /// Such as "Label: keep" or "labeled_by: model".
    void takeExportedNote(std::string& note)
    {
        static const QRegularExpression ours("^(?:<p>)?(Label|labeled_by|label_kind|rank|predicted_label|"
                                             "confidence)(?:_\\d+)?: (.+?)(?:</p>)?$");
        const QRegularExpressionMatch match = ours.match(QString::fromStdString(note));
        if (!match.hasMatch())
            return;
        const std::string name = match.captured(1).toStdString();
        (name == "Label"               ? m_exported.back().label
         : name == labeledByColumnName ? m_exported.back().by
                                       : m_cells[column(name)]) = match.captured(2).toStdString();
        note.clear();
    }

    /// The same tag means different things in different formats, so only those of RIS stand alone.
    [[nodiscard]] std::string columnName(std::string_view tag) const
    {
        if (const auto found = m_format.columns.find(tag); found != m_format.columns.end())
            return std::string(found->second);
        return m_format.name == "ris" ? std::string(tag) : fmt::format("{}_{}", m_format.name, tag);
    }

    std::size_t column(std::string_view name)
    {
        const auto [entry, isNew] = m_positions.emplace(name, m_cells.size());
        if (isNew) {
            m_source.declaredRoles[entry->second] = name == "asreview_label" ? Role::Label
                                                    : entry->second < 2      ? Role::Text
                                                                             : Role::Ignored;
            m_source.table.columns.push_back({std::string(name)});
            m_cells.emplace_back();
        }
        return entry->second;
    }

    /// ASReview's mark may stand anywhere in a note, as reference managers wrap and join notes.
    void takeReviewNote(std::string& note)
    {
        static const std::map<std::string_view, std::string_view> labels{
            {"ASReview_relevant", "1"}, {"ASReview_irrelevant", "0"}, {"ASReview_not_seen", ""}};
        for (const auto& [mark, label] : labels) {
            if (const std::size_t at = note.find(mark); at != std::string::npos) {
                const std::size_t position = column("asreview_label");
                m_cells[position] = label;
                note = trimmed(note.erase(at, mark.size()));
                if (note == "<p></p>")
                    note.clear();
            }
        }
    }

    Source& m_source;
    const TaggedFormat& m_format;
    std::map<std::string, std::size_t> m_positions;
    std::vector<std::string> m_cells;
    std::vector<Exported> m_exported; ///< By row.
};

/// The next line's tag, if it has one, and its value.
std::pair<std::string_view, std::string_view> takeField(std::string_view& text, const TaggedFormat& format)
{
    std::string_view line = takeTextLine(text);
    // Files joined end to end keep their byte order marks.
    while (line.starts_with("\xef\xbb\xbf"))
        line.remove_prefix(3);
    const std::string_view tag = format.takeTag(line);
    return {tag, trimmed(line)};
}

bool startsRecords(const Probe& probe, const TaggedFormat& format)
{
    // Databases put a few lines of their own before the first record.
    std::string_view text = probe.start;
    bool isOpen = false;
    for (int plain = 0; plain < 30 && !text.empty();) {
        const auto [tag, value] = takeField(text, format);
        if (isOpen && !tag.empty())
            return format.name != "wos" || probe.start.find("\nER") != std::string::npos ||
                   probe.start.find("\rER") != std::string::npos;
        isOpen = isOpen || (tag == format.first && (format.name != "wos" || value.size() == 1));
        plain += value.empty() ? 0 : 1;
        // A quoted cell of a table may hold a whole record.
        if (tag.empty() && probe.extension != "ris" && value.find(",\"") != std::string_view::npos)
            break;
    }
    return false;
}

/// "12.", with which ASReview and Ovid number their records.
bool isRecordNumber(std::string_view line)
{
    return line.ends_with('.') && line.find_first_not_of("0123456789") == line.size() - 1;
}

} // namespace

Match sniffRis(const Probe& probe)
{
    if (startsRecords(probe, taggedFormats().front()))
        return Match::Certain;
    return probe.extension == "ris" ? Match::Possible : Match::No;
}

Match sniffTagged(const Probe& probe, std::string_view format)
{
    return startsRecords(probe, *std::ranges::find(taggedFormats(), format, &TaggedFormat::name))
               ? Match::Certain
               : Match::No;
}

void readRis(Source& source, const ReadOptions& options, const Progress& progress)
{
    const auto named = std::ranges::find(taggedFormats(), source.format, &TaggedFormat::name);
    const TaggedFormat& format = named == taggedFormats().end() ? taggedFormats().front() : *named;
    TextFile file(source, options, progress);
    RisTable table(source, format);
    RisRecord record;
    std::size_t start = 0;
    std::vector<std::size_t> unended;
    std::vector<std::size_t> textless;
    std::vector<std::size_t> strays;
    const auto holdsText = [&](const auto& field) {
        const auto column = format.columns.find(field.first);
        return column != format.columns.end() && (column->second == "title" || column->second == "abstract");
    };
    const auto endRecord = [&](bool hasEnd) {
        // Tags between two records, such as a file's header or Ovid's links, are none themselves.
        if (!record.empty() &&
            (hasEnd || record.front().first == format.first || std::ranges::any_of(record, holdsText))) {
            if (!hasEnd && !format.last.empty())
                unended.push_back(start);
            if (!table.add(record, start))
                textless.push_back(start);
        }
        record.clear();
    };
    std::string_view rest = file.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
        const auto [tag, value] = takeField(rest, format);
        file.reached(file.text().size() - rest.size(), progress);
        if (!tag.empty() && (tag == format.first || tag == format.last))
            endRecord(tag == format.last);
        if (!tag.empty() && tag != format.last) {
            start = record.empty() ? line : start;
            record.emplace_back(tag, value);
        } else if (tag.empty() && !value.empty() && record.empty()) {
            if (!isRecordNumber(value))
                strays.push_back(line);
        } else if (tag.empty() && !value.empty()) {
            auto& [lastTag, text] = record.back();
            const bool isList = lastTag == "KW" || lastTag == "UR" || lastTag == "%K" ||
                                (format.name == "wos" && lastTag == "AU");
            text.append(text.empty() ? "" : isList ? "; " : " ").append(value);
        }
        checkTextLimits(source, line, record.size() * sizeof(RisRecord::value_type));
    }
    endRecord(false);
    if (source.table.rowCount() == 0)
        throw Error("{} has no {} records, which start with \"{}\". Export the references as RIS again.",
                    shownName(source.path), format.title, format.name == "ris" ? "TY  - " : format.first);
    table.nameLabels();
    warnOfLines(source, unended, "The record has no ER line, and may be cut short. It was kept.");
    warnOfLines(source, textless, "The record has neither a title nor an abstract. It was kept.");
    warnOfLines(source, strays, "The line stands outside any record, and was left out.");
}

} // namespace plateau
