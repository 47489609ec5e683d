#include "app/cli/Arguments.h"

#include "core/data/Cells.h"

#include <QCommandLineParser>

#include <charconv>

namespace plateau::cli {
namespace {

QString bareName(const Option& option)
{
    return QString::fromStdString(option.name.substr(option.name.find_first_not_of('-')));
}

/// Moves the operands behind a `--`, since QCommandLineParser takes any word with a dash for an option.
QStringList operandsLast(QStringList words, const std::map<QString, Option>& known)
{
    QStringList options;
    QStringList operands;
    while (!words.isEmpty()) {
        const QString word = words.takeFirst();
        if (word == "--")
            break;
        const auto option = known.find(word);
        if (option != known.end() && !option->second.value.empty()) {
            if (words.isEmpty())
                throw UsageError("{0} needs a value: {0} {1}.", option->second.name, option->second.value);
            options << word << words.takeFirst();
        } else if (word.startsWith("--") || known.contains(word.left(2))) {
            options << word;
        } else {
            operands << word;
        }
    }
    return options + QStringList{"--"} + operands + words;
}

} // namespace

std::uint64_t Value::whole(std::uint64_t least, std::uint64_t most) const
{
    std::uint64_t number = 0;
    const char* const last = text.data() + text.size();
    const auto [end, problem] = std::from_chars(text.data(), last, number);
    if (problem == std::errc::result_out_of_range || number > most)
        refuse(fmt::format("at most {}", most));
    if (problem != std::errc() || end != last || number < least)
        refuse(fmt::format("a whole number from {}", least));
    return number;
}

double Value::number() const
{
    bool valid = false;
    const double number = QString::fromStdString(text).toDouble(&valid);
    if (!valid)
        refuse("a number");
    return number;
}

std::optional<double> Value::numberOrAuto() const
{
    const std::optional<double> number = parseNumber(text);
    if (!number && text != "auto")
        refuse("a number or auto");
    return number;
}

void Value::refuse(std::string_view expected) const
{
    throw UsageError("{} must be {}, not \"{}\".", name, expected, text);
}

Arguments::Arguments(const QStringList& words, const std::vector<OptionGroup>& groups)
{
    QCommandLineParser parser;
    std::map<QString, Option> known;
    for (const OptionGroup& group : groups) {
        for (const Option& option : group.options) {
            known[QString::fromStdString(option.name)] = option;
            parser.addOption({bareName(option), {}, QString::fromStdString(option.value)});
        }
    }
    if (!parser.parse(QStringList{"plateau-cli"} + operandsLast(words, known)))
        throw UsageError("{}", parser.errorText().toStdString());

    for (const QString& operand : parser.positionalArguments())
        m_operands.push_back(operand.toStdString());
    for (const auto& [typed, option] : known) {
        if (!parser.isSet(bareName(option)))
            continue;
        for (const QString& text : option.value.empty() ? QStringList{""} : parser.values(bareName(option)))
            m_values[option.name].push_back({option.name, text.toStdString()});
    }
}

QString Arguments::path(std::size_t operand) const
{
    if (m_operands.at(operand).empty())
        throw UsageError("A file's name cannot be empty.");
    return QString::fromStdString(m_operands[operand]);
}

std::optional<Value> Arguments::value(const std::string& option) const
{
    return has(option) ? std::optional(m_values.at(option).back()) : std::nullopt;
}

std::vector<Value> Arguments::values(const std::string& option) const
{
    return has(option) ? m_values.at(option) : std::vector<Value>();
}

void printResult(const Arguments& arguments, const QJsonValue& json, std::string_view line)
{
    arguments.json() ? printJson(json) : printLine(line);
}

void printResult(const Arguments& arguments, const QJsonValue& json, const TextRows& rows,
                 std::string_view ifEmpty)
{
    arguments.json() || rows.size() < 2 ? printResult(arguments, json, ifEmpty) : printTable(rows);
}

} // namespace plateau::cli
