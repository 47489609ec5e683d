#include "core/data/GivenLabels.h"

#include "core/data/Cells.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace plateau {

std::string classKey(std::string_view name)
{
    name = labelKey(trimmed(name));
    if (name.find_first_not_of("0123456789+-.,") == std::string_view::npos)
        return std::string(name);
    auto text = icu::UnicodeString::fromUTF8({name.data(), std::int32_t(name.size())}).foldCase();
    UErrorCode status = U_ZERO_ERROR;
    if (const icu::Normalizer2* composer = icu::Normalizer2::getNFKCInstance(status))
        text = composer->normalize(text, status);
    if (text.endsWith(icu::UnicodeString(u'.')) && u_isalpha(text.char32At(text.length() - 2)))
        text.truncate(text.length() - 1);
    std::string key;
    text.toUTF8String(key);
    return key;
}

std::string_view statedLabelKind(const Table& table)
{
    for (std::size_t at = table.rowCount() > 0 ? table.columns.size() : 0; at-- > 0;) {
        const bool isNamed = table.columns[at].name.starts_with(labelKindColumnName);
        if (const std::string_view kind = isNamed ? table.cell(0, at) : "";
            kind == kindClass || kind == kindNumber)
            return kind;
    }
    return {};
}

GivenLabels givenLabels(const Table& table)
{
    GivenLabels given;
    given.rows.assign(table.rowCount(), -1);
    given.unlabeled = table.rowCount();
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    if (columns.empty())
        return given;

    // Cells mostly repeat, so each different one is tidied only once.
    const DistinctCells cells = distinctCells(table, columns.front());
    std::unordered_map<std::string_view, int> firstSeen;
    std::vector<int> spellingOfCell(cells.values.size(), -1);
    std::vector<std::string_view> spellings;
    std::vector<std::size_t> uses;
    for (std::size_t cell = 0; cell < cells.values.size(); ++cell) {
        const std::string_view name = trimmed(cells.values[cell]);
        if (name.empty())
            continue;
        const auto [entry, isNew] = firstSeen.try_emplace(labelKey(name), int(firstSeen.size()));
        spellingOfCell[cell] = entry->second;
        if (isNew) {
            spellings.push_back(name);
            uses.push_back(0);
        } else if (name.size() < spellings[entry->second].size()) {
            spellings[entry->second] = name;
        }
        uses[entry->second] += cells.counts[cell];
    }

    // Where the classes are an alphabet in both its cases, as for handwriting, the case is meant.
    const bool isCaseMeant =
        statedLabelKind(table) == kindClass || std::ranges::count_if(spellings, [](std::string_view name) {
                                                   return name.size() == 1 && u_isalpha(name.front());
                                               }) > 26;
    std::unordered_map<std::string, int> commonest;
    std::vector<const int*> spellingOfClass;
    spellingOfClass.reserve(spellings.size());
    for (int seen = 0; seen < std::ssize(spellings); ++seen) {
        const std::string key = isCaseMeant ? std::string(spellings[seen]) : classKey(spellings[seen]);
        int& best = commonest.try_emplace(key, seen).first->second;
        best = uses[seen] > uses[best] ? seen : best;
        spellingOfClass.push_back(&best);
    }

    std::vector<std::tuple<bool, double, std::string_view, int>> order;
    order.reserve(commonest.size());
    for (const auto& [key, seen] : commonest) {
        const std::string_view name = spellings[seen];
        const std::optional<double> number = parseNumber(name, table.columns[columns.front()].decimalComma);
        order.emplace_back(!number, number.value_or(0), name, seen);
    }
    std::ranges::sort(order);

    std::vector<int> positions(spellings.size());
    for (const auto& [isWord, number, name, seen] : order) {
        positions[seen] = int(given.classes.size());
        given.classes.emplace_back(name);
    }
    given.counts.resize(order.size());
    std::vector<int> classOfCell(cells.values.size(), -1);
    for (std::size_t cell = 0; cell < cells.values.size(); ++cell) {
        if (spellingOfCell[cell] < 0)
            continue;
        const int label = classOfCell[cell] = positions[*spellingOfClass[spellingOfCell[cell]]];
        given.counts[label] += cells.counts[cell];
        given.unlabeled -= cells.counts[cell];
        if (const std::string_view name = trimmed(cells.values[cell]);
            labelKey(name) != labelKey(given.classes[label]))
            given.otherSpellings.emplace(name, label);
    }
    std::ranges::transform(cells.rows, given.rows.begin(), [&](int cell) { return classOfCell[cell]; });
    return given;
}

} // namespace plateau
