#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/loop/Status.h"

#include <pybind11/eigen.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace plateau::python {

namespace py = pybind11;
using namespace py::literals;

/// A Dataset, with what the table that it came from knows of duplicates.
struct ItemFeatures
{
    Dataset rows;
    std::vector<ItemId> originals;
};

/// Runs `work` without the GIL. Ctrl+C cancels it, and raises KeyboardInterrupt.
void runInterruptibly(const std::function<void(const Progress&)>& work);

template <typename Work>
auto interruptibly(const Work& work)
{
    std::optional<std::invoke_result_t<Work, const Progress&>> result;
    runInterruptibly([&](const Progress& progress) { result.emplace(work(progress)); });
    return std::move(result).value();
}

template <typename T>
py::array_t<T> arrayOf(std::span<const T> values)
{
    return py::array_t<T>(std::ssize(values), values.data());
}

/// A NumPy array, or a SciPy matrix.
[[nodiscard]] py::object matrixOf(const Dataset& data);
[[nodiscard]] py::dict roundDict(const RoundSummary& round);
[[nodiscard]] py::dict adviceDict(const Advice& advice);
[[nodiscard]] py::dict ruleDict(const RuleCurve& curve);
/// The advice, what the goal has found or proven, and "curves".
[[nodiscard]] py::dict statusDict(const Status& status);

/// Wraps Python callables, by name.
[[nodiscard]] std::shared_ptr<const OwnMethods>
pythonMethods(const py::dict& models, const py::dict& samplers, const py::dict& rules);

void bindSettings(py::module_& module);
void bindFeatures(py::module_& module);
void bindLearners(py::module_& module);
void bindSimulation(py::module_& module);
void bindProjects(py::module_& module);

} // namespace plateau::python
