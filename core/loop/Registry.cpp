#include "core/loop/Registry.h"

#include "core/criteria/ModelStability.h"
#include "core/criteria/PoolRules.h"
#include "core/criteria/SmallGain.h"
#include "core/criteria/TrendRules.h"
#include "core/goals/Goal.h"
#include "core/models/blend/Blend.h"
#include "core/models/kernel/GaussianProcess.h"
#include "core/models/kernel/PreimageModel.h"
#include "core/models/linear/LinearSvm.h"
#include "core/models/linear/LogisticRegression.h"
#include "core/samplers/DiverseSampler.h"
#include "core/samplers/SimpleSamplers.h"
#include "core/task/TaskTraits.h"

#include <set>

namespace plateau {
namespace {

template <typename T, PreimageModel::Loss KernelLoss>
std::shared_ptr<const Model> fitClassifier(const FitRequest& request)
{
    if (request.kernel)
        return PreimageModel::fit(request, KernelLoss);
    return T::fit(request);
}

template <typename T>
std::shared_ptr<const Model> fitModel(const FitRequest& request)
{
    return T::fit(request);
}

/// A sampler that is one function. `ByGapAlone` lets a round keep only the scores of the most doubtful items.
template <auto Rank, bool ByGapAlone = false>
struct PlainSampler final : Sampler
{
    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override
    {
        return Rank(input, count);
    }
    [[nodiscard]] std::optional<std::size_t> shortlist(std::size_t count) const override
    {
        return ByGapAlone ? std::optional(count) : std::nullopt;
    }
};

template <typename T>
std::unique_ptr<Sampler> makeSampler()
{
    return std::make_unique<T>();
}

template <typename T>
std::unique_ptr<StoppingCriterion> makeRule(const Settings&)
{
    return std::make_unique<T>();
}

double svmC(const Dataset& data, std::size_t)
{
    return std::clamp(2 / std::max(data.rmsNorm() * data.rmsNorm(), 1.0), 0.2, 2.0);
}

constexpr ModelEntry modelTable[] = {
    {{"lr", "Logistic regression",
      "Learns class probabilities with straight boundaries; quick, and easy to export."},
     fitClassifier<LogisticRegression, PreimageModel::Loss::Logistic>,
     LogisticRegression::defaultC},
    {{"svm", "Support vector machine", "Separates the classes by the widest margin.", Suits::OneClass},
     fitClassifier<LinearSvm, PreimageModel::Loss::Hinge>,
     svmC,
     3,
     2,
     false,
     {0.7, 1}},
    {{"gpr", "Gaussian process", "Predicts a number, and says how sure it is.", Suits::Numbers},
     fitModel<GaussianProcess>,
     nullptr},
    {.method = {"auto", "Automatic choice",
                "In a table, combines a linear model, a kernel model and trees by how well each does."},
     .fit = Blend::fit,
     .defaultC = LogisticRegression::defaultC,
     .isFlexible = true,
     .realShares = {0.4, 0.8}},
    {.method = {"trees", "Forest of trees", "Learns sharp limits and interactions in a table.",
                Suits::OneClass},
     .fit = fitModel<Forest>,
     .defaultC = LogisticRegression::defaultC,
     .isFlexible = true,
     .realShares = {0.4, 0.8}},
};

constexpr SamplerEntry samplerTable[] = {
    {{"mixed", "Uncertainty and exploration",
      "Asks where the two best classes are closest; in a table, every fifth item is from a region with no "
      "labels."},
     makeSampler<PlainSampler<rankByUncertainty, true>>,
     NeedsExploration},
    {{"us", "Uncertainty", "Asks where the two best classes are closest."},
     makeSampler<PlainSampler<rankByUncertainty, true>>},
    {{"emc", "Expected model change", "Asks where a label would move the model most.", Suits::AnyTask},
     makeSampler<PlainSampler<rankByModelChange>>,
     NeedsNothing,
     {5, 1.5}},
    {{"variance", "Variance", "Asks where the predicted number is least certain.", Suits::Numbers},
     makeSampler<PlainSampler<rankByUncertainty, true>>},
    {{"random", "Random", "Asks at random, as a baseline.", Suits::AnyTask},
     makeSampler<PlainSampler<rankAtRandom>>,
     NeedsNothing,
     {5, 5}},
    {{"qbc", "Query by committee", "Asks where several models of the labels disagree.", Suits::OneClass},
     makeSampler<PlainSampler<rankByCommittee>>,
     NeedsCommittee,
     {2, 1}},
    {{"quire", "QUIRE", "Asks for items that are both uncertain and unlike the labeled ones.",
      Suits::OneClass},
     makeSampler<PlainSampler<rankByQuire>>,
     NeedsQuire,
     {2.5, 1}},
    {{"diverse", "Diverse", "Asks for uncertain items that are not near-copies of each other."},
     makeSampler<DiverseSampler>,
     NeedsNothing,
     {2, 1.5}},
};

std::unique_ptr<StoppingCriterion> makeAutoRule(const Settings& settings)
{
    // Rounds of format 1 kept no share, and were judged by these.
    return std::make_unique<SmallGain>(
        SmallGain::Options{settings.tolerance, settings.errorTolerance, settings.hasKernel() ? 1 : 0.4});
}

/// A rule that is one function of the rounds.
struct PlainRule final : StoppingCriterion
{
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override
    {
        return judge(history);
    }

    std::function<Verdict(std::span<const RoundSummary>)> judge;
};

template <auto Judge, auto... Options>
std::unique_ptr<StoppingCriterion> plainRule(const Settings&)
{
    auto rule = std::make_unique<PlainRule>();
    rule->judge = [](std::span<const RoundSummary> history) { return Judge(history, Options...); };
    return rule;
}

/// A budget counts the check labels too.
std::unique_ptr<StoppingCriterion> makeBudgetRule(const Settings& settings)
{
    auto rule = std::make_unique<PlainRule>();
    rule->judge = [budget = double(settings.budget)](std::span<const RoundSummary> history) {
        const auto labeled = double(history.empty() ? 0 : history.back().labeled);
        return history.empty() ? Verdict() : Verdict{labeled >= budget, labeled, budget};
    };
    return rule;
}

constexpr RuleEntry ruleTable[] = {
    {{"auto", "Forecast gain", "Stops when the remaining items would add too little to be worth labeling.",
      Suits::AnyTask},
     makeAutoRule,
     NeedsForecast | NeedsProbabilities},
    {{"ms", "Model stability",
      "Stops when no item is expected to move the model by more than the stability threshold.",
      Suits::AnyTask},
     makeRule<ModelStability>,
     NeedsEta},
    {{"sp", "Stable predictions", "Stops when successive models agree, with a kappa of 0.99."},
     plainRule<stablePredictionsRule>},
    {{"grad", "Confidence gradient", "Stops when confidence in the selected items peaks and levels off."},
     plainRule<confidenceGradientRule>,
     NeedsProbabilities},
    {{"ou", "Overall uncertainty", "Stops when the mean entropy of the pool is low."},
     plainRule<poolUncertaintyRule, &RoundSummary::meanEntropy>,
     NeedsProbabilities},
    {{"mc", "Maximum confidence", "Stops when even the least certain item has a low entropy."},
     plainRule<poolUncertaintyRule, &RoundSummary::maxEntropy>,
     NeedsProbabilities},
    {{"me", "Minimum expected error", "Stops when the model expects few errors in the pool."},
     plainRule<poolUncertaintyRule, &RoundSummary::meanError>,
     NeedsProbabilities},
    {{"quire", "QUIRE", "Stops when no item is both uncertain and unlike the labeled ones.", Suits::OneClass},
     plainRule<quireRule>,
     NeedsQuire | NeedsQuireShare},
    {{"selected", "Selected accuracy", "Stops when the model already had 90% of the new labels right."},
     plainRule<selectedAccuracyRule>},
    {{"change", "Classification change", "Stops when no prediction on the pool has changed."},
     plainRule<classificationChangeRule>},
    {{"margin", "Margin exhaustion", "Stops when no item is left inside the margin."},
     plainRule<marginExhaustionRule>},
    {{"confidence", "Confidence drop", "Stops when mean confidence has stopped rising."},
     plainRule<confidenceDropRule>,
     NeedsProbabilities},
    {{"committee", "Committee agreement", "Stops when several models of the labels agree on the next items.",
      Suits::OneClass},
     plainRule<committeeAgreementRule>,
     NeedsCommittee},
    {{"budget", "Budget", "Stops at a number of labels.", Suits::AnyTask}, makeBudgetRule},
};

/// A program's own sampler. A ranking that breaks the contract becomes an Error before a round relies on it.
class CheckedSampler final : public Sampler
{
public:
    explicit CheckedSampler(std::shared_ptr<const Sampler> sampler)
        : m_sampler(std::move(sampler))
    {
    }

    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override
    {
        std::vector<ItemId> items = m_sampler->rank(input, count);
        const std::set<ItemId> distinct(items.begin(), items.end());
        count = std::min(count, input.pool.size());
        if (items.size() != count || distinct.size() != count || !std::ranges::includes(input.pool, distinct))
            throw Error("The sampler's ranking cannot be used. Return {} different items of the pool.",
                        count);
        return items;
    }

    [[nodiscard]] std::optional<std::size_t> shortlist(std::size_t count) const override
    {
        return m_sampler->shortlist(count);
    }

private:
    std::shared_ptr<const Sampler> m_sampler;
};

template <typename Entry>
std::vector<Method> catalogOf(std::span<const Entry> entries)
{
    std::vector<Method> methods;
    for (const Entry& entry : entries)
        methods.push_back(entry.method);
    return methods;
}

template <typename Entry>
const Entry& entryNamed(std::span<const Entry> entries, std::string_view name, std::string_view what)
{
    return entries[methodIndex(catalogOf(entries), name, what)];
}

} // namespace

std::span<const ModelEntry> modelEntries()
{
    return modelTable;
}

std::span<const SamplerEntry> samplerEntries()
{
    return samplerTable;
}

std::span<const RuleEntry> ruleEntries()
{
    return ruleTable;
}

const ModelEntry& modelNamed(std::string_view name)
{
    return entryNamed(modelEntries(), name, "model");
}

const SamplerEntry& samplerNamed(std::string_view name)
{
    return entryNamed(samplerEntries(), name, "sampler");
}

const RuleEntry& ruleNamed(std::string_view name)
{
    return entryNamed(ruleEntries(), name, "stopping rule");
}

Task taskOfModel(std::string_view name)
{
    const auto* entry =
        std::ranges::find(modelTable, name, [](const ModelEntry& each) { return each.method.name; });
    const auto isFor = [&](const TaskTraits* task) {
        return entry == std::end(modelTable) || entry->method.fits(task->task);
    };
    return (*std::ranges::find_if(allTasks(), isFor))->task;
}

const OwnMethods& ownMethods(const Settings& settings)
{
    static const OwnMethods none;
    return settings.own ? *settings.own : none;
}

const ModelEntry& modelOf(const Settings& settings)
{
    static constexpr ModelEntry own{{.suits = Suits::AnyTask}, nullptr, nullptr};
    if (ownMethods(settings).models.contains(settings.model))
        return own;
    // The blend has a kernel model of its own, so a kernel that was chosen goes to its linear member alone.
    const ModelEntry& entry =
        modelNamed(settings.model == "auto" && settings.hasKernel() ? linearModel : settings.model);
    if (entry.method.fits(settings.task))
        return entry;
    throw Error("The model \"{}\" does not suit these labels. Choose another.", settings.model);
}

Fitter fitterOf(const Settings& settings)
{
    if (const ModelEntry& entry = modelOf(settings); entry.fit)
        return entry.fit;
    return [own = settings.own, name = settings.model](const FitRequest& request) {
        std::shared_ptr<const Model> model = own->models.at(name)(request);
        if (!model)
            throw Error("Fitting \"{}\" gave no model. Return one, or throw an exception.", name);
        return model;
    };
}

std::shared_ptr<const Sampler> samplerOf(const Settings& settings)
{
    if (const auto& own = ownMethods(settings).samplers; own.contains(settings.sampler))
        return std::make_shared<CheckedSampler>(own.at(settings.sampler));
    return samplerNamed(settings.sampler).create();
}

std::shared_ptr<const StoppingCriterion> ruleOf(const std::string& name, const Settings& settings)
{
    if (const auto& own = ownMethods(settings).rules; own.contains(name))
        return own.at(name);
    return ruleNamed(name).create(settings);
}

double cOf(const Settings& settings, const Dataset& data, std::size_t classCount)
{
    const ModelEntry& entry = modelOf(settings);
    return settings.c.value_or(entry.defaultC ? entry.defaultC(data, classCount) : 1);
}

double realShareOf(const Settings& settings, const Dataset& data, bool hasPosterior)
{
    const auto part = hasPosterior ? &RealShares::ofPosterior : &RealShares::ofTrend;
    // Kernel features and those of pictures leave errors that the model does not suspect.
    const bool isCurved = settings.hasKernel() || (!data.isSparse() && !Blend::suits(data));
    const double share = std::max(modelOf(settings).realShares.*part, isCurved ? 1.0 : 0.0);
    return ownMethods(settings).samplers.contains(settings.sampler)
               ? share
               : share * samplerNamed(settings.sampler).shareFactors.*part;
}

unsigned needsOf(const Settings& settings)
{
    // A program's own rule may read whatever a project's rounds have.
    constexpr unsigned ownRuleNeeds = NeedsProbabilities | NeedsForecast | NeedsEta;
    const OwnMethods& own = ownMethods(settings);
    unsigned needs = own.samplers.contains(settings.sampler) ? unsigned(NeedsProbabilities)
                                                             : samplerNamed(settings.sampler).needs;
    if (!goalNamed(settings.goal).takes("stop"))
        return needs;
    for (const std::string& rule : settings.rules)
        needs |= own.rules.contains(rule) ? ownRuleNeeds : ruleNamed(rule).needs;
    for (const std::string& rule : settings.watched)
        needs |= ruleNamed(rule).needs;
    return needs;
}

std::vector<Method> modelCatalog()
{
    return catalogOf(modelEntries());
}

std::vector<Method> samplerCatalog()
{
    return catalogOf(samplerEntries());
}

std::vector<Method> ruleCatalog()
{
    return catalogOf(ruleEntries());
}

} // namespace plateau
