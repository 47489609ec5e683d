#include "core/analysis/CrossValidation.h"

#include "core/base/Parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace plateau {

DenseRows crossValidatedOutputs(const FitRequest& request, const Fitter& fit, std::size_t folds)
{
    const Examples& examples = request.examples;
    std::vector<std::size_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    // Equal labels are dealt out in turn, so that every fold has its share of each.
    const std::size_t width = examples.members.empty() ? 0 : examples.classCount;
    const auto membersOf = [&](std::size_t example) {
        return std::span(examples.members).subspan(example * width, width);
    };
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
        if (examples.targets[a] != examples.targets[b])
            return examples.targets[a] < examples.targets[b];
        return std::ranges::lexicographical_compare(membersOf(a), membersOf(b));
    });

    std::vector<DenseRows> parts(std::min(folds, examples.size()));
    const auto fitFold = [&](std::size_t fold) {
        Examples kept{.classCount = examples.classCount};
        std::vector<ItemId> heldOut;
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (at % parts.size() == fold)
                heldOut.push_back(examples.items[order[at]]);
            else
                kept.add(examples, order[at]);
        }
        const auto model = fit(request.with(kept));
        parts[fold] = model->outputs(request.data.subset(heldOut), 0, Eigen::Index(heldOut.size()));
    };
    // Very large models take turns. Each keeps the cores busy by itself, and needs much memory.
    constexpr std::size_t manyOutputs = 2'000'000;
    const bool areLarge = examples.size() * examples.classCount > manyOutputs;
    parallelChunks(parts.size(), areLarge ? folds : 1, [&](std::size_t first, std::size_t end) {
        for (std::size_t fold = first; fold < end; ++fold)
            fitFold(fold);
    });

    DenseRows outputs(examples.size(), parts.empty() ? 0 : parts.front().cols());
    for (std::size_t at = 0; at < order.size(); ++at)
        outputs.row(Eigen::Index(order[at])) = parts[at % parts.size()].row(Eigen::Index(at / parts.size()));
    return outputs;
}

DenseRows heldOutOutputsOf(const Model& whole, FitRequest request, const Fitter& fit, std::size_t folds)
{
    if (const DenseRows* known = whole.heldOutOutputs();
        known && known->rows() == std::ssize(request.examples.items))
        return *known;
    const WarmStart start = whole.warmStart();
    request.warmStart = &start;
    return crossValidatedOutputs(request, fit, folds);
}

double skillOf(const DenseRows& outputs, const Examples& examples)
{
    Matrix centred = outputs.cast<double>();
    centred.rowwise() -= Eigen::RowVectorXd(centred.colwise().mean());
    const std::vector<std::size_t> perClass = examples.perClass();
    Eigen::RowVectorXd shares(perClass.size());
    for (Eigen::Index index = 0; index < shares.size(); ++index)
        shares[index] = double(perClass[index]) / double(examples.size());

    // The sum of each example's output for its own class, against that sum under shuffled labels.
    double sum = 0;
    double variance = 0;
    Eigen::RowVectorXd byClass = Eigen::RowVectorXd::Zero(shares.size());
    for (Eigen::Index row = 0; row < centred.rows(); ++row) {
        byClass.tail(centred.cols()) = centred.row(row);
        const double mean = byClass.dot(shares);
        sum += byClass[Eigen::Index(examples.targets[row])] - mean;
        variance += byClass.cwiseAbs2().dot(shares) - mean * mean;
    }
    return variance > 1e-12 ? sum / std::sqrt(variance) : 0;
}

} // namespace plateau
