#include "app/python/binding/Binding.h"

#include "core/loop/OwnMethods.h"
#include "core/models/blend/ProbabilityModel.h"
#include "core/models/linear/LogisticRegression.h"

namespace plateau::python {
namespace {

/// May be copied and dropped on any thread; using it takes the GIL.
using SharedObject = std::shared_ptr<const py::object>;

SharedObject shared(const py::handle& object)
{
    return {new py::object(py::reinterpret_borrow<py::object>(object)), [](const py::object* held) {
                const py::gil_scoped_acquire gil;
                delete held;
            }};
}

class PythonModel final : public ProbabilityModel
{
public:
    explicit PythonModel(SharedObject predict)
        : m_predict(std::move(predict))
    {
    }

    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override
    {
        const Dataset rows = data.subset(itemsBetween(first, first + count));
        const py::gil_scoped_acquire gil;
        return (*m_predict)(matrixOf(rows)).cast<DenseRows>();
    }
    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }
    [[nodiscard]] WarmStart warmStart() const override { return {}; }

private:
    SharedObject m_predict;
};

/// `fit` returns the function that predicts, or None while the labels are too few for it.
Fitter pythonFitter(const SharedObject& fit)
{
    return [fit](const FitRequest& request) -> std::shared_ptr<const Model> {
        request.progress.check();
        const Examples& examples = request.examples;
        const Dataset rows = request.data.subset(examples.items);
        {
            const py::gil_scoped_acquire gil;
            const py::object predict = (*fit)(matrixOf(rows), arrayOf(std::span(examples.targets)),
                                              examples.classCount, request.seed);
            if (!predict.is_none())
                return std::make_shared<PythonModel>(shared(predict));
        }
        return LogisticRegression::fit(request);
    };
}

class PythonSampler final : public Sampler
{
public:
    explicit PythonSampler(SharedObject rank)
        : m_rank(std::move(rank))
    {
    }

    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override
    {
        const Examples none;
        const Examples& examples = input.examples ? *input.examples : none;
        std::optional<DenseRows> probabilities;
        if (input.model && examples.classCount > 0)
            probabilities =
                input.model->probabilities(input.data.subset(input.pool), 0, std::ssize(input.pool));
        const Scores scores = input.scores.subset(input.pool);
        const py::gil_scoped_acquire gil;
        return (*m_rank)("features"_a = matrixOf(input.data), "pool"_a = arrayOf(input.pool),
                         "probabilities"_a = std::move(probabilities),
                         "predictions"_a = arrayOf(std::span(scores.prediction)),
                         "labeled"_a = arrayOf(std::span(examples.items)),
                         "labels"_a = arrayOf(std::span(examples.targets)),
                         "count"_a = std::min(count, input.pool.size()), "seed"_a = input.seed)
            .cast<std::vector<ItemId>>();
    }

private:
    SharedObject m_rank;
};

class PythonRule final : public StoppingCriterion
{
public:
    explicit PythonRule(SharedObject judge)
        : m_judge(std::move(judge))
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override
    {
        return history.empty() ? Verdict() : verdicts(history, history.size() - 1).front();
    }

    [[nodiscard]] std::vector<Verdict> trace(std::span<const RoundSummary> history) const override
    {
        return verdicts(history, 0);
    }

private:
    /// After each round from `first` on. The rule sees only rounds that had a model.
    [[nodiscard]] std::vector<Verdict> verdicts(std::span<const RoundSummary> history,
                                                std::size_t first) const
    {
        std::vector<Verdict> all(history.size() - first);
        const py::gil_scoped_acquire gil;
        py::list rounds;
        for (std::size_t at = 0; at < history.size(); ++at) {
            if (!history[at].fitted)
                continue;
            rounds.append(roundDict(history[at]));
            if (at < first)
                continue;
            const auto [stop, value, threshold] =
                (*m_judge)(py::tuple(rounds)).cast<std::tuple<bool, double, double>>();
            all[at - first] = {stop, value, threshold};
        }
        return all;
    }

    SharedObject m_judge;
};

} // namespace

std::shared_ptr<const OwnMethods> pythonMethods(const py::dict& models, const py::dict& samplers,
                                                const py::dict& rules)
{
    auto own = std::make_shared<OwnMethods>();
    for (const auto& [name, fit] : models)
        own->models[name.cast<std::string>()] = pythonFitter(shared(fit));
    for (const auto& [name, rank] : samplers)
        own->samplers[name.cast<std::string>()] = std::make_shared<PythonSampler>(shared(rank));
    for (const auto& [name, judge] : rules)
        own->rules[name.cast<std::string>()] = std::make_shared<PythonRule>(shared(judge));
    return own;
}

} // namespace plateau::python
