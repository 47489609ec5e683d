#include "app/python/binding/Binding.h"
#include "core/loop/SettingTable.h"

#include <algorithm>

namespace plateau::python {
namespace {

void assign(const Setting& setting, const py::handle& given, Settings& settings)
{
    SettingValue value = setting.access.get(settings);
    if (setting.choices && std::holds_alternative<bool>(value) && py::isinstance<py::str>(given))
        return setting.choose(settings, given.cast<std::string>());
    try {
        std::visit([&]<typename T>(T& held) { held = given.cast<T>(); }, value);
    } catch (const py::cast_error&) {
        throw py::type_error(fmt::format("The setting {} cannot be {}. {}", setting.name,
                                         std::string(py::repr(given)), setting.help));
    }
    setting.access.set(settings, value);
}

Task pythonTask(const std::string& name)
{
    const TaskTraits* task = findTask(name);
    if (!task)
        throw Error("There is no task \"{}\". Choose classify, multilabel or regress.", name);
    return task->task;
}

/// @param options by their names on the command line, with _ for -.
Settings chosenSettings(const std::string& task, const py::dict& options)
{
    Settings settings = defaultSettings(pythonTask(task));
    std::vector<const Setting*> named;
    for (const auto& [key, value] : options) {
        auto name = key.cast<std::string>();
        std::ranges::replace(name, '_', '-');
        if (std::ranges::count(settingTable(), name, &Setting::name) == 0)
            throw py::type_error(fmt::format("There is no setting {}. See `plateau-cli settings --help`.",
                                             std::string(py::repr(key))));
        assign(*named.emplace_back(&settingNamed(name, settings.task)), value, settings);
    }
    settleNamed(settings, named);
    return settings;
}

Settings storedSettings(const py::dict& stored)
{
    Settings settings{.task = pythonTask(py::str(stored.attr("get")("task", classTask.name)))};
    for (const Setting& setting : settingTable()) {
        const py::str key(setting.key);
        if (!stored.contains(key))
            continue;
        // Whole numbers that JSON cannot hold are stored as text.
        const bool isWhole = std::holds_alternative<std::uint64_t>(setting.access.get(settings));
        assign(setting, isWhole ? py::object(py::int_(stored[key])) : py::object(stored[key]), settings);
    }
    return withTask(settings, settings.task);
}

} // namespace

void bindSettings(py::module_& module)
{
    py::class_<Settings>(module, "Settings")
        .def(py::init(&chosenSettings))
        .def_static("stored", &storedSettings)
        .def_readonly("model", &Settings::model)
        .def_readonly("kernel", &Settings::kernel)
        .def_readonly("sampler", &Settings::sampler)
        .def_readonly("rules", &Settings::rules)
        .def_readonly("goal", &Settings::goal)
        .def_readonly("seed", &Settings::seed)
        .def("add_methods",
             [](Settings& settings, const py::dict& models, const py::dict& samplers, const py::dict& rules) {
                 settings.own = pythonMethods(models, samplers, rules);
             });
}

} // namespace plateau::python
