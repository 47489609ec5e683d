#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace plateau {

/// How a labeling or survey tool lays out its table. Members that name columns are regular expressions, each
/// for a whole name in any case; `_` matches a space too, and an empty one nothing. JSON is matched by its
/// columns, such as `a.b`.
struct ToolLayout
{
    /// Empty for a layout that people make themselves. Its names are common ones, so it counts only if
    /// several people did answer the same items.
    std::string_view tool;
    std::vector<std::string_view> signs; ///< The table is the tool's if it has a column for each.
    std::string_view file = ".*";        ///< And if the file has such a name.
    std::string_view own = {};           ///< What the tool adds to the data. It is never learned from.
    /// Rows that agree in these are one item; without any, each row is. With ".+", it is all the data.
    std::string_view item = {};
    /// Who answered. In this, the next and `beside`, `%` stands for the name of the column of answers.
    std::string_view annotator = {};
    std::string_view status = {};  ///< A column that tells which answers count.
    std::string_view spoiled = {}; ///< The values of `status` for those that do not.
    std::string_view answers = {}; ///< The answers to each question. Those of one become the labels.
    /// Filled in the rows that have answers. Needed where the names do not tell answers from data.
    std::string_view answered = {};
    std::string_view question = {}; ///< The class to which an answer says yes or no.
    std::string_view ticks = {};    ///< Columns of yes or no for one class each, which the first group names.
    std::string_view beside = {};   ///< Of `answers`, only those count for which there is such a column.
    std::string_view people = {};   ///< Columns that each hold the answers of the person whom they name.
};

/// A table may fit several, as when Plateau has exported what came from another tool. The first gives the
/// labels.
[[nodiscard]] std::span<const ToolLayout> toolLayouts();

} // namespace plateau
