#include "core/loop/Registry.h"

#include "core/criteria/ModelStability.h"
#include "core/models/LinearSvm.h"
#include "core/models/LogisticRegression.h"
#include "core/samplers/ModelChangeSampler.h"
#include "core/samplers/RandomSampler.h"
#include "core/samplers/UncertaintySampler.h"

namespace plateau {
namespace {

template <typename T>
std::shared_ptr<const Model> fitAs(const FitRequest& request)
{
    return T::fit(request);
}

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

/// A prior that lets a typical row reach a confident score: c‖x‖² = 20, and never under the usual c = 1.
double logisticC(const Dataset& data, std::size_t)
{
    return std::clamp(20 / std::max(data.rmsNorm() * data.rmsNorm(), 1.0), 1.0, 20.0);
}

double svmC(const Dataset& data, std::size_t)
{
    return std::clamp(2 / std::max(data.rmsNorm() * data.rmsNorm(), 1.0), 0.2, 2.0);
}

constexpr ModelEntry modelTable[] = {
    {{"lr", "Logistic regression", "Learns class probabilities; a good choice for most data."},
     fitAs<LogisticRegression>,
     logisticC},
    {{"svm", "Support vector machine", "Separates the classes by the widest margin."},
     fitAs<LinearSvm>,
     svmC},
};

constexpr SamplerEntry samplerTable[] = {
    {{"us", "Uncertainty", "Asks where the two best classes are closest."}, makeSampler<UncertaintySampler>},
    {{"emc", "Expected model change", "Asks where a label would move the model most."},
     makeSampler<ModelChangeSampler>},
    {{"random", "Random", "Asks at random, as a baseline."}, makeSampler<RandomSampler>},
};

constexpr RuleEntry ruleTable[] = {
    {{"ms", "Model stability", "Stops when no item is expected to move the model by more than η."},
     makeRule<ModelStability>},
};

template <typename Entry>
const Entry& entryNamed(std::span<const Entry> entries, std::string_view name, std::string_view what)
{
    std::string known;
    for (const Entry& entry : entries) {
        if (entry.method.name == name)
            return entry;
        known.append(known.empty() ? "" : ", ").append(entry.method.name);
    }
    throw Error("There is no {} \"{}\". Choose one of: {}.", what, name, known);
}

template <typename Entry>
std::vector<Method> catalogOf(std::span<const Entry> entries)
{
    std::vector<Method> methods;
    for (const Entry& entry : entries)
        methods.push_back(entry.method);
    return methods;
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
