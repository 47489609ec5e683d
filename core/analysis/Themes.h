#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/data/Table.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace plateau {

class FeatureMap;

inline constexpr std::size_t usualThemeCount = 10;
inline constexpr std::size_t mostThemes = 100;

/// A group of similar items.
struct Theme
{
    /// What sets it apart, most telling first: words, or in a table without texts, values. Pictures have
    /// none.
    std::vector<std::string> words;
    /// All of them, most typical first. Duplicates of an item that is listed come last.
    std::vector<ItemId> items;
};

/// The items to group.
struct ThemeSource
{
    const Dataset& features;
    const FeatureMap* map = nullptr;   ///< What made them, if that is known.
    std::span<const ItemId> originals; ///< As Items::originals, but -1 for an item to leave out.
    std::span<const Column> columns;
    std::function<std::string(ItemId)> packedCells;
};

/// For each of `items`, how far its row of `all` points along `toward`, which is a weighted sum of such rows.
/// It goes mostly by the topics that themes are made of.
/// @throws Cancelled.
[[nodiscard]] Eigen::VectorXf topicLikeness(const Dataset& all, const FeatureMap* map,
                                            const Eigen::VectorXf& toward, std::span<const ItemId> items,
                                            const Progress& progress);

/// Up to `count` themes, largest first, which between them hold every item. The same data gives the same
/// themes.
///
/// Wide features are first reduced by Smoothing, in which topics are tight. Spherical k-means then runs on a
/// sample from several starts, and every item joins the nearest centre of the best run.
/// @throws Error if `count` is out of range; Cancelled.
[[nodiscard]] std::vector<Theme> findThemes(const ThemeSource& source, std::size_t count,
                                            const Progress& progress = {});

} // namespace plateau
