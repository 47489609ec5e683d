#include "ui/session/Workspace.h"

#include "core/labels/Decisions.h"
#include "core/project/Learner.h"
#include "core/project/Priority.h"
#include "core/wording/GoalText.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/GuessWorker.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace plateau {

Workspace::Workspace()
    : Session(std::chrono::milliseconds(40))
    , m_encoder(new EncoderWorker(*this))
    , m_guesser(new GuessWorker(*this))
{
    m_trainingDelay.setSingleShot(true);
    m_trainingDelay.setTimerType(Qt::PreciseTimer);
    connect(&m_trainingDelay, &QTimer::timeout, this, &Workspace::runRounds);
    connect(&m_training, &Job::progressed, this, &Workspace::trainingProgressed);
    connect(&m_training, &Job::failed, this, &Workspace::finishTraining);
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
    stopTraining();
    emit trainingChanged();
}

std::unique_ptr<Project> Workspace::release()
{
    stopTraining();
    std::unique_ptr<Project> project = std::move(m_project);
    close();
    return project;
}

void Workspace::adopt(std::unique_ptr<Project> project, std::shared_ptr<Learner> learner)
{
    stopTraining();
    m_project = std::move(project);
    m_learner = m_project && !learner ? std::make_shared<Learner>() : std::move(learner);
    m_latestRound.reset();
    m_status.reset();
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

void Workspace::cancelTraining()
{
    if (!training())
        return;
    stopTraining();
    if (problem().kind != Problem::Kind::NotSaved)
        setProblem(
            {Problem::Kind::NotTrained, tr("Training was cancelled. It starts again with your next label.")});
    emit trainingChanged();
}

ExportOffer Workspace::prepareExport()
{
    const Labels& labels = m_project->labels();
    return {.labeled = status().counts.labeled + status().counts.shared,
            .unlabeled = status().counts.left,
            .predictions = status().advice.kind != Advice::Kind::Starting || status().guesses,
            .notes = !labels.notes().empty() || !labels.flags().empty(),
            .quality = readout().predictionQuality,
            .isAtStop = status().advice.kind == Advice::Kind::Stop,
            .probabilities = m_project->task().hasClasses,
            .sets = m_project->task().hasSets,
            .goal = goalText(m_project->settings().goal).exportTitle,
            .labels = std::make_shared<const Labels>(labels),
            .annotators = decisionsOf(m_project->log()).people.size() > 1};
}

Session::Exporter Workspace::exporter() const
{
    return [snapshot = m_project->snapshot(), learner = m_learner](const auto&... request) {
        return exportProject(snapshot, *learner, request...);
    };
}

bool Workspace::edit(const Edit& change)
{
    const auto isMade = std::make_shared<bool>();
    return commit([=, this] { *isMade = editOrWarn(change, [=, this] { edit(change); }); }) && *isMade;
}

std::optional<QString> Workspace::attempt(const Edit& change, const std::function<void()>& again)
{
    bool isHeldBack = false;
    const QString failure = tryStep([&] { isHeldBack = !editOrWarn(change, again); });
    return isHeldBack ? std::nullopt : std::optional(failure);
}

/// @return false if the edit was held back.
bool Workspace::editOrWarn(const Edit& change, const std::function<void()>& again)
{
    if (m_acceptsLoss) {
        change(*m_project);
        return true;
    }
    const auto loss = m_project->editUnlessClaimIsLost([&] { change(*m_project); });
    if (loss)
        emit claimAtStake(lossText(*loss), [this, again] {
            const QScopedValueRollback accepts(m_acceptsLoss, true);
            again();
        });
    return !loss;
}

bool Workspace::label(const Label& answer)
{
    const auto question = current();
    return question && edit([=](Project& project) { project.label(question->item, answer); });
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
        stopTraining();
        emit trainingChanged();
    });
}

QString Workspace::storeVectors(const VectorBatch& batch)
{
    if (QString failure = failureOf([&] { m_project->storeVectors(batch); }); !failure.isEmpty())
        return failure;
    if (!m_project->vectorsDue()) {
        emit edited();
        invalidateStatus();
        train();
    }
    return {};
}

QString Workspace::storeGuesses(std::span<const ItemGuess> guesses, bool replacesAll)
{
    return failureOf([&] { m_project->storeGuesses(guesses, replacesAll); });
}

QString Workspace::useGuesses()
{
    QString failure = failureOf([&] { m_project->useGuesses(); });
    emit edited();
    invalidateStatus();
    train();
    return failure;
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

void Workspace::stopTraining()
{
    m_trainingDelay.stop();
    m_training.abandonAndWait();
    m_storeFailure.clear();
}

void Workspace::train()
{
    if (!m_project || training() || !m_project->roundDue())
        return;
    // A timer of 0 would fire before the window is painted.
    m_trainingDelay.start(1);
    emit trainingChanged();
}

void Workspace::runRounds()
{
    const auto deliver = [this](const std::shared_ptr<const Round>& round) {
        m_training.post([this, round] { takeRound(round); });
    };
    // The ranking comes before its round, which waits for the stopping rules.
    const auto offer = [this](const std::vector<Question>& ranking) {
        m_training.post([this, ranking] { m_project->offerRanking(ranking); });
    };
    auto work = [learner = m_learner, snapshot = m_project->snapshot(), deliver,
                 offer](const Progress& progress) mutable {
        yieldToWindow(Urgency::Soon);
        learner->catchUp(std::move(snapshot), deliver, progress, offer);
    };
    m_training.run(std::move(work), [this] { finishTraining({}); });
}

void Workspace::takeRound(const std::shared_ptr<const Round>& round)
{
    // Rounds are stored in order, so those after a lost one are run again.
    if (m_storeFailure.isEmpty())
        m_storeFailure = failureOf([&] { m_project->storeRound(*round); });
    if (!m_storeFailure.isEmpty())
        return;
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
