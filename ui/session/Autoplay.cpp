#include "ui/session/Autoplay.h"

#include "core/project/NewProject.h"
#include "core/project/intake/HiddenOrder.h"
#include "core/project/intake/RowTargets.h"
#include "core/task/TaskTraits.h"
#include "ui/session/Workspace.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <algorithm>

namespace plateau {

Autoplay::Script Autoplay::prepare(const Source& source, const Progress& progress)
{
    const QFileInfo file(source.path);
    const std::string name = file.fileName().toStdString();
    if (source.offersLabelSets)
        throw Error(
            "{} has several classes for each item, which the window does not replay. Run it in the Lab.",
            name);
    if (givenLabels(source.table).classes.size() < 2) {
        throw Error("{} has no label column with two or more classes, so there is nothing to replay. Name "
                    "that column \"label\", or use Open Data to label the file yourself.",
                    name);
    }
    NewProject options{.settings = defaultSettings(likelyTask(source.table).task), .keepLabels = false};
    Script script{std::make_shared<QTemporaryDir>()};
    const std::optional<Source> mixed = inHiddenOrder(source);
    script.answers =
        readTargets(mixed ? mixed->table : source.table, source.path, options.settings.task, options.classes);
    if (const auto unlabeled = std::count(script.answers.begin(), script.answers.end(), std::nullopt);
        unlabeled > 0) {
        throw Error("{} has no label for {} of its items, and a replay needs them all. Use Open Data to "
                    "label the rest yourself.",
                    name, unlabeled);
    }
    if (!script.folder->isValid())
        throw Error("No temporary folder could be made: {}.", script.folder->errorString().toStdString());

    script.projectPath = script.folder->filePath(file.completeBaseName() + ".plateau");
    createProject(script.projectPath, source, options, progress);
    return script;
}

Autoplay::Autoplay(Workspace& workspace, QObject* parent)
    : QObject(parent)
    , m_workspace(workspace)
{
    setRate(m_rate);
    connect(&m_timer, &QTimer::timeout, this, &Autoplay::step);
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        if (!m_script)
            return;
        m_timer.stop();
        m_script.reset();
        emit changed();
    });
}

void Autoplay::start(Script script)
{
    m_workspace.open(script.projectPath);
    m_workspace.edit([](Project& project) { project.setAnnotator(std::string(replayAnnotator)); });
    m_script = std::move(script);
    m_passedStop = false;
    setPaused(false);
}

void Autoplay::setPaused(bool paused)
{
    if (!m_script)
        return;
    if (paused)
        m_timer.stop();
    else
        m_timer.start();
    emit changed();
}

void Autoplay::setRate(int rate)
{
    m_rate = rate;
    m_timer.setInterval(1000 / rate);
}

std::optional<Label> Autoplay::answer() const
{
    const auto question = m_script ? m_workspace.current() : std::nullopt;
    if (!question)
        return std::nullopt;
    const Project& project = m_workspace.project();
    return project.task().current(project.labels(), *m_script->answers[std::size_t(question->item)]);
}

void Autoplay::step()
{
    if (m_workspace.training())
        return;
    const bool atStop = !m_passedStop && m_workspace.status().advice.advisesStop();
    m_passedStop = m_passedStop || atStop;
    const std::optional<Label> label = answer();
    if (atStop || !label || !m_workspace.label(*label))
        setPaused(true);
}

} // namespace plateau
