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

/// @param options by their names on the command line, with _ for -.
Settings chosenSettings(const std::string& task, const py::dict& options, const py::dict& models,
                        const py::dict& samplers, const py::dict& rules)
{
    Settings settings = defaultSettings(findTask(task)->task);
    settings.own = pythonMethods(models, samplers, rules);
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
    validate(settings);
    return settings;
}

} // namespace

void bindSettings(py::module_& module)
{
    py::class_<Settings>(module, "Settings")
        .def(py::init(&chosenSettings))
        .def_readonly("model", &Settings::model)
        .def_readonly("sampler", &Settings::sampler)
        .def_readonly("rules", &Settings::rules)
        .def_readonly("seed", &Settings::seed)
        .def_readonly("find_class", &Settings::findClass)
        .def_readonly("encoder", &Settings::encoder);
}

} // namespace plateau::python
