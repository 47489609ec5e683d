#include "core/io/tools/ToolTable.h"

#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/json/JsonScanner.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Layouts.h"
#include "core/io/tools/Judgments.h"
#include "core/io/tools/ToolLayouts.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace plateau {
namespace {

QRegularExpression wholeName(std::string_view pattern, const std::string& answerColumn = {})
{
    const QString text = QString::fromUtf8(pattern)
                             .replace('_', "[ _]")
                             .replace('%', QRegularExpression::escape(QString::fromStdString(answerColumn)));
    return QRegularExpression(pattern.empty() ? "(?!)" : QRegularExpression::anchoredPattern(text),
                              QRegularExpression::CaseInsensitiveOption);
}

std::vector<std::size_t> columnsLike(const Table& table, const QRegularExpression& pattern)
{
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        if (pattern.match(QString::fromStdString(table.columns[at].name)).hasMatch())
            found.push_back(at);
    }
    return found;
}

/// A list or an object as JSON or Python writes it; any other cell as a string.
JsonNode valueInCell(std::string_view cell)
{
    if (cell.find_first_of("[{") != 0)
        return {JsonNode::Kind::String, {}, std::string(cell), {}};
    std::string python(cell);
    std::ranges::replace(python, '\'', '"');
    for (const std::string_view text : {cell, std::string_view(python)}) {
        JsonScanner scanner(text, "A cell");
        if (JsonNode node; scanner.next(node) == JsonScanner::Result::Parsed && !scanner.hasMore())
            return node;
    }
    JsonNode list{.kind = JsonNode::Kind::Array};
    for (std::string& name : splitLabels(cell, 0))
        list.children.push_back({JsonNode::Kind::String, {}, std::move(name), {}});
    return list;
}

/// Nothing for any other cell, such as a model's score.
std::optional<bool> yesOrNoIn(std::string_view cell)
{
    const std::string word = asciiLower(trimmed(cell));
    const std::optional<double> number = exactNumber<double>(word);
    if (number == 1 || word == "true")
        return true;
    return number == 0 || word == "false" ? std::optional(false) : std::nullopt;
}

/// In a person's own column. R writes NA there, while a word such as "None" may be a class.
bool isNoAnswer(std::string_view cell)
{
    return trimmed(cell).empty() || cell == "NA";
}

class ToolTableReader
{
public:
    ToolTableReader(Source& source, const ReadOptions& options, const ToolLayout& layout)
        : m_source(source)
        , m_table(source.table)
        , m_options(options)
        , m_layout(layout)
        , m_people(columnsLike(m_table, wholeName(layout.people)))
    {
    }

    void read()
    {
        if (m_layout.tool.empty() && !hasSharedItems())
            return;
        const std::vector<std::size_t> own = columnsLike(m_table, wholeName(m_layout.own));
        for (const std::size_t at : own) {
            if (!isSureLabelName(m_table.columns[at].name))
                m_source.declaredRoles.emplace(at, Role::Ignored);
        }
        if (m_layout.answers.empty() && m_layout.ticks.empty() && m_people.empty())
            return;
        survey();
        // Rows that were merged before name no annotator, and have their labels in place.
        if (const auto annotator = columnLike(m_layout.annotator); annotator && !m_layout.answered.empty() &&
                                                                   m_columns[*annotator].filled == 0 &&
                                                                   likeliestLabelColumn(m_table.columns))
            return;
        findAnswers(own);
        findTicks();
        // An export of ours keeps the tool's columns, but has the labels in one of its own.
        const bool hasOwnLabels =
            std::ranges::any_of(m_source.declaredRoles,
                                [](const auto& entry) { return entry.second == Role::Label; }) ||
            (!m_answer && columnNamed(m_table.columns, "label"));
        // Where only the rows tell answers from data, a column that every item has may be either.
        for (const std::size_t at : m_questions) {
            if (m_layout.answered.empty() || m_columns[at].filled < m_table.rowCount() ||
                m_columns[at].isWrapped)
                m_source.declaredRoles.emplace(at, Role::Ignored);
        }
        for (const auto& [at, name] : m_ticks)
            m_source.declaredRoles.emplace(at, Role::Ignored);
        for (const std::size_t at : m_people)
            m_source.declaredRoles.emplace(at, Role::Ignored);
        if (!hasOwnLabels && (m_answer || !m_ticks.empty() || !m_people.empty()))
            takeLabels();
    }

private:
    struct Survey
    {
        std::size_t distinct = 0;
        std::size_t filled = 0;
        std::size_t phrases = 0; ///< Cells of more words than a class has.
        std::size_t yesOrNo = 0;
        bool isData = false;    ///< It is filled in a row that has no answers.
        bool isRegion = false;  ///< It holds spans or boxes, which are no class.
        bool isWrapped = false; ///< It has a cell in a shape that only answers have.
    };

    [[nodiscard]] std::optional<std::size_t> columnLike(std::string_view pattern) const
    {
        const std::vector<std::size_t> found =
            columnsLike(m_table, wholeName(pattern, m_answer ? m_table.columns[*m_answer].name : ""));
        return found.empty() ? std::nullopt : std::optional(found.front());
    }

    /// Whether the table is not yet read as a tool's, and shows that several people answered the same items.
    [[nodiscard]] bool hasSharedItems() const
    {
        const auto isLabel = [](const auto& entry) { return entry.second == Role::Label; };
        if (!m_source.answers.empty() || std::ranges::any_of(m_options.roles, isLabel) ||
            m_options.labelColumn == "")
            return false;
        if (m_layout.people.empty())
            return hasRowsByOthers();
        if (m_people.size() < 2 || m_options.labelColumn || likeliestLabelColumn(m_table.columns))
            return false;
        // Columns of the people's names, or of measurements, seldom agree.
        std::size_t shared = 0;
        std::size_t agreed = 0;
        forEachRow(m_table, [&](std::size_t, std::span<std::string_view> cells) {
            std::unordered_set<std::string_view> answers;
            std::size_t count = 0;
            for (const std::size_t at : m_people) {
                if (isNoAnswer(cells[at]))
                    continue;
                answers.insert(trimmed(cells[at]));
                ++count;
            }
            shared += count > 1 ? 1 : 0;
            agreed += answers.size() < count ? 1 : 0;
        });
        return agreed > 0 && 3 * agreed >= shared;
    }

    [[nodiscard]] bool hasRowsByOthers() const
    {
        constexpr std::size_t mostRowsForOne = 50;
        const std::size_t annotator = columnLike(m_layout.annotator).value_or(0);
        const std::vector<std::size_t> items = itemNumbers();
        std::vector<std::string_view> firstBy;
        std::size_t byOthers = 0;
        for (std::size_t row = 0; row < items.size(); ++row) {
            const std::string_view name = m_table.cell(row, annotator);
            if (items[row] == firstBy.size())
                firstBy.push_back(name);
            byOthers += !name.empty() && !firstBy[items[row]].empty() && name != firstBy[items[row]] ? 1 : 0;
        }
        return byOthers > 1 && byOthers * mostRowsForOne >= items.size();
    }

    void survey()
    {
        constexpr std::size_t longestClass = 6;
        static const QRegularExpression wrapped(R"(^\[?\{["'](choices|rating|number|taxonomy)["'])");
        static const QRegularExpression region(R"(["'](start|x|pathX|points|rank)["']:)");
        const std::optional<std::size_t> answered = columnLike(m_layout.answered);
        m_columns.resize(m_table.columns.size());
        std::vector<std::unordered_set<std::string_view>> values(m_columns.size());
        // What the other columns hold matters only where they help to tell the items apart.
        const std::vector<std::size_t> surveyed =
            columnsLike(m_table, wholeName(m_layout.answered.empty()
                                               ? fmt::format("{}|{}", m_layout.answers, m_layout.ticks)
                                               : ".*"));
        forEachRow(m_table, [&](std::size_t, std::span<std::string_view> cells) {
            for (std::size_t at = 0; at < cells.size(); ++at)
                m_columns[at].filled += cells[at].empty() ? 0 : 1;
            for (const std::size_t at : surveyed) {
                if (cells[at].empty())
                    continue;
                Survey& column = m_columns[at];
                column.distinct += values[at].insert(cells[at]).second ? 1 : 0;
                column.isData = column.isData || (answered && cells[*answered].empty());
                if (cells[at].find_first_of("[{") != 0) {
                    column.phrases += wordCount(cells[at]) > longestClass ? 1 : 0;
                    column.yesOrNo += cells[at].size() <= 5 && yesOrNoIn(cells[at]) ? 1 : 0;
                } else if (const QString cell = QString::fromUtf8(cells[at]);
                           wrapped.match(cell).hasMatch()) {
                    column.isWrapped = true;
                } else {
                    column.isRegion = column.isRegion || region.match(cell).hasMatch();
                }
            }
        });
    }

    /// The user's choice wins, then the surest name, the shape of the cells, and the fewest values that still
    /// differ.
    void findAnswers(const std::vector<std::size_t>& own)
    {
        m_questions = columnsLike(m_table, wholeName(m_layout.answers));
        std::erase_if(m_questions, [&](std::size_t at) {
            const std::string& name = m_table.columns[at].name;
            return std::ranges::count(own, at) > 0 || m_columns[at].isData ||
                   (!m_layout.beside.empty() &&
                    columnsLike(m_table, wholeName(m_layout.beside, name)).empty()) ||
                   (!m_layout.answered.empty() && isTextName(name));
        });
        const auto doubt = [&](std::size_t at) {
            std::size_t rank = SIZE_MAX;
            for (std::string_view rest = m_table.columns[at].name; !rest.empty();)
                rank = std::min(rank, labelNameRank(takeUntil(rest, '.')).value_or(SIZE_MAX));
            const Survey& column = m_columns[at];
            return std::tuple(!isChosen(at), rank, !column.isWrapped, column.distinct < 2, column.distinct);
        };
        for (const std::size_t at : m_questions) {
            const Survey& column = m_columns[at];
            const bool isFreeText = 2 * column.phrases > column.filled && 2 * column.distinct > column.filled;
            if (!column.isRegion && (!isFreeText || isChosen(at)) &&
                (!m_answer || doubt(at) < doubt(*m_answer)))
                m_answer = at;
        }
    }

    [[nodiscard]] bool isChosen(std::size_t column) const
    {
        const auto role = m_options.roles.find(column);
        return m_options.labelColumn == m_table.columns[column].name ||
               (role != m_options.roles.end() && role->second == Role::Label);
    }

    /// Tick boxes are the answer, unless a question has an answer of another kind.
    void findTicks()
    {
        if (m_answer && (isChosen(*m_answer) || (m_columns[*m_answer].yesOrNo < m_columns[*m_answer].filled &&
                                                 2 * m_columns[*m_answer].filled > m_table.rowCount())))
            return;
        const QRegularExpression pattern = wholeName(m_layout.ticks);
        for (const std::size_t at : columnsLike(m_table, pattern)) {
            if (!m_answer || (m_columns[at].filled > 0 && m_columns[at].yesOrNo == m_columns[at].filled))
                m_ticks.emplace_back(at, pattern.match(QString::fromStdString(m_table.columns[at].name))
                                             .captured(1)
                                             .toStdString());
        }
        if (m_answer && m_ticks.size() < 2)
            m_ticks.clear();
        else
            m_answer.reset();
    }

    /// For each row, the number of its item. In Label Studio a data field called id replaces the task's own,
    /// so the data counts too; but a column of few values may be a second question, on which annotators
    /// differ.
    [[nodiscard]] std::vector<std::size_t> itemNumbers() const
    {
        std::vector<std::size_t> keys = columnsLike(m_table, wholeName(m_layout.item));
        for (const std::string_view other : {m_layout.own, m_layout.annotator, m_layout.answers}) {
            for (const std::size_t at : columnsLike(m_table, wholeName(m_layout.item == ".+" ? other : "")))
                std::erase(keys, at);
        }
        for (std::size_t at = 0; !m_layout.answered.empty() && at < m_columns.size(); ++at) {
            const Survey& column = m_columns[at];
            const bool isVaried =
                isTextName(m_table.columns[at].name) || column.distinct >= m_columns[keys.front()].distinct;
            if (at != m_answer && !m_source.declaredRoles.contains(at) &&
                (column.isData || (column.filled == m_table.rowCount() && isVaried)))
                keys.push_back(at);
        }
        std::unordered_map<std::string, std::size_t> numbers;
        numbers.reserve(m_table.rowCount());
        std::vector<std::size_t> items;
        std::string key;
        forEachRow(m_table, [&](std::size_t row, std::span<std::string_view> cells) {
            key = keys.empty() || cells[keys.front()].empty() ? std::to_string(row) : "";
            for (const std::size_t at : keys)
                key.append(1, Table::separator).append(cells[at]);
            items.push_back(numbers.try_emplace(key, numbers.size()).first->second);
        });
        return items;
    }

    /// A tool lists several classes, but people join them with a mark.
    [[nodiscard]] JsonNode answerIn(std::string_view cell) const
    {
        if (!m_layout.tool.empty())
            return valueInCell(cell);
        const char usual = cell.find('|') == std::string_view::npos ? ';' : '|';
        const char mark = m_options.labelSeparator != 0 ? m_options.labelSeparator : usual;
        return valueInCell(m_source.hasLabelSets ? labelList(splitLabels(cell, mark))
                                                 : std::string(trimmed(cell)));
    }

    void addJudgments(std::span<const std::string_view> cells, Judgments& judgments)
    {
        const auto valueAt = [&](std::optional<std::size_t> column) {
            return valueInCell(column ? cells[*column] : "");
        };
        const auto counts = [&](const JsonNode& status) {
            return !m_spoiled.match(QString::fromStdString(status.text)).hasMatch();
        };
        const JsonNode annotator = valueAt(m_annotator);
        const JsonNode status = valueAt(m_status);
        if (!counts(status))
            return;
        const auto judge = [&](const std::string& name, std::string_view cell) {
            m_asked.insert(name);
            if (const std::optional<bool> applies = yesOrNoIn(cell))
                addYesOrNo(judgments, annotator.text, name, *applies);
        };
        // A row with a score in it is a model's.
        if (std::ranges::all_of(m_ticks, [&](const auto& tick) {
                return cells[tick.first].empty() || yesOrNoIn(cells[tick.first]);
            })) {
            for (const auto& [at, name] : m_ticks)
                judge(name, cells[at]);
        }
        for (const std::size_t at : m_people) {
            if (!isNoAnswer(cells[at]))
                judgments.push_back({m_table.columns[at].name, classesInAnswer(answerIn(cells[at]))});
        }
        if (!m_answer || cells[*m_answer].empty())
            return;
        if (m_question && !cells[*m_question].empty() && yesOrNoIn(cells[*m_answer]))
            return judge(std::string(cells[*m_question]), cells[*m_answer]);
        const JsonNode answer = answerIn(cells[*m_answer]);
        // A cell may list the answers of several people, who are named in it or in a list beside it.
        const bool namesPeople =
            answer.isArray() && !answer.children.empty() && answer.children[0].has("user_id");
        if (!namesPeople && !(annotator.isArray() && answer.isArray()))
            return judgments.push_back({annotator.text, classesInAnswer(answer)});
        const auto entry = [](const JsonNode& list, std::size_t at) {
            return at < list.children.size() ? list.children[at] : JsonNode();
        };
        for (std::size_t at = 0; at < answer.children.size(); ++at) {
            const JsonNode& each = answer.children[at];
            if (namesPeople ? each["status"].text != "discarded" && each["status"].text != "draft"
                            : counts(entry(status, at)))
                judgments.push_back({namesPeople ? each["user_id"].text : entry(annotator, at).text,
                                     classesInAnswer(namesPeople ? each["value"] : each)});
        }
    }

    void takeLabels()
    {
        m_annotator = columnLike(m_layout.annotator);
        m_status = columnLike(m_layout.status);
        m_question = columnLike(m_layout.question);
        m_spoiled = wholeName(m_layout.spoiled);
        const std::vector<std::size_t> items = itemNumbers();
        std::vector<Judgments> judgments(std::ranges::max(items) + 1);
        forEachRow(m_table, [&](std::size_t row, std::span<std::string_view> cells) {
            addJudgments(cells, judgments[items[row]]);
        });
        mergeRows(items);

        JudgmentSettler settler(m_source, m_asked);
        std::vector<JudgmentSettler::Cells> settled(judgments.size());
        for (std::size_t item = 0; item < judgments.size(); ++item)
            settled[item] = settler.settle(item, 0, std::move(judgments[item]));
        if (!m_answer)
            addColumn(m_source, "label", Role::Label);
        const std::size_t label = m_answer.value_or(m_table.columns.size() - 1);
        putSettled(m_source, label, settled);
        warn(m_source, "{}. The labels are in the column {}.",
             m_layout.tool.empty()
                 ? "Several people have answered the same items, and are kept as their annotators"
                 : fmt::format("This is an export of {}", m_layout.tool),
             excerpt(m_table.columns[label].name));
        settler.finish();
    }

    /// Keeps the first row of each item, without what holds for only one of its answers.
    void mergeRows(const std::vector<std::size_t>& items)
    {
        std::vector<std::size_t> firstRows;
        std::set<std::pair<std::size_t, std::size_t>> differing; // By item and column.
        for (std::size_t row = 0; row < items.size(); ++row) {
            if (items[row] == firstRows.size())
                firstRows.push_back(row);
            for (const std::size_t at : m_questions) {
                if (firstRows[items[row]] != row &&
                    m_table.cell(row, at) != m_table.cell(firstRows[items[row]], at))
                    differing.emplace(items[row], at);
            }
        }
        // What differs between annotators is an answer, and no data.
        for (const auto& [item, at] : differing)
            m_source.declaredRoles.emplace(at, Role::Ignored);
        rewriteRows(m_table, [&](std::size_t row, std::vector<std::string>& cells) {
            for (std::size_t at = 0; at < cells.size(); ++at) {
                if (at == m_annotator || at == m_status || at == m_question ||
                    differing.contains({items[row], at}))
                    cells[at].clear();
            }
            return firstRows[items[row]] == row;
        });
    }

    Source& m_source;
    Table& m_table;
    const ReadOptions& m_options;
    const ToolLayout& m_layout;
    std::vector<std::size_t> m_people;
    std::vector<Survey> m_columns;
    std::vector<std::size_t> m_questions;                     ///< The columns that hold answers.
    std::optional<std::size_t> m_answer;                      ///< The one of them that has the labels.
    std::vector<std::pair<std::size_t, std::string>> m_ticks; ///< With their classes.
    std::optional<std::size_t> m_annotator;
    std::optional<std::size_t> m_status;
    std::optional<std::size_t> m_question;
    QRegularExpression m_spoiled;
    ClassNames m_asked; ///< With yes or no.
};

} // namespace

void readToolTable(Source& source, const ReadOptions& options)
{
    if (!source.header || source.table.rowCount() == 0)
        return;
    const auto hasColumn = [&](std::string_view sign) {
        return !columnsLike(source.table, wholeName(sign)).empty();
    };
    for (const ToolLayout& layout : toolLayouts()) {
        if (wholeName(layout.file).match(QFileInfo(source.path).fileName()).hasMatch() &&
            std::ranges::all_of(layout.signs, hasColumn))
            ToolTableReader(source, options, layout).read();
    }
}

} // namespace plateau
