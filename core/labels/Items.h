#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace plateau {

/// The part of a project that one annotator is asked about.
struct Share
{
    std::size_t part = 0; ///< From 0.
    std::size_t parts = 1;
    std::vector<ItemId> common; ///< Originals that every part is asked, in order, to measure agreement.

    /// Whether an original falls to this part, leaving `common` aside. Each falls to exactly one.
    [[nodiscard]] bool holds(ItemId original) const;
};

/// What is fixed about a project's items, until data is added.
struct Items
{
    /// For each item, the one that stands for it and its duplicates: the first, or the fullest reference.
    std::vector<ItemId> originals;
    /// The originals set aside to measure accuracy, in the random order in which they are asked.
    std::vector<ItemId> reserve;

    /// The first item of each batch of data that was added after the import, ascending.
    std::vector<ItemId> additions = {};
    Share share = {};

    [[nodiscard]] std::size_t count() const { return originals.size(); }
    [[nodiscard]] bool wasAdded(ItemId item) const { return !additions.empty() && item >= additions.front(); }
};

/// The columns that say which item a row is: all but the label, and what an export has noted about the label.
/// Those that the model ignores count too, as an id or a URL may be all that tells two items apart.
[[nodiscard]] std::vector<std::size_t> identifyingColumns(std::span<const Column> columns);

/// Two rows are duplicates if they are equal in all those columns, and in their embeddings; or if they are
/// records of the same work (see joinSameWorks()).
[[nodiscard]] std::vector<ItemId> findOriginals(const Table& table);

/// Earlier releases also joined rows that differ in an ignored column. This parts those of a saved project,
/// so that none keeps a label that was given to another item. `cellsOf` gives an item's packed row.
void partUnlikeItems(Items& items, std::vector<Column> columns,
                     const std::function<std::string(ItemId)>& cellsOf);

/// The items that are their own originals, ascending.
[[nodiscard]] std::vector<ItemId> distinctItems(std::span<const ItemId> originals);

/// A random tenth of `candidates`, at most 1,000.
[[nodiscard]] std::vector<ItemId> drawReserve(std::vector<ItemId> candidates, std::uint64_t seed);

/// Turns `reserve`, a random sample of `population` items, into one of those and `candidates` together. Every
/// beginning of the result is a uniform sample too. The old items keep their order; the last may drop out.
[[nodiscard]] std::vector<ItemId> extendReserve(std::span<const ItemId> reserve, std::size_t population,
                                                std::vector<ItemId> candidates, std::uint64_t seed);

} // namespace plateau
