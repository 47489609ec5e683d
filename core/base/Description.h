#pragma once

#include "core/base/Error.h"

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

/// @throws Error if there is no property of that name and type.
template <typename Value>
[[nodiscard]] const Value& propertyOf(const Description& description, std::string_view name)
{
    for (const Property& property : description) {
        if (const Value* value = std::get_if<Value>(&property.value); value && property.name == name)
            return *value;
    }
    throw Error("The description of a model lacks \"{}\".", name);
}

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

/// The inverse of rowLists(). @throws Error if the lists differ in length.
template <typename Rows>
[[nodiscard]] Rows rowsOfLists(const std::vector<Property::Numbers>& lists)
{
    Rows rows(lists.size(), lists.empty() ? 0 : lists.front().size());
    auto* value = rows.data();
    for (const Property::Numbers& list : lists) {
        if (list.size() != lists.front().size())
            throw Error("The description of a model has rows of different lengths.");
        for (const double number : list)
            *value++ = typename Rows::Scalar(number);
    }
    return rows;
}

} // namespace plateau
