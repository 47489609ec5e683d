#pragma once

#include "core/loop/FeatureSpace.h"
#include "core/loop/Status.h"

// Qt's keyword is the name of a member in Python.h.
#undef slots
#include <pybind11/eigen.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <mutex>

class QCoreApplication;

namespace plateau {
class PretrainedEncoder;
}

namespace plateau::python {

namespace py = pybind11;
using namespace py::literals;

/// Items as numbers, with what else the loop takes from their table.
struct ItemFeatures
{
    LoopFeatures loop;
    std::shared_ptr<const LoopFeatures> topics = {}; ///< Null unless ranksByTopic().
    std::vector<ItemId> originals = {};
    std::vector<ItemId> described = {};
    std::shared_ptr<const PretrainedEncoder> encoder = {};
};

/// Converts between a Label and Python's form of it: a class, a number or a list of classes. It needs the
/// GIL.
class LabelCoder
{
public:
    /// A class may be any hashable object, and its id is its position.
    LabelCoder(Task task, py::list classes);

    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }
    [[nodiscard]] Label labelOf(const py::handle& answer) const;
    [[nodiscard]] py::object objectOf(const Label& label, const Labels& labels) const;

private:
    const TaskTraits* m_task;
    py::list m_classes;
    py::dict m_positions;
    std::vector<std::string> m_names;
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

/// Requests to a server need an application, for their events. Make one within interruptible work. Another
/// thread that wants one waits until this is gone.
class NetworkApplication
{
public:
    NetworkApplication();
    ~NetworkApplication();

private:
    std::unique_lock<std::mutex> m_turn;
    std::unique_ptr<QCoreApplication> m_application;
};

template <typename T>
py::array_t<T> arrayOf(std::span<const T> values)
{
    return py::array_t<T>(std::ssize(values), values.data());
}

template <typename Range, typename Get>
py::list listOf(const Range& range, const Get& get)
{
    py::list values;
    for (const auto& each : range)
        values.append(std::invoke(get, each));
    return values;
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

[[nodiscard]] py::dict readProject(const std::string& path);
/// Runs each model of a grid with each of its samplers. `gridText` is its JSON, and `out` its folder or
/// empty.
[[nodiscard]] py::dict simulateGrid(const ItemFeatures& features, const py::list& classes,
                                    const py::list& labels, const Settings& base, const std::string& gridText,
                                    const std::string& out);

void bindSettings(py::module_& module);
void bindFeatures(py::module_& module);
void bindLearners(py::module_& module);
void bindChat(py::module_& module);

} // namespace plateau::python
