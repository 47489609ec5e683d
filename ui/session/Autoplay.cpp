#include "ui/session/Autoplay.h"

#include "core/data/NumberLabels.h"
#include "core/project/NewProject.h"
#include "core/task/TaskTraits.h"
#include "ui/session/Workspace.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace plateau {

Autoplay::Script Autoplay::prepare(const Source& source, const Progress& progress)
{
    const QFileInfo file(source.path);
    const std::string name = file.fileName().toStdString();
    Script script{std::make_shared<QTemporaryDir>(), {}, givenLabels(source.table)};
    if (looksContinuous(source.table)) {
        script.numbers = labelNumbers(source.table);
        script.answers.unlabeled =
            std::size_t(std::ranges::count_if(script.numbers, [](const auto& number) { return !number; }));
    }
    if (source.offersLabelSets)
        throw Error("{} has several classes an item, which the window does not replay. Run it in the Lab.",
                    name);
    if (script.answers.classes.size() < 2) {
        throw Error("{} has no label column with two or more classes, so there is nothing to replay. Name "
                    "that column \"label\", or use Open Data to label the file yourself.",
                    name);
    }
    if (script.answers.unlabeled > 0) {
        throw Error("{} has no label for {} of its items, and a replay needs them all. Use Open Data to "
                    "label the rest yourself.",
                    name, script.answers.unlabeled);
    }
    if (!script.folder->isValid())
        throw Error("No temporary folder could be made: {}.", script.folder->errorString().toStdString());

    script.projectPath = script.folder->filePath(file.completeBaseName() + ".plateau");
    NewProject options;
    if (script.numbers.empty())
        options.classes = script.answers.classes;
    options.settings = defaultSettings((script.numbers.empty() ? classTask : numberTask).task);
    options.keepLabels = false;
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

std::optional<ClassId> Autoplay::answer() const
{
    const auto question = m_script ? m_workspace.current() : std::nullopt;
    if (!question || !m_script->numbers.empty())
        return std::nullopt;
    // By position, as a class may be renamed while the replay runs.
    const int position = m_script->answers.rows[std::size_t(question->item)];
    return m_workspace.project().labels().classes()[std::size_t(position)].id;
}

std::optional<double> Autoplay::number() const
{
    const auto question = m_script && !m_script->numbers.empty() ? m_workspace.current() : std::nullopt;
    return question ? m_script->numbers[std::size_t(question->item)] : std::nullopt;
}

void Autoplay::step()
{
    if (m_workspace.training())
        return;
    const bool atStop = !m_passedStop && m_workspace.status().advice.advisesStop();
    m_passedStop = m_passedStop || atStop;
    std::optional<Label> label = answer();
    if (const auto value = number())
        label = Label::ofNumber(*value);
    if (atStop || !label || !m_workspace.label(*label))
        setPaused(true);
}

} // namespace plateau
