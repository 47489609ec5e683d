#include "ui/session/Workspace.h"

#include "core/loop/goals/Goal.h"
#include "core/project/review/Explainer.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Trainer.h"

#include <algorithm>

namespace plateau {

Workspace::Workspace()
    : Session(std::chrono::milliseconds(40))
    , m_encoder(new EncoderWorker(*this))
{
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

void Workspace::moveTo(const QString& path)
{
    m_project->saveAs(path);
    // Rounds that are under way read the old file.
    resetTrainer();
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
    if (m_project)
        resetTrainer();
    announceProject();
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

void Workspace::cancelTraining()
{
    if (!training())
        return;
    resetTrainer();
    if (problem().kind != Problem::Kind::NotSaved)
        setProblem(
            {Problem::Kind::NotTrained, tr("Training was cancelled. It starts again with your next label.")});
    emit trainingChanged();
}

ExportOffer Workspace::prepareExport()
{
    const Labels& labels = m_project->labels();
    const Goal* const goal = &goalNamed(m_project->settings().goal);
    return {.labeled = status().counts.labeled + status().counts.shared,
            .unlabeled = status().counts.left,
            .predictions = status().advice.kind != Advice::Kind::Starting,
            .notes = !labels.notes().empty() || !labels.flags().empty(),
            .quality = readout().predictionQuality,
            .isAtStop = status().advice.kind == Advice::Kind::Stop,
            .probabilities = m_project->task().hasClasses,
            .sets = m_project->task().hasSets,
            .goal = goal == &findGoal       ? tr("Every item, with the unread ones &ranked")
                    : goal == &completeGoal ? tr("Every item, with the &model’s labels for the rest")
                                            : QString()};
}

Session::Exporter Workspace::exporter() const
{
    return [snapshot = m_project->snapshot(), learner = m_learner](const auto&... request) {
        return exportProject(snapshot, *learner, request...);
    };
}

bool Workspace::edit(const Edit& change)
{
    return commit([this, change] { change(*m_project); });
}

QString Workspace::attempt(const Edit& change)
{
    return tryStep([&] { change(*m_project); });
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
    const bool any = canUndo();
    const bool saved = edit([](Project& project) { project.undo(); });
    if (any && saved)
        emit undone(m_project->log().redoable(), false);
    return saved;
}

bool Workspace::redo()
{
    const bool any = canRedo();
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

QString Workspace::storeVectors(const VectorBatch& batch)
{
    try {
        m_project->storeVectors(batch);
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    if (!m_project->vectorsDue()) {
        emit edited();
        invalidateStatus();
        train();
    }
    return {};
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
    if (problem().kind != Problem::Kind::NotSaved)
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
    Session::invalidateStatus();
}

} // namespace plateau
