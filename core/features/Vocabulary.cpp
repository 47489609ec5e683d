#include "core/features/Vocabulary.h"

#include <algorithm>
#include <bit>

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
    std::vector<std::string> terms;
    terms.reserve(kept.size());
    for (const auto& entry : kept)
        terms.emplace_back(entry.second);
    std::ranges::sort(terms);
    *this = Vocabulary(std::move(terms));
}

Vocabulary::Vocabulary(std::vector<std::string> terms)
    : m_terms(std::move(terms))
{
    m_slots.resize(std::bit_ceil(2 * m_terms.size() + 1));
    for (std::size_t position = 0; position < m_terms.size(); ++position) {
        const auto hash = std::uint32_t(TermHash()(m_terms[position]));
        m_slots[slotOf(m_terms[position], hash)] = {hash, std::int32_t(position)};
    }
}

std::size_t Vocabulary::slotOf(std::string_view term, std::uint32_t hash) const
{
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
        const Slot& slot = m_slots[at];
        if (slot.position < 0 || (slot.hash == hash && m_terms[std::size_t(slot.position)] == term))
            return at;
    }
}

std::optional<std::int32_t> Vocabulary::find(std::string_view term) const
{
    const std::int32_t position = m_slots[slotOf(term, std::uint32_t(TermHash()(term)))].position;
    return position < 0 ? std::nullopt : std::optional(position);
}

} // namespace plateau
