#include "app/python/binding/Binding.h"

#include "core/project/Project.h"
#include "core/project/chat/ChatGuesses.h"
#include "core/project/chat/ChatPrompt.h"

namespace plateau::python {
namespace {

GuessChoice guessChoiceOf(std::optional<std::size_t> limit, bool again)
{
    return {limit.value_or(SIZE_MAX), again};
}

py::dict previewGuesses(const std::string& path, std::optional<std::size_t> limit, bool again)
{
    const GuessPlan plan = interruptibly([&](const Progress&) {
        return planGuesses(Project(QString::fromStdString(path), Opening::Watch).snapshot(),
                           guessChoiceOf(limit, again));
    });
    return py::dict("items"_a = plan.items.size(),
                    "columns"_a = listOf(plan.prompt->columnNames(),
                                         [](const QString& name) { return name.toStdString(); }),
                    "tokens"_a = plan.items.size() * plan.tokensEach,
                    "prompt"_a = plan.transcript.toStdString());
}

py::dict trialOfGuesses(const std::string& path, const ChatService& service)
{
    const GuessTrial trial = interruptibly([&](const Progress& progress) {
        const NetworkApplication application;
        const Snapshot snapshot = Project(QString::fromStdString(path), Opening::Watch).snapshot();
        return tryGuesses(snapshot, planGuesses(snapshot), service, progress);
    });
    const py::dict misses;
    for (const GuessTrial::Miss& miss : trial.misses)
        misses[py::int_(miss.item)] = py::make_tuple(miss.label.toStdString(), miss.answer.toStdString());
    return py::dict("tried"_a = trial.tried, "agreed"_a = trial.agreed, "failed"_a = trial.failed,
                    "mean_error"_a = trial.meanError, "misses"_a = misses);
}

py::dict runOfGuesses(const std::string& path, const ChatService& service, std::optional<std::size_t> limit,
                      bool again)
{
    const GuessTally tally = interruptibly([&](const Progress& progress) {
        const NetworkApplication application;
        Project project(QString::fromStdString(path));
        return guessAndStore(project, planGuesses(project.snapshot(), guessChoiceOf(limit, again)), service,
                             progress);
    });
    return py::dict("guessed"_a = tally.guessed, "failed"_a = tally.failed, "left"_a = tally.left,
                    "first_failure"_a = tally.firstFailure.toStdString());
}

} // namespace

void bindChat(py::module_& module)
{
    py::class_<ChatService>(module, "ChatService")
        .def(py::init([](const std::string& endpoint, const std::string& model, int parallel) {
            if (parallel < 1)
                throw Error("parallel must be at least 1.");
            ChatService service =
                chatService(QString::fromStdString(endpoint), QString::fromStdString(model));
            service.parallel = parallel;
            return service;
        }));
    module.def("preview_guesses", &previewGuesses);
    module.def("try_guesses", &trialOfGuesses);
    module.def("guess", &runOfGuesses);
}

} // namespace plateau::python
