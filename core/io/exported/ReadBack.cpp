#include "core/io/exported/ReadBack.h"

#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/LabelLists.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/Formulas.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/Layouts.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

namespace plateau {
namespace {

/// Keeps the model's labels of an export, which are no labels to a project.
constexpr std::string_view modelLabelName = "model_label";

/// Whether a column is called `stem`, stem_2 or the like, however a spreadsheet's user has spelled that.
bool isNumberedName(std::string_view spelled, std::string_view stem)
{
    if (spelled.size() < stem.size() ||
        std::tolower(static_cast<unsigned char>(spelled.front())) != stem.front())
        return false;
    const std::string name = plainName(spelled);
    return name == stem || (name.starts_with(std::string(stem) + '_') &&
                            name.find_first_not_of("0123456789", stem.size() + 1) == std::string::npos);
}

/// The column "answered" of an export of several classes an item. Other tables have a column of that name
/// too, so the name alone proves nothing.
std::optional<std::size_t> findAnswered(const Source& source, std::size_t label)
{
    const Table& table = source.table;
    const std::optional<std::size_t> answered = exportedColumn(table.columns, answeredColumnName);
    bool showsSets = source.hasLabelSets || exportedColumn(table.columns, unknownColumnName) ||
                     exportedColumn(table.columns, "all_label");
    for (std::size_t row = 0; answered && row < table.rowCount(); ++row) {
        if (const std::string_view cell = trimmed(table.cell(row, *answered)); !cell.empty() && cell != "yes")
            return std::nullopt;
        showsSets = showsSets || splitLabels(table.cell(row, label), ';').size() > 1;
    }
    return showsSets ? answered : std::nullopt;
}

class ExportReader
{
public:
    ExportReader(Source& source, const ReadOptions& options)
        : m_source(source)
        , m_table(source.table)
        , m_options(options)
    {
    }

    void read()
    {
        const std::optional<std::size_t> label = findLabels();
        if (const auto folder = exportedColumn(m_table.columns, imageFolderColumnName)) {
            m_source.imageSubfolder = QString::fromUtf8(m_table.cell(0, *folder));
            m_spent.insert(*folder);
        }
        if (label) {
            ignoreAddedColumns(*label);
            dropRanks(*label);
            readAnswered(*label);
            blankLabelsOfNobody(*label);
        }
        dropSpentColumns();
    }

private:
    template <typename Test>
    [[nodiscard]] bool everyRow(const Test& test) const
    {
        for (std::size_t row = 0; row < m_table.rowCount(); ++row) {
            if (!test(row))
                return false;
        }
        return true;
    }

    std::optional<std::size_t> findLabels()
    {
        const auto isLabel = [](const auto& entry) { return entry.second == Role::Label; };
        const std::optional<std::size_t> pointer = exportedColumn(m_table.columns, labelPointerName);
        if (const auto named =
                pointer ? columnNamed(m_table.columns, m_table.cell(0, *pointer)) : std::nullopt) {
            m_spent.insert(*pointer);
            std::erase_if(m_source.declaredRoles, isLabel);
            m_source.declaredRoles[*named] = Role::Label;
        }
        if (const auto declared = std::ranges::find_if(m_source.declaredRoles, isLabel);
            declared != m_source.declaredRoles.end())
            return declared->first;
        const auto chosen =
            m_options.labelColumn ? columnNamed(m_table.columns, *m_options.labelColumn) : std::nullopt;
        return chosen ? chosen : likeliestLabelColumn(m_table.columns);
    }

    /// What an export says about labels must never be learned from.
    void ignoreAddedColumns(std::size_t label)
    {
        const auto predicted = exportedColumn(m_table.columns, "predicted_label");
        for (std::size_t at = 0; at < m_table.columns.size(); ++at) {
            const auto is = [&](std::string_view stem) {
                return isNumberedName(m_table.columns[at].name, stem);
            };
            if (at != label && (is(originalColumnName) || is(unknownColumnName) || is(modelLabelName) ||
                                is(labelKindColumnName) || std::ranges::any_of(stageColumnNames, is) ||
                                (is("margin") && predicted && at > *predicted)))
                m_source.declaredRoles.emplace(at, Role::Ignored);
        }
    }

    /// The goal of finding a class numbers the unread items, which come after the others.
    void dropRanks(std::size_t label)
    {
        const std::optional<std::size_t> rank = exportedColumn(m_table.columns, "rank");
        std::size_t unread = 0;
        const auto fits = [&](std::size_t row) {
            const std::string_view cell = m_table.cell(row, *rank);
            return cell.empty() || (m_table.cell(row, label).empty() && cell == std::to_string(++unread));
        };
        if (rank && everyRow(fits) && unread > 0 && unread < m_table.rowCount())
            m_spent.insert(*rank);
    }

    /// Tells "none of these" from "no label yet".
    void readAnswered(std::size_t label)
    {
        const std::optional<std::size_t> answered = findAnswered(m_source, label);
        if (!answered)
            return;
        m_source.declaredRoles[*answered] = Role::Ignored;
        if (!m_source.hasLabelSets)
            return;
        m_spent.insert(*answered);
        m_table.columns[label].labelSeparator = ';';
        rewriteRows(m_table, [&](std::size_t, std::vector<std::string>& cells) {
            if (cells[label].empty() || cells[label] == emptyLabelList)
                cells[label] = trimmed(cells[*answered]).empty() ? "" : emptyLabelList;
            return true;
        });
    }

    /// A duplicate gets its label again from the item that it was copied from.
    void blankLabelsOfNobody(std::size_t label)
    {
        const std::optional<std::size_t> by = exportedColumn(m_table.columns, labeledByColumnName);
        if (!by)
            return;
        std::map<std::string, std::size_t, std::less<>> counts;
        for (std::size_t row = 0; row < m_table.rowCount(); ++row)
            ++counts[plainName(m_table.cell(row, *by))];
        const std::size_t predicted = counts[std::string(byModel)];
        const std::size_t copied = counts[std::string(byDuplicate)];
        const std::size_t known = predicted + copied + counts[std::string(byPerson)];
        if (known > 0 && known + counts[""] == m_table.rowCount())
            m_spent.insert(*by);
        if (predicted + copied == 0)
            return;
        if (predicted > 0) {
            addColumn(m_source, std::string(modelLabelName), Role::Ignored);
            warn(m_source,
                 "Items that the model labeled are read as unlabeled: {}. Its labels are kept in the column "
                 "{}. Where you checked one, write {} under {}.",
                 predicted, m_table.columns.back().name, byPerson, m_table.columns[*by].name);
        }
        if (copied > 0)
            warn(m_source,
                 "Labels that were copied from a duplicate are not read as a person's: {}. Those items share "
                 "a label again if they are still duplicates.",
                 copied);
        rewriteRows(m_table, [&](std::size_t, std::vector<std::string>& cells) {
            if (plainName(cells[*by]) == byModel)
                std::swap(cells[label], cells.back());
            else if (plainName(cells[*by]) == byDuplicate)
                cells[label].clear();
            return true;
        });
    }

    void dropSpentColumns()
    {
        const auto isNamedByUser = [&](std::size_t at) {
            return std::ranges::count(m_options.ignoredColumns, m_table.columns[at].name) > 0;
        };
        if (std::erase_if(m_spent, isNamedByUser); m_spent.empty())
            return;
        rewriteRows(m_table, [&](std::size_t, std::vector<std::string>& cells) {
            for (const std::size_t at : m_spent)
                cells.erase(cells.begin() + std::ptrdiff_t(at));
            return true;
        });
        for (const std::size_t at : m_spent)
            m_table.columns.erase(m_table.columns.begin() + std::ptrdiff_t(at));
        for (const auto& [at, role] : std::exchange(m_source.declaredRoles, {})) {
            if (!m_spent.contains(at))
                m_source
                    .declaredRoles[at - std::size_t(std::distance(m_spent.upper_bound(at), m_spent.end()))] =
                    role;
        }
    }

    Source& m_source;
    Table& m_table;
    const ReadOptions& m_options;
    std::set<std::size_t, std::greater<>> m_spent; ///< Columns that have said all they had to, last first.
};

} // namespace

void readBackExport(Source& source, const ReadOptions& options)
{
    if (source.format == "csv" || source.format == "tsv")
        removeFormulaGuards(source.table);
    if (source.table.rowCount() > 0 && source.table.columns.size() > 1)
        ExportReader(source, options).read();
}

bool isNobodys(std::string_view labeledBy)
{
    const std::string by = plainName(labeledBy);
    return by == byModel || by == byDuplicate;
}

bool isSetExport(const Source& source)
{
    const std::vector<std::size_t> label = columnsWith(source.table.columns, Role::Label);
    return !source.hasLabelSets && !label.empty() && findAnswered(source, label.front());
}

std::optional<std::size_t> exportedColumn(std::span<const Column> columns, std::string_view stem)
{
    for (std::size_t at = columns.size(); at-- > 0;) {
        if (isNumberedName(columns[at].name, stem))
            return at;
    }
    return std::nullopt;
}

std::optional<std::size_t> likeliestLabelColumn(std::span<const Column> columns)
{
    const auto best = std::ranges::min_element(
        columns, {}, [](const Column& column) { return labelNameRank(column.name).value_or(SIZE_MAX); });
    if (best == columns.end() || !labelNameRank(best->name))
        return std::nullopt;
    return std::size_t(best - columns.begin());
}

} // namespace plateau
