#include "core/io/table/Layouts.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableShaper.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>
#include <set>

namespace plateau {

namespace {

std::optional<std::size_t> columnCalled(const Table& table, std::string_view plain)
{
    const auto found = std::ranges::find_if(
        table.columns, [&](const Column& column) { return plainName(column.name) == plain; });
    return found == table.columns.end() ? std::nullopt
                                        : std::optional(std::size_t(found - table.columns.begin()));
}

void ignoreColumns(Source& source, std::initializer_list<std::string_view> names)
{
    for (const std::string_view name : names) {
        if (const auto position = columnCalled(source.table, name))
            source.declaredRoles.emplace(*position, Role::Ignored);
    }
}

/// Qualtrics puts the questions, and then their ids, under the header; SurveyMonkey the kinds of answer.
void mendSurvey(Source& source)
{
    Table& table = source.table;
    const std::string first = plainName(table.columns.front().name);
    std::size_t headerRows = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(2, table.rowCount() - 1); ++row) {
        const std::string_view cell = table.cell(row, 0);
        if (cell.starts_with("{\"ImportId\"") ||
            (row == 0 && first == "start_date" && plainName(cell) == first) ||
            (row == 0 && first == "respondent_id" && cell.empty()))
            headerRows = row + 1;
    }
    if (headerRows == 0)
        return;
    rewriteRows(table, [&](std::size_t row, std::vector<std::string>& cells) {
        for (std::size_t at = 0; row == 0 && at < cells.size(); ++at) {
            if (table.columns[at].name == fmt::format("Column {}", at + 1) && !cells[at].empty())
                table.columns[at].name = cells[at];
        }
        return row >= headerRows;
    });
    makeNamesUnique(table.columns);
    source.warnings.push_back(
        {0, "A survey's further header rows stand under the names of the columns, and were left out."});
    ignoreColumns(source,
                  {"start_date", "end_date", "recorded_date", "response_id", "respondent_id", "collector_id",
                   "status", "progress", "finished", "duration_in_seconds", "ipaddress", "ip_address",
                   "user_language", "distribution_channel", "location_latitude", "location_longitude"});
}

/// The notes hold each reviewer's decision, as RAYYAN-INCLUSION: {"Name"=>"Included"}.
void takeRayyanDecisions(Source& source, std::size_t notes)
{
    Table& table = source.table;
    std::size_t row = 0;
    while (row < table.rowCount() &&
           table.cell(row, notes).find("RAYYAN-INCLUSION") == std::string_view::npos)
        ++row;
    if (row == table.rowCount() || columnCalled(table, "label"))
        return;
    source.declaredRoles[table.columns.size()] = Role::Label;
    table.columns.push_back({"label"});
    static const QRegularExpression decision(R"re((?:=>|:)\s*"(Included|Excluded|Maybe)")re");
    std::size_t undecided = 0;
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        std::set<QString> decisions;
        for (auto matches = decision.globalMatch(QString::fromStdString(cells[notes])); matches.hasNext();)
            decisions.insert(matches.next().captured(1));
        if (decisions.size() == 1 && !decisions.contains("Maybe"))
            cells.back() = decisions.begin()->toStdString();
        else
            undecided += decisions.empty() ? 0 : 1;
        return true;
    });
    if (undecided > 0)
        source.warnings.push_back(
            {0,
             fmt::format("Records on which reviewers differ, or said Maybe, are left for you to decide: {}.",
                         undecided)});
}

void mendReferences(Source& source)
{
    Table& table = source.table;
    const std::optional<std::size_t> title = referenceColumn(table.columns, "title");
    const std::optional<std::size_t> abstract = referenceColumn(table.columns, "abstract");
    const auto fields = std::ranges::count_if(
        table.columns, [](const Column& column) { return !referenceField(column.name).empty(); });
    if (!title || !abstract || fields < 4)
        return;
    if (const auto notes = columnCalled(table, "notes"))
        takeRayyanDecisions(source, *notes);
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        if (!labelNameRank(table.columns[at].name))
            source.declaredRoles.emplace(at, at == title || at == abstract ? Role::Text : Role::Ignored);
    }
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        const bool isHeading =
            title != 0 && abstract != 0 &&
            std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) { return cell.empty(); });
        if (isHeading)
            source.warnings.push_back({0, fmt::format("{} stands alone among the records, and was left out.",
                                                      excerpt(cells.front()))});
        return !isHeading;
    });
}

/// The column that is filled only where there is an annotation, and has the surest name or the fewest values.
std::optional<std::size_t> studioAnswerColumn(const Source& source, std::size_t annotation)
{
    const Table& table = source.table;
    std::vector<std::set<std::string_view>> values(table.columns.size());
    std::vector<bool> isData(values.size());
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        table.split(row, cells);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            values[at].insert(cells[at]);
            isData[at] = isData[at] || (cells[annotation].empty() && !cells[at].empty());
        }
    }
    std::optional<std::size_t> best;
    const auto doubt = [&](std::size_t at) {
        return std::pair(labelNameRank(table.columns[at].name).value_or(SIZE_MAX), values[at].size());
    };
    for (std::size_t at = 0; at < values.size(); ++at) {
        if (!isData[at] && !source.declaredRoles.contains(at) && !isTextName(table.columns[at].name) &&
            (!best || doubt(at) < doubt(*best)))
            best = at;
    }
    return best;
}

/// It has a row for each annotation.
void mendLabelStudio(Source& source)
{
    Table& table = source.table;
    const auto annotation = columnCalled(table, "annotation_id");
    const auto id = columnCalled(table, "id");
    if (!annotation || !id || !columnCalled(table, "annotator") || !columnCalled(table, "lead_time"))
        return;
    ignoreColumns(source,
                  {"annotation_id", "annotator", "id", "lead_time", "created_at", "updated_at", "agreement"});
    const std::optional<std::size_t> answer = studioAnswerColumn(source, *annotation);
    if (!answer)
        return;
    source.declaredRoles[*answer] = Role::Label;
    std::map<std::string, std::set<std::string>> answers;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        std::set<std::string>& given = answers[std::string(table.cell(row, *id))];
        if (const std::string_view cell = table.cell(row, *answer); !cell.empty())
            given.emplace(cell);
    }
    std::size_t disputed = 0;
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        const auto task = answers.extract(cells[*id]);
        if (task.empty())
            return false;
        const bool isSeveral = cells[*answer].starts_with("{\"choices\"");
        const bool isDisputed = task.mapped().size() > 1 || (isSeveral && !source.hasLabelSets);
        source.offersLabelSets = source.offersLabelSets || (isSeveral && !source.hasLabelSets);
        disputed += isDisputed ? 1 : 0;
        cells[*answer] = isDisputed || task.mapped().empty() ? "" : *task.mapped().begin();
        return true;
    });
    source.warnings.push_back(
        {0, fmt::format("This is Label Studio's table. The labels are in the column {}. Tasks with answers "
                        "that differ are left for you to decide: {}.",
                        excerpt(table.columns[*answer].name), disputed)});
}

} // namespace

void rewriteRows(Table& table, const std::function<bool(std::size_t, std::vector<std::string>&)>& edit)
{
    Table rewritten;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        std::vector<std::string> cells = table.row(row);
        cells.resize(table.columns.size());
        if (edit(row, cells))
            rewritten.append(cells);
    }
    rewritten.columns = std::move(table.columns);
    table = std::move(rewritten);
}

void mendLayout(Source& source)
{
    if (!source.header || !source.declaredRoles.empty() || source.table.rowCount() == 0)
        return;
    mendSurvey(source);
    mendReferences(source);
    mendLabelStudio(source);
    const auto has = [&](std::string_view name) {
        return std::ranges::count(source.table.columns, name, &Column::name) > 0;
    };
    // What annotators said about an item, in doccano or in Plateau, is not part of it.
    if (has("Comments") && has("id") && (has("text") || has("data")) && has("label"))
        ignoreColumns(source, {"comments"});
    if (has("note") && has("flagged"))
        ignoreColumns(source, {"note", "flagged"});
}

void checkSameWorks(Source& source)
{
    if (!referenceColumn(source.table.columns, "abstract"))
        return;
    std::vector<ItemId> originals(source.table.rowCount());
    std::iota(originals.begin(), originals.end(), 0);
    if (const std::size_t joined = joinSameWorks(source.table, originals); joined > 0)
        source.warnings.push_back(
            {0, fmt::format("Duplicates of an earlier record: {}. Each work is asked once.", joined)});
}

} // namespace plateau
