#include "core/features/Vocabulary.h"

#include <algorithm>

namespace plateau {

Vocabulary::Vocabulary(const TermCounts& counts, std::int32_t minCount, std::size_t limit)
{
    std::vector<std::pair<std::int32_t, std::string_view>> kept;
    for (const auto& [term, count] : counts) {
        if (count >= minCount)
            kept.emplace_back(-count, term);
    }
    if (kept.size() > limit) {
        std::nth_element(kept.begin(), kept.begin() + std::ptrdiff_t(limit), kept.end());
        kept.resize(limit);
    }
    for (const auto& entry : kept)
        m_terms.emplace_back(entry.second);
    std::ranges::sort(m_terms);
    m_positions.reserve(m_terms.size());
    for (const std::string& term : m_terms)
        m_positions.emplace(term, std::int32_t(m_positions.size()));
}

std::optional<std::int32_t> Vocabulary::find(std::string_view term) const
{
    const auto found = m_positions.find(term);
    return found == m_positions.end() ? std::nullopt : std::optional(found->second);
}

} // namespace plateau
