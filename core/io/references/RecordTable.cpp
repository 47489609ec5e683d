#include "core/io/references/RecordTable.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/table/Layouts.h"
#include "core/io/text/PlainText.h"

#include <QFileInfo>
#include <QRegularExpression>

#include "core/io/files/FileBytes.h"
#include <algorithm>
#include <set>
#include <utility>

namespace plateau {

namespace {

std::string_view columnOfTag(std::string_view tag)
{
    static const std::map<std::string_view, std::string_view> older{
        {"T1", "title"}, {"N2", "abstract"}, {"A1", "authors"}};
    if (const auto found = older.find(tag); found != older.end())
        return found->second;
    const auto field = std::ranges::find(referenceFields(), tag, &ReferenceField::risTag);
    return field == referenceFields().end() ? tag : field->name;
}

/// EBSCOhost names a database by a code, which tells a reader nothing. Empty for one that is not known.
std::string_view databaseOfEbscoCode(std::string_view code)
{
    static const std::map<std::string_view, std::string_view> names{
        {"psyh", "PsycInfo"}, {"ccm", "CINAHL"},  {"cin20", "CINAHL"}, {"rzh", "CINAHL"},
        {"cmedm", "MEDLINE"}, {"mdc", "MEDLINE"}, {"ecn", "EconLit"},  {"eric", "ERIC"}};
    const auto found = names.find(code);
    return found == names.end() ? std::string_view() : found->second;
}

} // namespace

bool isListTag(std::string_view tag)
{
    return std::ranges::count(
               std::initializer_list<std::string_view>{"AU", "A1", "A2", "A3", "A4", "ED", "KW", "UR", "SN"},
               tag) > 0;
}

std::string knownDatabase(const QString& text)
{
    static const std::vector<std::pair<std::string_view, QRegularExpression>> known = [] {
        std::vector<std::pair<std::string_view, QRegularExpression>> patterns;
        const auto add = [&](std::string_view name, const char* pattern) {
            patterns.emplace_back(name, QRegularExpression(QString("(?<![a-z])(?:%1)(?![a-z])").arg(pattern),
                                                           QRegularExpression::CaseInsensitiveOption));
        };
        add("Embase", "embase");
        add("MEDLINE", "ovid medline"); // One of its parts is called "PubMed-not-MEDLINE".
        add("PubMed Central", "pubmed central");
        add("PubMed", "pubmed|nlm");
        add("MEDLINE", "medline");
        add("Scopus", "scopus");
        add("Web of Science", "web.?of.?science|wos|savedrecs");
        add("ERIC", "eric");
        add("PsycInfo", "psych?info");
        add("CINAHL", "cinahl");
        add("Cochrane Library", "cochrane(?:library)?");
        add("EconLit", "econlit");
        add("Google Scholar", "google.?scholar");
        add("OpenAlex", "openalex");
        add("Dimensions", R"(dimensions\.ai)");
        add("The Lens", R"(lens\.org)");
        return patterns;
    }();
    const auto found =
        std::ranges::find_if(known, [&](const auto& database) { return text.contains(database.second); });
    return found == known.end() ? std::string() : std::string(found->first);
}

std::string databaseOfFile(const QString& path, std::string_view tool)
{
    const QString name = QFileInfo(path).completeBaseName();
    const std::string known = knownDatabase(name);
    return !known.empty() ? known : tool.empty() ? name.toStdString() : std::string(tool);
}

RecordTable::RecordTable(Source& source, std::string_view database)
    : m_source(source)
    , m_database(database.empty() ? databaseOfFile(source.path) : database)
    , m_search(QFileInfo(source.path).fileName().toStdString())
{
    for (const ReferenceField& field : referenceFields())
        column(field.name);
    column(otherFieldsName);
}

void RecordTable::add(const Record& record, std::size_t line)
{
    m_cells.assign(m_cells.size(), {});
    m_lastPage.clear();
    m_exported.push_back({{}, std::string(byPerson)});
    for (const auto& [tag, value] : record)
        addValue(tag, std::string(trimmed(value)));
    completeRecord();
    for (const std::string& each : m_cells)
        checkTextLimits(m_source, line, each.size());
    std::span<const std::string> filled(m_cells);
    while (filled.back().empty())
        filled = filled.first(filled.size() - 1);
    m_source.table.append(filled);
    // A record with no line comes from a file that has been read, and warned of, before.
    if (line > 0 && cell("title").empty() && cell("abstract").empty())
        m_textless.push_back(line);
}

void RecordTable::addValue(std::string_view tag, std::string value)
{
    const std::string_view name = columnOfTag(tag);
    if (name == "notes") {
        takeReviewNote(value);
        takeExportedNote(value);
    }
    if (name == "doi" && !doiIn(value).empty())
        value = std::string(doiIn(value));
    if (tag == "EP" && m_lastPage.empty())
        m_lastPage = std::exchange(value, {});
    if (value.empty())
        return;
    std::string& values = cell(name);
    if (values != value || name == "authors")
        values += (values.empty() ? "" : isListTag(tag) ? "; " : "\n") + value;
}

/// Fills the fields that databases give under other tags, or only as a part of something else.
void RecordTable::completeRecord()
{
    const auto fill = [&](std::string_view field, std::initializer_list<std::string_view> tags,
                          std::string_view (*partOf)(std::string_view)) {
        for (const std::string_view tag : tags) {
            if (const std::string value = valueOf(tag); cell(field).empty())
                cell(field) = partOf(std::string_view(value).substr(0, value.find('\n')));
        }
    };
    // Other tools take only a whole number for the year.
    if (const std::string date = cell("year"); date != yearIn(date)) {
        cell("year") = yearIn(date);
        if (valueOf("DA").empty() && date.substr(0, date.find_last_not_of('/') + 1) != yearIn(date))
            cell("DA") = date;
    }
    fill("year", {"Y1", "DA"}, yearIn);
    fill("doi", {"L3"}, doiIn);
    fill("title", {"CT", "BT"}, trimmed);
    fill("journal", {"JF", "T2", "JA", "J2", "J1"}, trimmed);
    // Older PubMed records, and those of ERIC, have only this form of their authors' names.
    if (std::string names = valueOf("medline_AU"); !names.empty()) {
        for (std::size_t at = 0; (at = names.find('\n', at)) != std::string::npos;)
            names.replace(at, 1, "; ");
        if (cell("authors").empty())
            cell("authors") = names;
        cell("medline_AU").clear();
    }
    if (!m_lastPage.empty())
        cell(cell("pages").empty() ? "EP" : "pages") += (cell("pages").empty() ? "" : "-") + m_lastPage;

    if (cell("search").empty())
        cell("search") = m_search;
    if (cell("database").empty())
        cell("database") = searchedDatabase();
}

std::string RecordTable::searchedDatabase() const
{
    // A reference manager keeps only the link to the database.
    static const QRegularExpression link(R"(//(?:www\.|app\.)?((?:embase|scopus|pubmed|eric|cochranelibrary|)"
                                         R"(webofscience|dimensions|lens|openalex)\.\w+))");
    const std::string linked = knownDatabase(link.match(QString::fromStdString(valueOf("url"))).captured(1));
    static const QRegularExpression code("^[a-z0-9]{3,5}$");
    std::string named = valueOf("DB");
    if (QString::fromStdString(named).contains(code) && valueOf("DP").starts_with("EBSCO"))
        named = databaseOfEbscoCode(named);
    const std::string known = knownDatabase(QString::fromStdString(named));
    // A search of Embase also gives the records that Embase took over from MEDLINE.
    for (const std::string& name :
         {known == "MEDLINE" && linked == "Embase" ? linked : known,
          std::string(valueOf("AN").starts_with("WOS:") ? "Web of Science" : ""),
          knownDatabase(QString::fromStdString(valueOf("DP"))),
          std::string(trimmed(std::string_view(named).substr(0, named.find_first_of("<\n")))), linked}) {
        if (!name.empty())
            return name;
    }
    return m_database;
}

void RecordTable::finish(std::string_view formatTitle)
{
    if (m_source.table.rowCount() == 0)
        throw Error("{} has no {} records. Export the references as RIS again.", shownName(m_source.path),
                    formatTitle);
    nameLabels();
    takeRayyanDecisions(m_source);
    warnOfLines(m_source, m_textless, "The record has neither a title nor an abstract. It was kept.");
}

/// Puts the labels of Plateau's own notes in the place of ASReview's, which know only 1 and 0. A decision
/// that was made or changed in ASReview since the export wins.
void RecordTable::nameLabels()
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

/// Such as "Label: keep" or "labeled_by: model".
void RecordTable::takeExportedNote(std::string& note)
{
    static const QRegularExpression ours("^(?:<p>)?(Label|labeled_by|label_kind|rank|predicted_label|"
                                         "confidence|search|database|pmid)(?:_\\d+)?: (.+?)(?:</p>)?$");
    const QRegularExpressionMatch match = ours.match(QString::fromStdString(note));
    if (!match.hasMatch())
        return;
    const std::string name = match.captured(1).toStdString();
    (name == "Label"               ? m_exported.back().label
     : name == labeledByColumnName ? m_exported.back().by
                                   : cell(name)) = match.captured(2).toStdString();
    note.clear();
}

/// ASReview's mark may stand anywhere in a note, as reference managers wrap and join notes.
void RecordTable::takeReviewNote(std::string& note)
{
    static const std::map<std::string_view, std::string_view> labels{
        {"ASReview_relevant", "1"}, {"ASReview_irrelevant", "0"}, {"ASReview_not_seen", ""}};
    for (const auto& [mark, label] : labels) {
        if (const std::size_t at = note.find(mark); at != std::string::npos) {
            cell("asreview_label") = label;
            note = trimmed(note.erase(at, mark.size()));
            if (note == "<p></p>")
                note.clear();
        }
    }
}

std::size_t RecordTable::column(std::string_view name)
{
    if (const auto found = m_positions.find(name); found != m_positions.end())
        return found->second;
    const std::size_t at = m_cells.size();
    m_positions.emplace(name, at);
    m_source.declaredRoles[at] = name == "asreview_label" || name == "label" ? Role::Label
                                 : name == "title" || name == "abstract"     ? Role::Text
                                                                             : Role::Ignored;
    m_source.table.columns.push_back({std::string(name)});
    m_cells.emplace_back();
    return at;
}

std::string RecordTable::valueOf(std::string_view name) const
{
    const auto found = m_positions.find(name);
    return found == m_positions.end() ? std::string() : m_cells[found->second];
}

void takeRayyanDecisions(Source& source)
{
    Table& table = source.table;
    const std::optional<std::size_t> notes = referenceColumn(table.columns, "notes");
    std::size_t row = 0;
    while (notes && row < table.rowCount() &&
           table.cell(row, *notes).find("RAYYAN-INCLUSION") == std::string_view::npos)
        ++row;
    const auto isLabel = [](const Column& column) {
        return asciiLower(column.name) == "label" || column.name == "asreview_label";
    };
    if (!notes || row == table.rowCount() || std::ranges::any_of(table.columns, isLabel))
        return;
    addColumn(source, "label", Role::Label);
    static const QRegularExpression decision(R"re((?:=>|:)\s*"(Included|Excluded|Maybe)")re");
    std::size_t undecided = 0;
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        std::set<QString> decisions;
        for (auto matches = decision.globalMatch(QString::fromStdString(cells[*notes])); matches.hasNext();)
            decisions.insert(matches.next().captured(1));
        if (decisions.size() == 1 && !decisions.contains("Maybe"))
            cells.back() = decisions.begin()->toStdString();
        else
            undecided += decisions.empty() ? 0 : 1;
        return true;
    });
    if (undecided > 0)
        warn(source, "Records on which reviewers differ, or said Maybe, are left for you to decide: {}.",
             undecided);
}

} // namespace plateau
