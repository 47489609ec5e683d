#include "core/features/TextEncoder.h"

#include "core/base/Parallel.h"
#include "core/features/Words.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace plateau {

void forEachTerm(std::string_view text, TextEncoder::Reading reading,
                 const std::function<void(std::string_view)>& visit)
{
    constexpr std::size_t stemLength = 6;
    std::vector<std::string> words = splitWords(text);
    for (std::size_t at = 0; reading == TextEncoder::Reading::Stems && at < words.size(); ++at) {
        if (std::ranges::none_of(words[at], [](char c) { return (c & 0x80) != 0; }))
            words[at].resize(std::min(words[at].size(), stemLength));
    }
    std::string term;
    for (std::size_t at = 0; at < words.size(); ++at) {
        visit(words[at]);
        if (const auto digits = std::ranges::count_if(words[at], [](char c) { return c >= '0' && c <= '9'; }))
            visit("#" + std::to_string(digits));
        if (at > 0)
            visit(term.assign(words[at - 1]).append(1, ' ').append(words[at]));
    }
}

TextEncoder::TextEncoder(const Table& table, const Progress& progress, Reading reading)
    : m_columns(columnsWith(table.columns, Role::Text))
    , m_reading(reading)
{
    const std::vector<std::size_t> rows = spreadRows(table.rowCount(), 50'000);
    TermCounts counts;
    std::mutex countsMutex;
    std::size_t done = 0;
    parallelChunks(rows.size(), 1024, [&](std::size_t first, std::size_t end) {
        struct Seen
        {
            std::int32_t rows = 0;
            std::size_t lastRow = SIZE_MAX;
        };
        std::unordered_map<std::string, Seen, TermHash, std::equal_to<>> seen;
        for (std::size_t at = first; at < end; ++at) {
            for (const std::size_t column : m_columns) {
                forEachTerm(table.cell(rows[at], column), m_reading, [&](std::string_view term) {
                    auto entry = seen.find(term);
                    if (entry == seen.end())
                        entry = seen.emplace(term, Seen()).first;
                    entry->second.rows += std::exchange(entry->second.lastRow, at) != at;
                });
            }
        }
        const std::scoped_lock lock(countsMutex);
        for (const auto& [term, entry] : seen)
            counts[term] += entry.rows;
        progress.step("Collecting words", done += end - first, rows.size());
    });

    // A term of one row teaches nothing about the others, but a tiny file may have no other terms.
    m_vocabulary = Vocabulary(counts, rows.size() < 100 ? 1 : 2, 200'000);
    for (const std::string& term : m_vocabulary.terms()) {
        const double idf = 1 + std::log(double(1 + rows.size()) / (1 + counts.at(term)));
        m_idf.push_back(
            float(term.find(' ') == std::string::npos || m_reading == Reading::Stems ? idf : idf / 2));
    }
}

void TextEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    std::vector<std::int32_t> indices;
    for (const std::size_t column : m_columns) {
        const bool isTitle =
            m_reading == Reading::Stems && m_columns.size() > 1 && column == m_columns.front();
        forEachTerm(input.cells[column], m_reading, [&](std::string_view term) {
            if (const auto index = m_vocabulary.find(term))
                indices.insert(indices.end(), isTitle ? 2 : 1, *index);
        });
    }
    std::ranges::sort(indices);

    const std::size_t start = features.size();
    double squares = 0;
    for (auto run = indices.begin(); run != indices.end();) {
        const auto end = std::upper_bound(run, indices.end(), *run);
        const float value = (1 + std::log(float(end - run))) * m_idf[std::size_t(*run)];
        features.push_back({*run, value});
        squares += value * value;
        run = end;
    }
    for (Feature& feature : std::span(features).subspan(start))
        feature.value /= float(std::sqrt(squares));
}

Description TextEncoder::describe(std::span<const Column> columns) const
{
    std::vector<std::string> names;
    names.reserve(m_columns.size());
    for (const std::size_t column : m_columns)
        names.push_back(columns[column].name);
    return {
        {"kind", "text"}, {"columns", names}, {"terms", m_vocabulary.terms()}, {"idf", numberList(m_idf)}};
}

TextEncoder::TextEncoder(const Description& state, std::span<const Column> columns)
    : m_vocabulary(propertyOf<std::vector<std::string>>(state, "terms"))
{
    for (const std::string& name : propertyOf<std::vector<std::string>>(state, "columns"))
        m_columns.push_back(describedColumn(columns, name));
    for (const double idf : propertyOf<Property::Numbers>(state, "idf"))
        m_idf.push_back(float(idf));
    m_idf.resize(m_vocabulary.terms().size());
}

} // namespace plateau
