#include "core/io/references/ReferenceTables.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/data/SameWorks.h"
#include "core/io/Warnings.h"
#include "core/io/references/TaggedFormats.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Layouts.h"

#include <QFileInfo>

#include <algorithm>
#include <numeric>
#include <utility>

namespace plateau {

namespace {

/// The format whose tags name a table's columns.
const TaggedFormat& formatOfHeader(std::span<const Column> columns)
{
    const auto has = [&](std::string_view name) { return columnNamed(columns, name).has_value(); };
    if (has("TI") && has("SO") && has("PT") && has("PY"))
        return taggedFormat("wos");
    return taggedFormat(has("TI") && has("UI") ? "ovid" : "ris");
}

/// The database that is known by its names for columns; empty if there is none.
std::string_view databaseOfHeader(std::span<const Column> columns)
{
    static const std::map<std::string_view, std::string_view> telling{
        {"EID", "Scopus"},
        {"UT (Unique WOS ID)", "Web of Science"},
        {"NIHMS ID", "PubMed"},
        {"CENTRAL ID", "Cochrane Library"},
        {"Embase Accession ID", "Embase"},
        {"Embase Link", "Embase"}};
    for (const Column& column : columns) {
        if (const auto found = telling.find(column.name); found != telling.end())
            return found->second;
    }
    return formatOfHeader(columns).database;
}

/// For the records of a reference manager that do not say where they came from.
std::string fallbackDatabase(const Source& source)
{
    const Table& table = source.table;
    const bool isRayyan = table.rowCount() > 0 && table.cell(0, 0).starts_with("rayyan-");
    return databaseOfFile(source.path, isRayyan                                        ? "Rayyan"
                                       : columnNamed(table.columns, "Library Catalog") ? "Zotero"
                                                                                       : "");
}

std::string risTagOfName(const std::string& name, const TaggedFormat& format)
{
    static const std::map<std::string, std::string_view> tags{{"page_end", "EP"},
                                                              {"end_page", "EP"},
                                                              {"last_page", "EP"},
                                                              {"issn", "SN"},
                                                              {"isbn", "SN"},
                                                              {"editor", "A2"},
                                                              {"editors", "A2"},
                                                              {"publisher", "PB"},
                                                              {"language", "LA"},
                                                              {"date", "DA"},
                                                              {"publication_date", "DA"},
                                                              {"affiliations", "AD"},
                                                              {"addresses", "AD"},
                                                              {"document_type", "M3"},
                                                              {"publication_type", "M3"},
                                                              {"index_keywords", "KW"},
                                                              {"eid", "AN"},
                                                              {"accession_number", "AN"},
                                                              {"database_name", "DB"},
                                                              {"library_catalog", "DB"},
                                                              {"place", "CY"},
                                                              {"short_title", "ST"},
                                                              {"journal_abbreviation", "J2"}};
    if (isRisTag(name))
        return format.risTagOf(name);
    if (const auto found = tags.find(plainName(name)); found != tags.end())
        return std::string(found->second);
    // Earlier releases kept more fields under such names as "medline_PG".
    std::string_view tag = name;
    const TaggedFormat& own = taggedFormat(takeUntil(tag, '_'));
    return own.name == "ris" ? name : own.risTagOf(tag);
}

} // namespace

bool namesReferenceFields(std::span<const Column> columns)
{
    const auto has = [&](std::string_view field) { return referenceColumn(columns, field).has_value(); };
    const auto fields = std::ranges::count_if(
        std::initializer_list<std::string_view>{"abstract", "authors", "year", "journal", "doi", "pmid"},
        has);
    return has("title") && fields + (has("volume") && has("pages") ? 1 : 0) >= 3;
}

void mendReferenceTable(Source& source)
{
    Table& table = source.table;
    const bool hasText = std::ranges::any_of(source.declaredRoles, [](const auto& declared) {
        return declared.second != Role::Ignored && declared.second != Role::Label;
    });
    if (!source.header || hasText || !namesReferenceFields(table.columns))
        return;
    const std::string_view named = databaseOfHeader(table.columns);
    const std::string database = named.empty() ? fallbackDatabase(source) : std::string(named);
    const std::string search = QFileInfo(source.path).fileName().toStdString();
    const std::vector<std::string> tags = risTagsOf(table.columns);
    const auto stated = std::size_t(std::ranges::find(tags, "DB") - tags.begin());
    const bool statesDatabase = stated < tags.size() && (named.empty() || named == "Ovid");
    const auto columnFor = [&](const char* field) {
        if (!referenceColumn(table.columns, field))
            table.columns.push_back({field});
        return *referenceColumn(table.columns, field);
    };
    const std::size_t title = columnFor("title");
    const std::size_t abstract = columnFor("abstract");
    const std::size_t databaseAt = columnFor("database");
    const std::size_t searchAt = columnFor("search");
    if (!columnNamed(table.columns, otherFieldsName))
        table.columns.push_back({std::string(otherFieldsName)});
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        if (!labelNameRank(table.columns[at].name))
            source.declaredRoles.emplace(at, at == title || at == abstract ? Role::Text : Role::Ignored);
    }
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        const bool isHeading =
            title != 0 && abstract != 0 && wordCount(cells.front()) > 1 &&
            std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) { return cell.empty(); });
        if (isHeading)
            warn(source, "{} stands alone among the records, and was left out.", excerpt(cells.front()));
        if (cells[databaseAt].empty() && statesDatabase)
            cells[databaseAt] = knownDatabase(QString::fromStdString(cells[stated]));
        if (cells[databaseAt].empty())
            cells[databaseAt] = database;
        if (cells[searchAt].empty())
            cells[searchAt] = search;
        return !isHeading;
    });
    takeRayyanDecisions(source);
}

bool isRisTag(std::string_view name)
{
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    return name.size() == 2 && isCapital(name[0]) &&
           (isCapital(name[1]) || (name[1] >= '0' && name[1] <= '9')) && name != "ER";
}

std::vector<std::string> risTagsOf(std::span<const Column> columns)
{
    const TaggedFormat& format = formatOfHeader(columns);
    std::vector<std::string> tags;
    for (const Column& column : columns)
        tags.push_back(risTagOfName(column.name, format));
    for (const ReferenceField& field : referenceFields()) {
        if (const std::optional<std::size_t> at = referenceColumn(columns, field.name))
            tags[*at] = field.risTag.empty() ? field.name : field.risTag;
    }
    return tags;
}

Record recordOfRow(std::span<const std::string> tags, std::span<const std::string_view> cells)
{
    Record record;
    for (std::size_t at = 0; at < tags.size(); ++at) {
        const bool isWhole = tags[at] == "TI" || tags[at] == "AB" || tags[at] == "note";
        for (std::string_view rest = tags[at].empty() ? "" : trimmed(cells[at]); !rest.empty();) {
            const std::string_view value = trimmed(isWhole ? std::exchange(rest, {}) : takeUntil(rest, '\n'));
            const std::size_t colon = tags[at] == otherFieldsName ? value.find(": ") : std::string::npos;
            if (colon != std::string::npos)
                record.emplace_back(value.substr(0, colon), value.substr(colon + 2));
            else if (!value.empty())
                record.emplace_back(tags[at], value);
        }
    }
    return record;
}

void checkSameWorks(Source& source)
{
    if (!holdsReferences(source.table.columns))
        return;
    std::vector<ItemId> rows(source.table.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    std::vector<ItemId> originals = rows;
    const std::size_t doubtful = joinSameWorks(source.table, originals).size();
    if (const auto joined = std::ranges::count_if(rows, [&](ItemId row) { return originals[row] != row; }))
        warn(source, "Duplicates of another record: {}. Each work is asked once.", joined);
    if (doubtful > 0)
        warn(source,
             "Pairs of records that may be one work: {}. Both are asked, unless you join them as duplicates.",
             doubtful);
}

} // namespace plateau
