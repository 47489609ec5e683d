#include "app/python/binding/Binding.h"

#include "core/learner/ActiveLearner.h"
#include "core/learner/OutsideLoop.h"
#include "core/loop/Guessing.h"
#include "core/loop/History.h"
#include "core/project/intake/GuessedClasses.h"

namespace plateau::python {
namespace {

struct PythonLearner : ActiveLearner
{
    LabelCoder coder;

    [[nodiscard]] py::object objectOf(const Label& label) const
    {
        return coder.objectOf(label, state().log.labels());
    }
};

PythonLearner learnerOf(const ItemFeatures& features, const py::list& classes, const Settings& settings)
{
    const LabelCoder coder(settings.task, classes);
    const auto start = [&](const Progress& progress) {
        return ActiveLearner(features.loop, coder.names(), settings, {features.originals}, features.described,
                             progress, Purpose::Package, features.topics);
    };
    PythonLearner learner{interruptibly(start), coder};
    if (features.loop.guesses) {
        std::vector<std::string> warnings;
        checkGuesses(features.loop.guesses->items, learner.state(), "the list", warnings);
        for (const std::string& warning : warnings)
            py::module_::import("warnings").attr("warn")(warning, "stacklevel"_a = 2);
    }
    return learner;
}

void tellLabels(PythonLearner& learner, const std::vector<ItemId>& items, const py::list& answers)
{
    std::vector<std::pair<ItemId, Label>> labels(items.size());
    for (std::size_t at = 0; at < items.size(); ++at)
        labels[at] = {items[at], learner.coder.labelOf(answers[at])};
    learner.tellMany(labels);
}

py::dict toldLabels(const PythonLearner& learner)
{
    const py::dict labels;
    for (const Mark& mark : learner.state().log.labels().marks()) {
        if (mark.state == Mark::State::Labeled)
            labels[py::int_(mark.item)] = learner.objectOf(mark.label);
    }
    return labels;
}

py::list mistakeList(const PythonLearner& learner)
{
    return listOf(interruptibly(std::bind_front(&ActiveLearner::mistakes, &learner)),
                  [&](const Mistake& each) {
                      return py::make_tuple(each.item, learner.objectOf(each.label),
                                            learner.objectOf(each.suggested), each.doubt);
                  });
}

py::list finalLabelList(PythonLearner& learner)
{
    return listOf(interruptibly(std::bind_front(&ActiveLearner::finalLabels, &learner)),
                  [&](const auto& label) { return label ? learner.objectOf(*label) : py::none(); });
}

Dataset rowsFor(const PythonLearner& learner, const ItemFeatures& features)
{
    const LoopFeatures& loop = features.loop;
    return loop.guesses ? withGuesses(loop.items, loop.guesses->items, learner.state()) : loop.items;
}

py::list predictionList(PythonLearner& learner, const ItemFeatures& features)
{
    const auto predict = [&](const Progress& progress) {
        const LoopState& state = learner.state();
        const Dataset rows = rowsFor(learner, features);
        return traitsOf(state.settings.task)
            .predict(*learner.modelForRows(rows, progress), rows, state.log.labels());
    };
    return listOf(interruptibly(predict),
                  [&](const Prediction& each) { return learner.objectOf(each.label); });
}

DenseRows probabilityRows(PythonLearner& learner, const ItemFeatures& features)
{
    const Dataset rows = rowsFor(learner, features);
    return interruptibly([&](const Progress& progress) {
        return learner.modelForRows(rows, progress)->probabilities(rows, 0, rows.rows());
    });
}

} // namespace

void bindLearners(py::module_& module)
{
    py::class_<PythonLearner>(module, "Learner")
        .def(py::init(&learnerOf))
        .def("ask",
             [](PythonLearner& learner, std::size_t count) {
                 return interruptibly(std::bind_front(&ActiveLearner::ask, &learner, count));
             })
        .def("tell", &tellLabels)
        .def("skip", &ActiveLearner::skip)
        .def("exclude", &ActiveLearner::exclude)
        .def("undo", &ActiveLearner::undo)
        .def("redo", &ActiveLearner::redo)
        .def("labels", &toldLabels)
        .def("mistakes", &mistakeList)
        .def("final_labels", &finalLabelList)
        .def("predict", &predictionList)
        .def("probabilities", &probabilityRows)
        .def("status",
             [](PythonLearner& learner) {
                 return statusDict(interruptibly(std::bind_front(&ActiveLearner::status, &learner)));
             })
        .def("rounds", [](const PythonLearner& learner) { return listOf(learner.history(), roundDict); });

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
