#pragma once

#include "app/cli/Terminal.h"
#include "core/base/Error.h"

#include <QString>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace plateau::cli {

/// The program was called wrongly, which gives exit status 2.
class UsageError : public Error
{
public:
    using Error::Error;
};

struct Option
{
    std::string name;  ///< As it is typed: "--rows" or "-n".
    std::string value; ///< What help calls its value; empty for a flag.
    std::string help;  ///< May have several lines.
};

/// Options that help shows under one heading.
struct OptionGroup
{
    std::string title;
    std::vector<Option> options;
};

/// One word of the command line. Its conversions throw a UsageError that names it.
struct Value
{
    std::string name; ///< "--rows" or "ITEM".
    std::string text;

    [[nodiscard]] QString path() const { return QString::fromStdString(text); }
    [[nodiscard]] std::uint64_t whole(std::uint64_t least = 0, std::uint64_t most = INT32_MAX) const;
    [[nodiscard]] double number() const;
    /// Nothing for "auto".
    [[nodiscard]] std::optional<double> numberOrAuto() const;
    /// @param expected completes "NAME must be …".
    [[noreturn]] void refuse(std::string_view expected) const;
};

/// The words after a command's name, sorted into options and operands.
///
/// Options may stand anywhere. A word with one leading dash that is no option, such as the class -1, is an
/// operand, and so is every word after `--`.
class Arguments
{
public:
    /// @throws UsageError for an unknown option or a missing value.
    Arguments(const QStringList& words, const std::vector<OptionGroup>& groups);

    [[nodiscard]] const std::vector<std::string>& operands() const { return m_operands; }
    [[nodiscard]] QString path(std::size_t operand) const;

    [[nodiscard]] bool has(const std::string& option) const { return m_values.contains(option); }
    [[nodiscard]] bool json() const { return has("--json"); }
    [[nodiscard]] std::size_t optionCount() const { return m_values.size(); }
    /// The last value given.
    [[nodiscard]] std::optional<Value> value(const std::string& option) const;
    /// The same, or else `usual` as if it had been given.
    [[nodiscard]] Value valueOr(const std::string& option, const std::string& usual = {}) const
    {
        return value(option).value_or(Value{option, usual});
    }
    /// Every value given, in order. A flag that is set has one, which is empty.
    [[nodiscard]] std::vector<Value> values(const std::string& option) const;

private:
    std::vector<std::string> m_operands;
    std::map<std::string, std::vector<Value>> m_values;
};

/// Prints `json` with --json, and else the line.
void printResult(const Arguments& arguments, const QJsonValue& json, std::string_view line);
/// The same for a table with a heading. `ifEmpty` stands in place of one that has no other row.
void printResult(const Arguments& arguments, const QJsonValue& json, const TextRows& rows,
                 std::string_view ifEmpty);

/// An option together with what it does to a `Target`, so that a new option is one row of a table.
template <typename Target>
struct OptionRow
{
    Option option;
    void (*apply)(Target& target, const Value& value);
};

template <typename Target>
OptionGroup groupOf(std::string title, const std::vector<OptionRow<Target>>& rows)
{
    OptionGroup group{std::move(title), {}};
    for (const auto& row : rows)
        group.options.push_back(row.option);
    return group;
}

template <typename Target>
Target applyRows(const Arguments& arguments, const std::vector<OptionRow<Target>>& rows, Target target = {})
{
    for (const auto& row : rows) {
        for (const Value& value : arguments.values(row.option.name))
            row.apply(target, value);
    }
    return target;
}

/// Gives what `check` gives; if that throws an Error, the call was at fault.
template <typename Check>
auto asUsage(const Check& check)
{
    try {
        return check();
    } catch (const Error& error) {
        throw UsageError("{}", withFlag(error.what(), error.remedy));
    }
}

} // namespace plateau::cli
