#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace plateau {

struct TermHash
{
    using is_transparent = void;

    std::size_t operator()(std::string_view term) const { return std::hash<std::string_view>()(term); }
};

using TermCounts = std::unordered_map<std::string, std::int32_t, TermHash, std::equal_to<>>;

/// The words or categories that have a feature, in the order of their bytes.
class Vocabulary
{
public:
    Vocabulary() = default;

    /// Keeps the `limit` most frequent of the terms that were counted at least `minCount` times.
    Vocabulary(const TermCounts& counts, std::int32_t minCount, std::size_t limit);
    /// Takes the terms() of another.
    explicit Vocabulary(std::vector<std::string> terms);

    [[nodiscard]] const std::vector<std::string>& terms() const { return m_terms; }
    [[nodiscard]] std::optional<std::int32_t> find(std::string_view term) const;

private:
    /// A place in an open hash table. A term that is absent costs one read of memory, and std::unordered_map
    /// several.
    struct Slot
    {
        std::uint32_t hash = 0;
        std::int32_t position = -1;
    };

    /// The term's slot, or the free one where it would go.
    [[nodiscard]] std::size_t slotOf(std::string_view term, std::uint32_t hash) const;

    std::vector<std::string> m_terms;
    std::vector<Slot> m_slots = {Slot()}; ///< A power of two of them, at most half in use.
};

} // namespace plateau
