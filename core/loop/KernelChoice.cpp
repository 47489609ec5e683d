#include "core/loop/KernelChoice.h"

#include "core/models/linear/LogisticRegression.h"

namespace plateau {

std::optional<Kernel> kernelFor(const Settings& settings, const Dataset& data)
{
    if (!settings.hasKernel())
        return std::nullopt;
    return Kernel::suitedTo(data, settings.kernel == "rbf" ? Kernel::Kind::Rbf : Kernel::Kind::Polynomial,
                            settings.kernelWidth, int(settings.degree));
}

std::shared_ptr<const NystromMap> nystromFor(const Settings& settings, const Dataset& data)
{
    if (!settings.hasKernel() || settings.preimage)
        return nullptr;
    return std::make_shared<NystromMap>(data, *kernelFor(settings, data), settings.seed);
}

DenseRows heldOutLogOdds(const Dataset& rows, const Examples& examples, double cFactor, std::size_t folds,
                         const Progress& progress, std::span<const int> guessPositions)
{
    const double c = cFactor * LogisticRegression::defaultC(rows, examples.classCount);
    return crossValidatedOutputs({.data = rows,
                                  .examples = examples,
                                  .c = c,
                                  .progress = {.stop = progress.stop},
                                  .guessPositions = guessPositions},
                                 Fitter(LogisticRegression::fit), folds);
}

bool kernelWouldDoBetter(const FitRequest& request, const DenseRows& linear)
{
    const Dataset rows = request.data.subset(request.examples.items);
    const Dataset features =
        NystromMap(rows, Kernel::suitedTo(request.data, Kernel::Kind::Rbf), request.seed).apply(rows);
    Examples examples = request.examples;
    examples.items = itemsBetween(0, rows.rows());
    const DenseRows curved =
        heldOutLogOdds(features, examples, kernelCFactor, 4, request.progress, request.guessPositions);

    const std::vector<std::size_t> perClass = examples.perClass();
    const auto commonest = double(std::ranges::max_element(perClass) - perClass.begin());
    const auto chosen = [](const DenseRows& outputs, Eigen::Index row) {
        Eigen::Index best = 0;
        const float highest = outputs.row(row).maxCoeff(&best);
        return outputs.cols() == 1 ? double(highest > 0) : double(best);
    };
    // McNemar's test at two standard errors: a wrong suggestion costs no label, so the bar is not high.
    const auto beats = [&](const auto& rival) {
        double lead = 0;
        double differing = 0;
        for (Eigen::Index row = 0; row < rows.rows(); ++row) {
            const int difference =
                int(chosen(curved, row) == examples.targets[row]) - int(rival(row) == examples.targets[row]);
            lead += difference;
            differing += std::abs(difference);
        }
        return lead > 2 * std::sqrt(differing);
    };
    return beats([&](Eigen::Index row) { return chosen(linear, row); }) &&
           beats([&](Eigen::Index) { return commonest; });
}

} // namespace plateau
