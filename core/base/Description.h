#pragma once

#include <string>
#include <variant>
#include <vector>

namespace plateau {

struct Property;

/// What a model or an encoder says about itself, as named plain values. An export writes it as a JSON object.
/// It nests, so a model that is made of others lists their descriptions.
using Description = std::vector<Property>;

struct Property
{
    using Numbers = std::vector<double>;

    std::string name;
    std::variant<double, std::string, Numbers, std::vector<std::string>, std::vector<Numbers>, Description,
                 std::vector<Description>>
        value;
};

/// The values of a list, or of one row or column of a matrix.
template <typename Values>
[[nodiscard]] Property::Numbers numberList(const Values& values)
{
    return Property::Numbers(values.begin(), values.end());
}

/// One list for each row of a matrix.
template <typename Rows>
[[nodiscard]] std::vector<Property::Numbers> rowLists(const Rows& rows)
{
    std::vector<Property::Numbers> lists(std::size_t(rows.rows()));
    for (std::size_t row = 0; row < lists.size(); ++row)
        lists[row] = numberList(rows.row(std::ptrdiff_t(row)));
    return lists;
}

} // namespace plateau
