#include "app/python/binding/Binding.h"

#include "core/goals/Goal.h"
#include "core/learner/ActiveLearner.h"
#include "core/learner/OutsideLoop.h"
#include "core/loop/History.h"

namespace plateau::python {
namespace {

ActiveLearner learnerOf(const ItemFeatures& features, std::size_t classCount, const Settings& settings)
{
    return interruptibly([&](const Progress&) {
        return ActiveLearner(features.rows, classCount, settings, {features.originals});
    });
}

py::list roundDicts(std::span<const RoundSummary> history)
{
    py::list rounds;
    for (const RoundSummary& round : history)
        rounds.append(roundDict(round));
    return rounds;
}

/// The predictions, the probabilities of a classifier, and the threshold of sets.
auto predictionsFor(ActiveLearner& learner, const ItemFeatures& features, bool hasClasses)
{
    return interruptibly([&](const Progress& progress) {
        const Dataset& rows = features.rows;
        const Scores scores = learner.predict(rows, progress);
        const auto model = learner.model(progress);
        return std::tuple(scores.prediction,
                          hasClasses ? model->probabilities(rows, 0, rows.rows()) : DenseRows(),
                          model->setThreshold());
    });
}

} // namespace

void bindLearners(py::module_& module)
{
    module.def("sounds_wanted", &soundsWanted);
    py::class_<ActiveLearner>(module, "Learner")
        .def(py::init(&learnerOf))
        .def("ask",
             [](ActiveLearner& learner, std::size_t count) {
                 return interruptibly([&](const Progress& progress) { return learner.ask(count, progress); });
             })
        .def("tell", py::overload_cast<ItemId, Target>(&ActiveLearner::tell))
        .def("tell_set", &ActiveLearner::tellSet)
        .def("status",
             [](ActiveLearner& learner) {
                 return statusDict(
                     interruptibly([&](const Progress& progress) { return learner.status(progress); }));
             })
        .def("final_labels",
             [](ActiveLearner& learner) {
                 std::vector<Target> targets;
                 for (const auto& label : interruptibly(
                          [&](const Progress& progress) { return learner.finalLabels(progress); })) {
                     if (!label->isNumber() && !label->isOneClass())
                         throw Error("An item has several classes here. Take the model's probabilities in "
                                     "place of one label.");
                     targets.push_back(withAnswer({}, *label).target);
                 }
                 return targets;
             })
        .def("predict", &predictionsFor)
        .def("rounds", [](const ActiveLearner& learner) { return roundDicts(learner.history()); });

    py::class_<OutsideLoop>(module, "OutsideLoop")
        .def(py::init<Settings>())
        .def("update",
             [](OutsideLoop& loop, const DenseRows& probabilities, std::vector<ItemId> items,
                std::vector<double> targets) {
                 const Examples labels{std::move(items), std::move(targets),
                                       std::size_t(probabilities.cols())};
                 return adviceDict(
                     interruptibly([&](const Progress&) { return loop.update(probabilities, labels); }));
             })
        .def("curve", [](const OutsideLoop& loop, const std::string& rule, const Settings& settings) {
            return ruleDict(
                interruptibly([&](const Progress&) { return traceRule(rule, loop.history(), settings); }));
        });
}

} // namespace plateau::python
