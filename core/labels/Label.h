#pragma once

#include "core/base/Ids.h"

#include <algorithm>
#include <concepts>
#include <variant>
#include <vector>

namespace plateau {

/// Ascending, and without repeats.
using ClassSet = std::vector<ClassId>;

/// An answer for one item: a class, a number, or a set of classes. A set of exactly one class is that class.
class Label
{
public:
    /// The empty set: "none of these".
    Label() = default;

    template <std::integral Id>
    Label(Id id)
        : m_value(ClassId(id))
    {
    }

    [[nodiscard]] static Label ofNumber(double number)
    {
        Label label;
        label.m_value = number;
        return label;
    }

    /// The classes may come in any order, and with repeats.
    [[nodiscard]] static Label ofClasses(ClassSet classes)
    {
        std::ranges::sort(classes);
        classes.erase(std::ranges::unique(classes).begin(), classes.end());
        if (classes.size() == 1)
            return classes.front();
        Label label;
        label.m_value = std::move(classes);
        return label;
    }

    [[nodiscard]] bool isNumber() const { return std::holds_alternative<double>(m_value); }
    [[nodiscard]] bool isOneClass() const { return std::holds_alternative<ClassId>(m_value); }

    /// These two throw std::bad_variant_access for a label of another kind.
    [[nodiscard]] double number() const { return std::get<double>(m_value); }
    [[nodiscard]] ClassId classId() const { return std::get<ClassId>(m_value); }

    /// A number has none.
    [[nodiscard]] ClassSet classes() const
    {
        if (const auto* set = std::get_if<ClassSet>(&m_value))
            return *set;
        return isOneClass() ? ClassSet{classId()} : ClassSet();
    }

    [[nodiscard]] bool has(ClassId id) const
    {
        const auto* set = std::get_if<ClassSet>(&m_value);
        return set ? std::ranges::binary_search(*set, id) : isOneClass() && classId() == id;
    }

    auto operator<=>(const Label&) const = default;

private:
    std::variant<ClassSet, ClassId, double> m_value;
};

/// A model's answer for one item.
struct Prediction
{
    Label label;
    /// The probability of that class, or of exactly those classes. For a number, its standard deviation.
    double confidence = 0;
};

} // namespace plateau
