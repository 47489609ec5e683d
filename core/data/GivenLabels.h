#pragma once

#include "core/data/Table.h"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

/// The label column of a table, read as classes. Cells with one classKey() are one class, under its commonest
/// spelling, and only an empty cell is unlabeled.
struct GivenLabels
{
    std::vector<std::string> classes; ///< Numbers by value, then other names by their bytes.
    std::vector<std::size_t> counts;  ///< For each class.
    std::vector<int> rows;            ///< For each row: a position in `classes`, or -1.
    std::size_t unlabeled = 0;
    /// Only from givenSets(): positions in `classes`, ascending. `rows` then points here.
    std::vector<std::vector<int>> sets = {};
    /// Cells that differ from the name of their class, such as "Spam" beside "spam", with its position.
    std::map<std::string, int> otherSpellings = {};
};

/// What the spellings of one class share. Case, Unicode form, a final full stop and white space around the
/// name do not count, and 1.0 is 1.
[[nodiscard]] std::string classKey(std::string_view name);

/// The one of `classes` that is called exactly `name`, or else the first with its classKey(), or else the
/// end.
template <typename Classes, typename NameOf = std::identity>
[[nodiscard]] auto findSpelling(Classes& classes, std::string_view name, NameOf nameOf = {})
{
    const auto exact = std::ranges::find(classes, name, nameOf);
    return exact != classes.end() ? exact : std::ranges::find(classes, classKey(name), [&](const auto& each) {
        return classKey(std::invoke(nameOf, each));
    });
}

/// The column that an export adds where its labels alone would mislead: whole numbers that are measurements,
/// a class such as "TODO", or the class "a" beside "A". It holds one of the two words below.
inline constexpr std::string_view labelKindColumnName = "label_kind";
inline constexpr std::string_view kindClass = "class";
inline constexpr std::string_view kindNumber = "number";

/// That word; empty if the table has no such column. Classes that are stated are exactly as they are spelled.
[[nodiscard]] std::string_view statedLabelKind(const Table& table);

/// With no label column, every row is unlabeled.
[[nodiscard]] GivenLabels givenLabels(const Table& table);

} // namespace plateau
