#include "core/loop/CrossFit.h"

#include "core/base/Parallel.h"
#include "core/models/Model.h"

#include <atomic>

namespace plateau {

DenseRows crossFittedGuesses(RoundRequest request, std::span<const ItemId> originals,
                             std::span<const ItemId> items, const Progress& progress)
{
    // Smaller probabilities add nothing to the precision, and most of them need then not be stored.
    constexpr float smallest = 0.02F;
    const auto foldOf = [&](ItemId item) {
        return Random(std::uint64_t(originals[item]), crossFitFolds).below(crossFitFolds);
    };
    const Examples all = std::exchange(request.examples, {});
    request.purpose = Purpose::Prediction;
    // What earlier rounds have learned is from the labels of every fold.
    request.history = {};
    request.warmStart = nullptr;
    request.previousModel = nullptr;
    request.outOfTurn.clear();
    request.pool.clear();

    DenseRows guesses(items.size(), std::max<std::size_t>(1, all.classCount));
    std::atomic<bool> isWhole = true;
    parallelFor(crossFitFolds, [&](std::size_t fold) {
        RoundRequest others = request;
        others.examples.classCount = all.classCount;
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (foldOf(all.items[at]) != fold)
                others.examples.add(all, at);
        }
        const std::shared_ptr<const Model> model = runRound(others, {.stop = progress.stop}).model;
        if (!model) {
            isWhole = false;
            return;
        }
        std::vector<ItemId> own = itemsBetween(0, std::ssize(items));
        std::erase_if(own, [&](ItemId at) { return foldOf(items[at]) != fold; });
        for (std::size_t first = 0; first < own.size(); first += Model::blockRows) {
            const auto places = std::span(own).subspan(first, std::min(Model::blockRows, own.size() - first));
            std::vector<ItemId> block(places.size());
            std::ranges::transform(places, block.begin(), [&](ItemId at) { return items[at]; });
            const Dataset rows = request.data.subset(block);
            DenseRows values = all.classCount > 0 ? model->probabilities(rows, 0, rows.rows())
                                                  : model->outputs(rows, 0, rows.rows());
            if (all.classCount > 0)
                values = (values.array() < smallest).select(0, values);
            for (Eigen::Index row = 0; row < values.rows(); ++row)
                guesses.row(places[row]) = values.row(row);
        }
    });
    return isWhole ? guesses : DenseRows();
}

} // namespace plateau
