#include "ui/session/Workspace.h"

#include "core/project/review/Explainer.h"
#include "ui/session/Trainer.h"

#include <algorithm>

namespace plateau {

Workspace::Workspace()
{
    m_statusTimer.setSingleShot(true);
    m_statusTimer.setInterval(40);
    connect(&m_statusTimer, &QTimer::timeout, this, &Workspace::statusChanged);
}

Workspace::~Workspace() = default;

void Workspace::open(const QString& path)
{
    adopt(std::make_unique<Project>(path));
}

void Workspace::close()
{
    adopt(nullptr);
}

void Workspace::saveAs(const QString& path)
{
    m_project->saveAs(path);
    // Rounds that are under way read the old file.
    resetTrainer();
    emit moved();
    retry();
    emit trainingChanged();
}

std::unique_ptr<Project> Workspace::release()
{
    m_trainer.reset();
    std::unique_ptr<Project> project = std::move(m_project);
    close();
    return project;
}

void Workspace::adopt(std::unique_ptr<Project> project, std::shared_ptr<Learner> learner)
{
    m_trainer.reset();
    m_project = std::move(project);
    m_learner = m_project && !learner ? std::make_shared<Learner>() : std::move(learner);
    m_explainer = std::make_shared<Explainer>();
    m_latestRound.reset();
    m_status.reset();
    m_failedEdit = nullptr;
    if (m_project)
        resetTrainer();
    setProblem({});
    emit projectChanged();
    emit edited();
    emit statusChanged();
    train();
    emit trainingChanged();
}

const Status& Workspace::status() const
{
    if (!m_status)
        m_status = m_project->status();
    return *m_status;
}

std::optional<Question> Workspace::current() const
{
    return m_project ? m_project->current() : std::nullopt;
}

bool Workspace::training() const
{
    return m_trainer && m_trainer->busy();
}

bool Workspace::edit(const Edit& change)
{
    if (!m_project)
        return false;
    const QString failure = attempt(change);
    if (!failure.isEmpty()) {
        m_failedEdit = change;
        setProblem({Problem::Kind::NotSaved, failure});
    }
    return failure.isEmpty();
}

QString Workspace::attempt(const Edit& change)
{
    try {
        change(*m_project);
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
    m_failedEdit = nullptr;
    if (m_problem.kind == Problem::Kind::NotSaved)
        setProblem({});
    invalidateStatus();
    emit edited();
    train();
    return {};
}

bool Workspace::retry()
{
    if (m_failedEdit)
        return edit(Edit(m_failedEdit));
    setProblem({});
    train();
    return true;
}

bool Workspace::label(Target target)
{
    const auto question = current();
    return question && edit([=](Project& project) { project.label(question->item, target); });
}

bool Workspace::later()
{
    const auto question = current();
    return question && edit([=](Project& project) { project.skip(question->item); });
}

bool Workspace::exclude()
{
    const auto question = current();
    return question && edit([=](Project& project) { project.exclude(question->item); });
}

bool Workspace::undo()
{
    const bool any = m_project && !m_project->log().undoable().empty();
    const bool saved = edit([](Project& project) { project.undo(); });
    if (any && saved)
        emit undone(m_project->log().redoable(), false);
    return saved;
}

bool Workspace::redo()
{
    const bool any = m_project && !m_project->log().redoable().empty();
    const bool saved = edit([](Project& project) { project.redo(); });
    if (any && saved)
        emit undone(m_project->log().undoable(), true);
    return saved;
}

void Workspace::relinkImages(const QString& folder)
{
    m_project->relinkImages(folder);
    emit edited();
}

bool Workspace::setSettings(const Settings& settings)
{
    return edit([this, settings](Project& project) {
        project.setSettings(settings);
        // Rounds that are under way follow the old settings.
        resetTrainer();
        emit trainingChanged();
    });
}

std::size_t Workspace::checksLeft() const
{
    if (!m_project)
        return 0;
    const Labels& labels = m_project->labels();
    return std::size_t(std::ranges::count_if(
        labels.items().reserve, [&](ItemId item) { return labels.markOf(item).state == Mark::State::Open; }));
}

bool Workspace::checkMore(std::size_t count)
{
    if (!m_project)
        return false;
    Settings settings = m_project->settings();
    settings.checksNow = status().counts.checks + std::min(count, checksLeft());
    return setSettings(settings);
}

void Workspace::resetTrainer()
{
    m_trainer = std::make_unique<Trainer>(m_learner);
    m_storeFailure.clear();
    connect(m_trainer.get(), &Trainer::ranked, this,
            [this](const std::vector<Question>& ranking) { m_project->offerRanking(ranking); });
    connect(m_trainer.get(), &Trainer::roundReady, this, &Workspace::takeRound);
    connect(m_trainer.get(), &Trainer::progressed, this, &Workspace::trainingProgressed);
    connect(m_trainer.get(), &Trainer::finished, this, &Workspace::finishTraining);
}

void Workspace::train()
{
    if (!m_project || training() || !m_project->roundDue())
        return;
    m_trainer->start([this] { return m_project->snapshot(); });
    emit trainingChanged();
}

void Workspace::takeRound(const std::shared_ptr<const Round>& round)
{
    // Rounds are stored in order, so those after a lost one are run again.
    if (!m_storeFailure.isEmpty())
        return;
    try {
        m_project->storeRound(*round);
    } catch (const std::exception& error) {
        m_storeFailure = QString::fromUtf8(error.what());
        return;
    }
    m_latestRound = round;
    invalidateStatus();
}

void Workspace::finishTraining(const QString& failure)
{
    const QString message = m_storeFailure.isEmpty() ? failure : m_storeFailure;
    m_storeFailure.clear();
    // An unsaved label matters more than a stale model, so its message stays.
    if (m_problem.kind != Problem::Kind::NotSaved)
        setProblem(message.isEmpty() ? Problem{} : Problem{Problem::Kind::NotTrained, message});
    // After a failure, wait for the next edit or retry() rather than spin.
    if (message.isEmpty())
        train();
    if (message.isEmpty() && !training())
        saveFeatures();
    emit trainingChanged();
}

void Workspace::saveFeatures()
{
    // An export shares the learner, and may be using it.
    if (m_learner.use_count() > 2)
        return;
    try {
        m_learner->saveFeatures(*m_project);
    } catch (const std::exception& error) {
        // It is only a cache: the features are built again at the next opening.
        qWarning("%s", error.what());
    }
}

void Workspace::invalidateStatus()
{
    m_status.reset();
    if (!m_statusTimer.isActive())
        m_statusTimer.start();
}

void Workspace::setProblem(Problem problem)
{
    if (problem.kind == m_problem.kind && problem.message == m_problem.message)
        return;
    m_problem = std::move(problem);
    emit problemChanged();
}

} // namespace plateau
