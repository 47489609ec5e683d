#include "core/stream/StreamFeatures.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/features/Words.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// Squares of sums of larger numbers would overflow.
constexpr double largestNumber = 1e100;

std::optional<double> streamNumber(std::string_view cell, bool decimalComma)
{
    const std::optional<double> parsed = parseNumber(cell, decimalComma);
    return parsed && std::abs(*parsed) < largestNumber ? parsed : std::nullopt;
}

} // namespace

StreamFeatures::StreamFeatures(std::span<const Column> columns, std::size_t buckets, bool isScaled)
    : m_isScaled(isScaled)
    , m_texts(columnsWith(columns, Role::Text))
    , m_categories(columnsWith(columns, Role::Categorical))
    , m_vectors(columnsWith(columns, Role::Vector))
{
    for (const std::size_t column : columnsWith(columns, Role::Numeric))
        m_numbers.push_back({column, columns[column].decimalComma});
    if (m_texts.size() + m_categories.size() + m_vectors.size() > 0)
        m_slots.resize(buckets);
    if (dimension() == 0)
        throw Error("A stream learns from numbers, categories and text, and no column has such a role. "
                    "Give one that role; for pictures, make an ordinary project.");
}

void StreamFeatures::encode(std::span<const std::string_view> cells, bool isNew, std::vector<StreamEntry>& x)
{
    const auto cellAt = [&](std::size_t column) {
        return column < cells.size() ? cells[column] : std::string_view();
    };
    x.resize(m_numbers.size());
    for (std::uint32_t index = 0; index < m_numbers.size(); ++index)
        x[index] = {index, standardised(m_numbers[index], cellAt(m_numbers[index].column), isNew)};
    if (m_slots.empty())
        return;

    for (const std::size_t column : m_texts) {
        for (const std::string& word : splitWords(cellAt(column)))
            putHashed(word, column, 1, x);
    }
    // The words that occur weigh as much together as all the other columns.
    const auto words = std::span(x).subspan(m_numbers.size());
    const double others = std::max(1.0, double(m_numbers.size() + m_categories.size()));
    const double weight = std::sqrt(others / std::max(1.0, double(words.size())));
    for (StreamEntry& word : words)
        word.value = weight;

    for (const std::size_t column : m_categories)
        putHashed(trimmed(cellAt(column)), column, 1, x);
    for (const std::size_t column : m_vectors)
        putVector(cellAt(column), x);
    for (const StreamEntry& entry : std::span(x).subspan(m_numbers.size()))
        m_slots[entry.index - m_numbers.size()] = 0;
}

double StreamFeatures::standardised(Number& number, std::string_view cell, bool isNew)
{
    const std::optional<double> value = streamNumber(cell, number.decimalComma);
    if (!value) {
        m_unreadCells += isNew && !isMissing(cell) ? 1 : 0;
        return m_isScaled ? number.mean : 0;
    }
    if (isNew) {
        const double before = *value - number.mean;
        number.mean += before / ++number.count;
        number.squares += before * (*value - number.mean);
    }
    if (m_isScaled)
        return *value;
    if (number.squares < 1 / (largestNumber * largestNumber))
        return 0;
    return std::clamp((*value - number.mean) * std::sqrt(number.count / number.squares), -5.0, 5.0);
}

void StreamFeatures::put(std::size_t bucket, double value, std::vector<StreamEntry>& x)
{
    std::uint32_t& slot = m_slots[bucket];
    if (slot == 0) {
        x.push_back({std::uint32_t(m_numbers.size() + bucket), 0});
        slot = std::uint32_t(x.size());
    }
    x[slot - 1].value += value;
}

void StreamFeatures::putHashed(std::string_view word, std::size_t column, double value,
                               std::vector<StreamEntry>& x)
{
    // FNV's low bits depend only on the low bits of the bytes.
    const std::uint64_t hash = (hashBytes(word, column) * 0x9e3779b97f4a7c15) >> 32;
    put(std::size_t((hash * m_slots.size()) >> 32), value, x);
}

void StreamFeatures::putVector(std::string_view cell, std::vector<StreamEntry>& x)
{
    while (!cell.empty()) {
        std::string_view pair = takeUntil(cell, ' ');
        const std::optional<std::size_t> index = exactNumber<std::size_t>(takeUntil(pair, ':'));
        if (const std::optional<double> value = streamNumber(pair, false); index && value)
            put(*index % m_slots.size(), *value, x);
    }
}

void StreamFeatures::transfer(StateArchive& archive)
{
    for (Number& number : m_numbers)
        archive(number.count, number.mean, number.squares);
    archive(m_unreadCells);
}

} // namespace plateau
