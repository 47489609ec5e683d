#include "app/python/binding/Binding.h"

#include <QCoreApplication>
#include <QThread>

#include <clocale>
#include <future>

namespace plateau::python {

void runInterruptibly(const std::function<void(const Progress&)>& work)
{
    const std::stop_source source;
    std::future<void> done = std::async(std::launch::async, [&] { work({source.get_token()}); });
    const auto hasEnded = [&] {
        const py::gil_scoped_release release;
        return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!hasEnded()) {
        if (PyErr_CheckSignals() == 0)
            continue;
        const std::exception_ptr interrupt = std::make_exception_ptr(py::error_already_set());
        source.request_stop();
        {
            const py::gil_scoped_release release;
            done.wait();
        }
        std::rethrow_exception(interrupt);
    }
    done.get();
}

NetworkApplication::NetworkApplication()
{
    static std::mutex oneAtATime;
    static int count = 0;
    m_turn = std::unique_lock(oneAtATime);
    const py::gil_scoped_acquire gil;
    if (QCoreApplication::instance())
        return;
    // Making one sets the process's locale, and Qt would warn that this is not the main thread.
    const std::string locale = std::setlocale(LC_ALL, nullptr);
    const QtMessageHandler handler = qInstallMessageHandler([](auto, const auto&, const auto&) {});
    m_application = std::make_unique<QCoreApplication>(count, nullptr);
    qInstallMessageHandler(handler);
    std::setlocale(LC_ALL, locale.c_str());
}

NetworkApplication::~NetworkApplication() = default;

// NOLINTNEXTLINE: the macro's own names and variables
PYBIND11_MODULE(_core, module)
{
#if PYBIND11_VERSION_MAJOR == 2 && PYBIND11_VERSION_MINOR < 12
    // Such a pybind11 crashes on the first array.
    if (py::module_::import("numpy").attr("__version__").cast<std::string>() >= "2")
        throw py::import_error(
            "This build of plateau_learn needs NumPy 1. For NumPy 2, install it with pip.");
#endif
    // Qt takes the first thread that it meets for the main one, which must not be a worker that soon ends.
    QThread::currentThread();
    module.attr("version") = PLATEAU_VERSION;
    // A plugin fits only the Qt that it was built with, and PyQt6 may have loaded another.
    module.def("use_qt_plugins", [](const std::string& folder) {
        if (std::string_view(qVersion()) == QT_VERSION_STR)
            QCoreApplication::setLibraryPaths({QString::fromStdString(folder)});
    });
    py::register_exception<Error>(module, "PlateauError", PyExc_ValueError);
    bindSettings(module);
    bindFeatures(module);
    bindLearners(module);
    bindChat(module);
    module.def("simulate", &simulateGrid);
    module.def("read_project", &readProject);
}

} // namespace plateau::python
