#include "core/loop/FeatureSpace.h"

#include "core/features/FeatureMap.h"
#include "core/features/NystromMap.h"
#include "core/features/Smoothing.h"
#include "core/loop/KernelChoice.h"
#include "core/models/blend/Blend.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {

FeatureSpace::FeatureSpace(std::shared_ptr<const LoopFeatures> features, const Settings& settings,
                           const Progress& progress)
    : plain(std::move(features))
    , kernel(nystromFor(settings, plain->items))
    , learned(plain)
{
    if (kernel)
        learned = std::make_shared<LoopFeatures>(LoopFeatures{
            kernel->apply(plain->items, progress), kernel->apply(plain->checks, {.stop = progress.stop})});
}

bool smooths(const Settings& settings, const Dataset& data)
{
    const TaskTraits& task = traitsOf(settings.task);
    return task.hasClasses && (settings.model == task.model || settings.model == Settings().model) &&
           !settings.hasKernel() && !Blend::suits(data) && data.rows() >= Smoothing::fewestRows;
}

std::shared_ptr<const LoopFeatures> topicFeatures(const Table& items, const Progress& progress)
{
    auto map = std::make_shared<const FeatureMap>(items, PictureLoader(), progress, Scaling::Topics);
    return std::make_shared<const LoopFeatures>(
        LoopFeatures{.items = map->apply(items, {}, progress), .map = map});
}

std::vector<ItemId> itemsLike(const std::string& description, const FeatureMap& map,
                              const std::vector<Column>& columns, const Dataset& items)
{
    constexpr std::size_t mostItems = 1000;
    if (description.empty() || map.embeddingWidth() > 0 || columnsWith(columns, Role::Text).empty())
        return {};
    // What the sentence adds to an empty row is its words alone.
    Table rows;
    rows.columns = columns;
    std::vector<std::string_view> cells(columns.size());
    rows.append(std::span<const std::string_view>(cells));
    for (const std::size_t column : columnsWith(columns, Role::Text))
        cells[column] = description;
    rows.append(std::span<const std::string_view>(cells));
    const DenseRows dots = items.dots(map.apply(rows));
    const Eigen::VectorXf likeness = dots.col(1) - dots.col(0);
    std::vector<ItemId> alike = itemsBetween(0, likeness.size());
    std::erase_if(alike, [&](ItemId item) { return likeness[item] <= 1e-6; });
    std::ranges::stable_sort(alike, std::greater(), [&](ItemId item) { return likeness[item]; });
    alike.resize(std::min(alike.size(), mostItems));
    return alike;
}

} // namespace plateau
