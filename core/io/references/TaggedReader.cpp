#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/files/TextFile.h"
#include "core/io/references/RecordTable.h"
#include "core/io/references/ReferenceFormats.h"
#include "core/io/references/TaggedFormats.h"
#include "core/io/text/PlainText.h"

#include <algorithm>

namespace plateau {
namespace {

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
        isOpen = isOpen || (tag == format.first && (format.name != "wos" || value.size() == 1)) ||
                 (format.name == "medline" && tag == "OWN" && value == "ERIC");
        if (format.name == "ovid" && !tag.empty())
            return tag == "VN" && value.starts_with("Ovid");
        plain += value.empty() ? 0 : 1;
        // A quoted cell of a table may hold a whole record.
        if (tag.empty() && probe.extension != "ris" && value.find(",\"") != std::string_view::npos)
            break;
    }
    return false;
}

/// What ASReview, Ovid and Cochrane put between their records: "12.", "<12>", "Record #12 of 40", or a link.
bool isRecordHeading(std::string_view line)
{
    static const QRegularExpression heading(
        R"(^(?:\d+\.$|<\d+\.? ?>$|Record #\d|Provider: |Content: |Link to the ))");
    return line.size() < 2000 && QString::fromUtf8(line).contains(heading);
}

bool holdsText(const Record& record)
{
    return std::ranges::any_of(record, [](const auto& field) {
        return field.first == "TI" || field.first == "T1" || field.first == "AB" || field.first == "N2";
    });
}

/// MEDLINE lists several kinds of identifier under one tag, and says which database owns the record.
void sortMedlineFields(Record& record)
{
    for (auto& [tag, value] : record) {
        const bool isIdentifier = tag == "medline_LID" || tag == "medline_AID";
        if (isIdentifier && (value.ends_with("[doi]") || (!value.ends_with(']') && !doiIn(value).empty())))
            tag = "DO";
        else if (isIdentifier && value.starts_with("http"))
            tag = "UR";
        else if (tag == "medline_OWN" && value == "ERIC")
            tag = "database";
    }
}

class TaggedReader
{
public:
    TaggedReader(Source& source, const TaggedFormat& format)
        : m_source(source)
        , m_format(format)
        , m_table(source, format.database)
    {
    }

    void takeTagged(std::string_view tag, std::string_view value, std::size_t line)
    {
        if (tag == m_format.last) {
            endRecord(true);
        } else {
            if (startsRecord(tag))
                endRecord(false);
            m_start = m_record.empty() ? line : m_start;
            m_hasFirst = m_hasFirst || tag == m_format.first;
            m_record.emplace_back(m_format.risTagOf(tag), value);
            m_lastTag = tag;
            checkTextLimits(m_source, line, m_record.size() * sizeof(Record::value_type));
        }
        m_afterBlank = false;
    }

    /// For a line without a tag.
    void takeText(std::string_view text, std::size_t line)
    {
        const bool isBetween = m_record.empty() || (m_afterBlank && (m_format.last.empty() || !m_hasFirst));
        if (text.empty() || (isBetween && isRecordHeading(text))) {
            m_afterBlank = true;
        } else if (m_record.empty()) {
            m_strays.push_back(line);
        } else if (std::ranges::count(m_format.lineLists, m_lastTag) > 0) {
            m_record.emplace_back(m_format.risTagOf(m_lastTag), text);
        } else {
            std::string& value = m_record.back().second;
            value.append(value.empty() ? "" : " ").append(text);
        }
    }

    void finish()
    {
        endRecord(false);
        m_table.finish(m_format.title);
        warnOfLines(m_source, m_unended, "The record has no ER line, and may be cut short. It was kept.");
        warnOfLines(m_source, m_strays, "The line stands outside any record, and was left out.");
    }

private:
    bool startsRecord(std::string_view tag)
    {
        // ERIC's records have no PMID, and begin with their owner.
        if (m_format.name == "medline" && tag == "OWN")
            return std::ranges::count(m_record, "medline_OWN", &Record::value_type::first) > 0;
        if (tag != m_format.first || m_hasFirst || m_format.name != "ris")
            return tag == m_format.first;
        // Some tools put other tags before TY. Those that follow ER in other files belong to no record.
        if (m_source.table.rowCount() == 0)
            m_leadsWithOthers = !m_record.empty() && !m_afterBlank;
        return !holdsText(m_record) && (m_afterBlank || !m_leadsWithOthers);
    }

    void endRecord(bool hasEnd)
    {
        // Tags between two records, such as a file's header or Ovid's links, are none themselves.
        if (!m_record.empty() && (hasEnd || m_hasFirst || holdsText(m_record))) {
            if (!hasEnd && !m_format.last.empty())
                m_unended.push_back(m_start);
            if (m_format.name == "medline")
                sortMedlineFields(m_record);
            m_table.add(m_record, m_start);
        }
        m_record.clear();
        m_hasFirst = false;
    }

    Source& m_source;
    const TaggedFormat& m_format;
    RecordTable m_table;
    Record m_record;
    std::size_t m_start = 0; ///< The record's first line.
    std::string_view m_lastTag;
    bool m_hasFirst = false;
    bool m_afterBlank = false;
    bool m_leadsWithOthers = false;
    std::vector<std::size_t> m_unended;
    std::vector<std::size_t> m_strays;
};

} // namespace

Match sniffRis(const Probe& probe)
{
    if (startsRecords(probe, taggedFormat("ris")))
        return Match::Certain;
    return probe.extension == "ris" ? Match::Possible : Match::No;
}

Match sniffTagged(const Probe& probe, std::string_view format)
{
    return startsRecords(probe, taggedFormat(format)) ? Match::Certain : Match::No;
}

void readTagged(Source& source, const ReadOptions& options, const Progress& progress)
{
    const TaggedFormat& format = taggedFormat(source.format);
    TextFile file(source, options, progress);
    TaggedReader reader(source, format);
    std::string_view rest = file.text();
    for (std::size_t line = 1; !rest.empty(); ++line) {
        const auto [tag, value] = takeField(rest, format);
        file.reached(file.text().size() - rest.size(), progress);
        if (tag.empty())
            reader.takeText(value, line);
        else
            reader.takeTagged(tag, value, line);
    }
    reader.finish();
}

} // namespace plateau
