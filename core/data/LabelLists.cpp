#include "core/data/LabelLists.h"

#include "core/data/Cells.h"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <map>

namespace plateau {
namespace {

constexpr std::string_view studioChoices = R"({"choices")";

/// Takes a name in quotation marks off the front of `rest`.
std::string takeQuoted(std::string_view& rest)
{
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest.front())
        end += rest[end] == '\\' ? 2 : 1;
    const std::string_view inner = rest.substr(1, end - 1);
    rest.remove_prefix(std::min(rest.size(), end + 1));
    std::string name;
    return icu::UnicodeString::fromUTF8({inner.data(), std::int32_t(inner.size())})
        .unescape()
        .toUTF8String(name);
}

std::vector<std::string> namesInList(std::string_view rest)
{
    std::vector<std::string> names;
    rest.remove_prefix(rest.find_first_of("[(") + 1);
    while (!(rest = trimmed(rest)).empty() && rest.front() != ']' && rest.front() != ')') {
        if (rest.front() == ',') {
            rest.remove_prefix(1);
        } else if (rest.front() == '"' || rest.front() == '\'') {
            names.push_back(takeQuoted(rest));
        } else {
            const std::size_t end = std::min(rest.find_first_of(",])"), rest.size());
            names.emplace_back(trimmed(rest.substr(0, end)));
            rest.remove_prefix(end);
        }
    }
    return names;
}

char guessLabelSeparator(const std::vector<std::string>& cells)
{
    char best = 0;
    std::size_t most = 0;
    for (const char separator : std::string_view(";|#,")) {
        std::map<std::string, std::size_t> uses;
        std::size_t parted = 0;
        for (const std::string& cell : cells) {
            const std::vector<std::string> names =
                isLabelList(cell) ? std::vector<std::string>() : splitLabels(cell, separator);
            parted += names.size() > 1 ? 1 : 0;
            for (const std::string& name : names)
                ++uses[name];
        }
        // Commas are common within names, so they must part a name that is used again.
        const bool recurs = std::ranges::any_of(uses, [](const auto& entry) { return entry.second > 1; });
        if (parted > most && (separator != ',' || (recurs && best == 0))) {
            most = parted;
            best = separator;
        }
    }
    return best;
}

} // namespace

bool isLabelList(std::string_view cell)
{
    return (cell.starts_with('[') && cell.ends_with(']')) ||
           (cell.starts_with("('") && cell.ends_with(')')) ||
           (cell.starts_with(studioChoices) && cell.find('[') != std::string_view::npos);
}

std::vector<std::string> splitLabels(std::string_view cell, char separator)
{
    std::vector<std::string> names;
    if (cell = trimmed(cell); isLabelList(cell)) {
        names = namesInList(cell);
        cell = {};
    }
    // UTF-8 never has the table's separator.
    while (!cell.empty())
        names.emplace_back(trimmed(takeUntil(cell, separator == 0 ? Table::separator : separator)));
    std::erase_if(names, [](const std::string& name) { return trimmed(name).empty(); });
    return names;
}

std::string labelList(std::span<const std::string> names)
{
    std::string list;
    for (const std::string& name : names) {
        list += list.empty() ? "\"" : ",\"";
        for (const char letter : name) {
            if (static_cast<unsigned char>(letter) < ' ')
                list += fmt::format("\\u{:04x}", int(letter));
            else
                list.append(letter == '"' || letter == '\\' ? 1 : 0, '\\').push_back(letter);
        }
        list += '"';
    }
    return '[' + list + ']';
}

std::string joinLabels(std::span<const std::string> names)
{
    std::string joined;
    for (const std::string& name : names)
        joined += (joined.empty() ? "" : ";") + name;
    return std::ranges::equal(splitLabels(joined, ';'), names) ? joined : labelList(names);
}

GivenLabels givenSets(const Table& table)
{
    GivenLabels given = givenLabels(table);
    if (given.classes.empty())
        return given;
    const char chosen = table.columns[columnsWith(table.columns, Role::Label).front()].labelSeparator;
    const char separator = chosen != 0 ? chosen : guessLabelSeparator(given.classes);
    // One row for each name in each different cell, so that names are matched and sorted as single labels
    // are.
    Table names;
    names.columns = {{"label", Role::Label}, {std::string(labelKindColumnName)}};
    const std::string_view kind = statedLabelKind(table);
    std::vector<std::size_t> cellOfName;
    for (std::size_t cell = 0; cell < given.classes.size(); ++cell) {
        for (const std::string& name : splitLabels(given.classes[cell], separator)) {
            names.append(std::array<std::string_view, 2>{name, kind});
            cellOfName.push_back(cell);
        }
    }
    const GivenLabels single = givenLabels(names);
    given.sets.resize(given.classes.size());
    std::vector<std::size_t> counts(single.classes.size());
    for (std::size_t at = 0; at < cellOfName.size(); ++at) {
        std::vector<int>& set = given.sets[cellOfName[at]];
        if (!std::ranges::binary_search(set, single.rows[at])) {
            set.insert(std::ranges::upper_bound(set, single.rows[at]), single.rows[at]);
            counts[single.rows[at]] += given.counts[cellOfName[at]];
        }
    }
    given.classes = single.classes;
    given.counts = std::move(counts);
    return given;
}

} // namespace plateau
