#include "core/project/review/Mistakes.h"

#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/loop/Schedule.h"
#include "core/models/blend/Blend.h"
#include "core/models/sets/SetModel.h"
#include "core/project/file/FeatureCache.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace plateau {
namespace {

constexpr std::size_t mistakeFolds = 5;

/// What models that never saw an example make of it.
struct SecondOpinion
{
    Target suggested = 0;
    double against = 0; ///< How far the label is from that; 0 or less if it passes.
    double doubt = 0;
};

std::vector<SecondOpinion> classOpinions(const Dataset& rows, const Examples& examples, Settings settings,
                                         const Labels& labels, const Progress& progress)
{
    DenseRows outputs = heldOutLogOdds(rows, examples, 1, mistakeFolds, progress);
    // A linear model doubts right labels where the boundary bends, and a kernel model doubts those beside a
    // wrong one. Their mean does both less. Wide data such as text has no use for a kernel.
    if (modelOf(settings).isFlexible && Blend::suits(rows)) {
        const FitRequest request{.data = rows,
                                 .examples = examples,
                                 .c = cOf(settings, rows, examples.classCount),
                                 .progress = {.stop = progress.stop}};
        const std::shared_ptr<const Model> blend = Blend::fit(request);
        outputs = blend->heldOutOutputs() ? *blend->heldOutOutputs()
                                          : crossValidatedOutputs(request, Fitter(Blend::fit), mistakeFolds);
    } else if (settings.hasKernel() || (!rows.isSparse() && examples.size() >= 50 &&
                                        examples.size() * examples.classCount <= 30'000)) {
        progress.step("Checking labels", 1, 3);
        settings.preimage = false;
        if (!settings.hasKernel())
            settings.kernel = "rbf";
        const Dataset curved = nystromFor(settings, rows)->apply(rows, {.stop = progress.stop});
        outputs = (outputs + heldOutLogOdds(curved, examples, kernelCFactor, mistakeFolds, progress)) / 2;
    }

    std::vector<SecondOpinion> opinions;
    Eigen::RowVectorXf byClass = Eigen::RowVectorXf::Zero(Eigen::Index(examples.classCount));
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        byClass.tail(outputs.cols()) = outputs.row(row);
        Eigen::Index best = 0;
        const double lead = byClass.maxCoeff(&best) - byClass[Eigen::Index(examples.targets[row])];
        opinions.push_back({Target(labels.classes()[std::size_t(best)].id), lead, 1 / (1 + std::exp(-lead))});
    }
    return opinions;
}

/// A set is as doubtful as its most doubtful class.
std::vector<SecondOpinion> setOpinions(const Dataset& rows, const Examples& examples, const Labels& labels,
                                       const Progress& progress)
{
    const Settings plain = defaultSettings(setTask.task);
    const DenseRows raw = SetModel::heldOut(
        {.data = rows, .examples = examples, .c = cOf(plain, rows, 2), .progress = {.stop = progress.stop}},
        fitterOf(plain));
    const DenseRows odds = SetCalibration::fit(raw, examples, DenseRows(0, raw.cols()), 0).logOdds(raw);
    std::vector<SecondOpinion> opinions;
    for (Eigen::Index row = 0; row < odds.rows(); ++row) {
        ClassSet suggested;
        double worst = 0;
        for (Eigen::Index position = 0; position < odds.cols(); ++position) {
            const bool has = examples.has(row, position);
            // The only example of a class has no model to judge it.
            const bool isJudged = std::abs(raw(row, position)) != SetCalibration::certain &&
                                  examples.memberOf(row, position) != Examples::Member::Unknown;
            const double against = !isJudged ? 0 : has ? -odds(row, position) : odds(row, position);
            worst = std::max(worst, against);
            if (has != (against > 0))
                suggested.push_back(labels.classes()[position].id);
        }
        opinions.push_back({labels.targetOf(suggested), worst, 1 / (1 + std::exp(-worst))});
    }
    return opinions;
}

std::vector<SecondOpinion> numberOpinions(const Dataset& rows, const Examples& examples,
                                          const Settings& settings, const Progress& progress)
{
    const DenseRows outputs =
        crossValidatedOutputs({.data = rows, .examples = examples, .progress = {.stop = progress.stop}},
                              fitterOf(settings), mistakeFolds);
    std::vector<double> errors(examples.size());
    for (std::size_t row = 0; row < errors.size(); ++row)
        errors[row] = std::abs(outputs(Eigen::Index(row), 0) - examples.targets[row]);
    // The median, which the mistakes themselves hardly move, scaled to a normal distribution's deviation. The
    // floor keeps rounding errors from counting where the model is exact.
    std::vector<double> sorted = errors;
    std::ranges::sort(sorted);
    const double spread =
        std::max({1.4826 * sorted[sorted.size() / 2], 1e-6 * outputs.cwiseAbs().maxCoeff(), 1e-30});

    constexpr double usualDeviations = 3;
    std::vector<SecondOpinion> opinions;
    for (std::size_t row = 0; row < errors.size(); ++row) {
        const double deviations = errors[row] / spread;
        opinions.push_back({outputs(Eigen::Index(row), 0), deviations - usualDeviations,
                            std::erf(deviations / std::numbers::sqrt2)});
    }
    return opinions;
}

} // namespace

std::vector<Mistake> likelyMistakes(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const std::vector<LabelClass>& classes = labels.classes();
    // Duplicates with one label are one example, or each would vouch for the other from another fold.
    std::map<std::pair<ItemId, Target>, std::vector<Mark>> groups;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled)
            groups[{labels.items().originals[mark.item], mark.target}].push_back(mark);
    }
    Examples examples{.classCount = classes.size()};
    std::vector<ItemId> items;
    for (const auto& [key, marks] : groups) {
        addExample(examples, ItemId(items.size()), marks.front(), labels, snapshot.settings.task);
        items.push_back(key.first);
    }
    if (examples.size() < 10 || std::ranges::all_of(groups, [&](const auto& group) {
            return group.first.second == groups.begin()->first.second;
        }))
        throw Error(
            "There are too few labels to tell which are wrong. Label at least 10 items, and not all alike.");

    const Dataset rows = learner.features(snapshot, progress)->items.subset(items);
    progress.step("Checking labels", 0, 3);
    const std::vector<SecondOpinion> opinions =
        classes.empty() ? numberOpinions(rows, examples, snapshot.settings, progress)
        : traitsOf(snapshot.settings.task).hasSets
            ? setOpinions(rows, examples, labels, progress)
            : classOpinions(rows, examples, snapshot.settings, labels, progress);

    std::vector<std::pair<double, Mistake>> found;
    auto opinion = opinions.begin();
    for (const auto& [key, marks] : groups) {
        for (const Mark& mark : marks) {
            if (opinion->against > 0 && !mark.confirmed)
                found.push_back(
                    {opinion->against, {mark.item, mark.target, opinion->suggested, opinion->doubt}});
        }
        ++opinion;
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<double, Mistake>::first);
    std::vector<Mistake> mistakes(found.size());
    std::ranges::transform(found, mistakes.begin(), &std::pair<double, Mistake>::second);
    return mistakes;
}

} // namespace plateau
