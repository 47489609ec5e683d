#include "core/io/text/Ris.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/TextFile.h"
#include "core/io/text/PlainText.h"

#include <algorithm>

namespace plateau {
namespace {

/// Values by tag, in the order of the file.
using RisRecord = std::vector<std::pair<std::string_view, std::string>>;

/// The tag of "TI  - Moss", with which `line` is left holding the value; empty if there is none.
std::string_view takeRisTag(std::string_view& line)
{
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    // Files joined end to end keep their byte order marks.
    const std::string_view bare = line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
    if (bare.size() < 4 || !isCapital(bare[0]) || !(isCapital(bare[1]) || (bare[1] >= '0' && bare[1] <= '9')))
        return {};
    const std::string_view rest = bare.substr(2);
    if (!rest.starts_with("  -") && !rest.starts_with(" - ") && rest != " -")
        return {};
    line = trimmed(rest.substr(rest.find('-') + 1));
    return bare.substr(0, 2);
}

class RisTable
{
public:
    explicit RisTable(Source& source)
        : m_source(source)
    {
        column("title");
        column("abstract");
    }

    /// @return whether the record has a title or an abstract.
    bool add(const RisRecord& record, std::size_t line)
    {
        m_cells.assign(m_cells.size(), {});
        for (const auto& [tag, value] : record) {
            if (value.empty() || (tag == "N1" && takeReviewNote(value)))
                continue;
            const std::size_t position = column(columnName(tag));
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

private:
    static std::string_view columnName(std::string_view tag)
    {
        static const std::map<std::string_view, std::string_view> names{
            {"TI", "title"},   {"T1", "title"},   {"AB", "abstract"}, {"N2", "abstract"}, {"AU", "authors"},
            {"A1", "authors"}, {"PY", "year"},    {"Y1", "year"},     {"DO", "doi"},      {"KW", "keywords"},
            {"UR", "url"},     {"JO", "journal"}, {"JF", "journal"},  {"N1", "notes"},    {"TY", "type"}};
        const auto found = names.find(tag);
        return found == names.end() ? tag : found->second;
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

    bool takeReviewNote(std::string_view note)
    {
        // Zotero wraps notes in a paragraph.
        if (note.starts_with("<p>") && note.ends_with("</p>"))
            note = trimmed(note.substr(3, note.size() - 7));
        static const std::map<std::string_view, std::string_view> labels{
            {"ASReview_relevant", "1"}, {"ASReview_irrelevant", "0"}, {"ASReview_not_seen", ""}};
        const auto label = labels.find(note);
        if (label == labels.end())
            return false;
        const std::size_t position = column("asreview_label");
        m_cells[position] = label->second;
        return true;
    }

    Source& m_source;
    std::map<std::string_view, std::size_t> m_positions;
    std::vector<std::string> m_cells;
};

} // namespace

Match sniffRis(const Probe& probe)
{
    // Databases put a few lines of their own before the first record.
    std::string_view text = probe.start;
    bool isOpen = false;
    for (int plain = 0; plain < 30 && !text.empty();) {
        std::string_view line = takeTextLine(text);
        const std::string_view tag = takeRisTag(line);
        if (isOpen && !tag.empty())
            return Match::Certain;
        isOpen = isOpen || tag == "TY";
        plain += trimmed(line).empty() ? 0 : 1;
        // A quoted cell of a table may hold a whole record.
        if (tag.empty() && probe.extension != "ris" && line.find(",\"") != std::string_view::npos)
            break;
    }
    return probe.extension == "ris" ? Match::Possible : Match::No;
}

void readRis(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    RisTable table(source);
    RisRecord record;
    std::size_t start = 0;
    std::vector<std::size_t> unended;
    std::vector<std::size_t> textless;
    std::vector<std::size_t> strays;
    const auto endRecord = [&](bool hasEnd) {
        if (record.empty())
            return;
        if (!hasEnd)
            unended.push_back(start);
        if (!table.add(record, start))
            textless.push_back(start);
        record.clear();
    };

    std::string_view rest = file.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
        std::string_view value = takeTextLine(rest);
        const std::string_view tag = takeRisTag(value);
        value = trimmed(value);
        file.reached(file.text().size() - rest.size(), progress);
        if (tag == "TY" || tag == "ER")
            endRecord(tag == "ER");
        if (!tag.empty() && tag != "ER" && !(tag == "EF" && record.empty())) {
            start = record.empty() ? line : start;
            record.emplace_back(tag, value);
        } else if (tag.empty() && !value.empty() && record.empty()) {
            strays.push_back(line);
        } else if (tag.empty() && !value.empty()) {
            auto& [lastTag, text] = record.back();
            text.append(text.empty() ? "" : lastTag == "KW" || lastTag == "UR" ? "; " : " ").append(value);
        }
        checkTextLimits(source, line, record.size() * sizeof(RisRecord::value_type));
    }
    endRecord(false);
    if (source.table.rowCount() == 0)
        throw Error("{} has no RIS records, which start with \"TY  - \". Export the references as RIS again.",
                    shownName(source.path));
    warnOfLines(source, unended, "The record has no ER line, and may be cut short. It was kept.");
    warnOfLines(source, textless, "The record has neither a title nor an abstract. It was kept.");
    warnOfLines(source, strays, "The line stands outside any record, and was left out.");
}

} // namespace plateau
