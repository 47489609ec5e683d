#include "core/io/table/Layouts.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/TableShaper.h"

#include <QRegularExpression>

#include "core/io/tools/ToolTable.h"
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
    addColumn(source, "label", Role::Label);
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
        warn(source, "Records on which reviewers differ, or said Maybe, are left for you to decide: {}.",
             undecided);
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
            title != 0 && abstract != 0 && wordCount(cells.front()) > 1 &&
            std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) { return cell.empty(); });
        if (isHeading)
            warn(source, "{} stands alone among the records, and was left out.", excerpt(cells.front()));
        return !isHeading;
    });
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

void forEachRow(const Table& table,
                const std::function<void(std::size_t, std::span<std::string_view>)>& visit,
                const Progress& progress, std::string_view stage)
{
    constexpr std::size_t rowsPerStep = 256;
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (row % rowsPerStep == 0)
            progress.step(stage, row, table.rowCount());
        table.split(row, cells);
        visit(row, cells);
    }
    progress.check();
}

std::optional<std::size_t> columnNamed(std::span<const Column> columns, std::string_view name)
{
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? std::nullopt : std::optional(std::size_t(found - columns.begin()));
}

void addColumn(Source& source, std::string name, Role role)
{
    source.declaredRoles[source.table.columns.size()] = role;
    source.table.columns.push_back({std::move(name), role});
    makeNamesUnique(source.table.columns);
}

void mendLayout(Source& source, const ReadOptions& options)
{
    if (source.header && source.declaredRoles.empty() && source.table.rowCount() > 0)
        mendReferences(source);
    readToolTable(source, options);
}

void checkSameWorks(Source& source)
{
    if (!referenceColumn(source.table.columns, "abstract"))
        return;
    std::vector<ItemId> originals(source.table.rowCount());
    std::iota(originals.begin(), originals.end(), 0);
    if (const std::size_t joined = joinSameWorks(source.table, originals); joined > 0)
        warn(source, "Duplicates of an earlier record: {}. Each work is asked once.", joined);
}

} // namespace plateau
