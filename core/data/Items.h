#pragma once

#include "core/data/Ids.h"
#include "core/data/Table.h"

#include <cstdint>
#include <span>
#include <vector>

namespace plateau {

/// What is fixed about a project's items at import.
struct Items
{
    /// For each item, the first item with the same content: itself, unless it is an exact duplicate.
    std::vector<ItemId> originals;
    /// The originals set aside to measure accuracy, in the random order in which they are asked.
    std::vector<ItemId> reserve;

    [[nodiscard]] std::size_t count() const { return originals.size(); }
};

/// Two rows are duplicates if they are equal in every column that the model sees, and in their embeddings.
[[nodiscard]] std::vector<ItemId> findOriginals(const Table& table);

/// A random tenth of `candidates`, at most 1,000.
[[nodiscard]] std::vector<ItemId> drawReserve(std::vector<ItemId> candidates, std::uint64_t seed);

} // namespace plateau
