#pragma once

#include "core/project/Project.h"
#include "ui/session/Job.h"
#include "ui/session/Session.h"

#include <functional>
#include <memory>

namespace plateau {

class EncoderWorker;
class GuessWorker;
class Learner;

/// The session of a pool, whose items are all known. It owns the open project and keeps its model up to date.
class Workspace final : public Session
{
    Q_OBJECT

public:
    using Edit = std::function<void(Project&)>;

    Workspace();
    ~Workspace() override;

    /// @throws Error, and the project that was open stays open.
    void open(const QString& path);
    void close();
    /// @throws Error, as Project::relinkImages() does.
    void relinkImages(const QString& folder);

    [[nodiscard]] bool isOpen() const override { return m_project != nullptr; }
    [[nodiscard]] QString path() const override { return m_project ? m_project->path() : QString(); }
    [[nodiscard]] ItemId asked() const override { return current().value_or(Question{-1}).item; }
    [[nodiscard]] bool canUndo() const override { return m_project && !m_project->log().undoable().empty(); }
    [[nodiscard]] bool canRedo() const override { return m_project && !m_project->log().redoable().empty(); }
    [[nodiscard]] const std::vector<LabelClass>& classes() const override
    {
        return m_project->labels().classes();
    }
    [[nodiscard]] Readout readout() const override { return readoutOf(status(), m_project->settings()); }
    [[nodiscard]] const std::string& guidelines() const override { return m_project->labels().guidelines(); }
    bool setGuidelines(const std::string& text) override
    {
        return edit([text](Project& project) { project.setGuidelines(text); });
    }
    [[nodiscard]] ExportOffer prepareExport() override;
    [[nodiscard]] Exporter exporter() const override;

    /// Closes the project but hands it over, still locked, for a long edit on another thread.
    [[nodiscard]] std::unique_ptr<Project> release();
    /// Opens a project that was released. @param learner null for a new one.
    void adopt(std::unique_ptr<Project> project, std::shared_ptr<Learner> learner = nullptr);

    /// These three need an open project.
    [[nodiscard]] const Project& project() const { return *m_project; }
    [[nodiscard]] std::shared_ptr<Learner> learner() const { return m_learner; }
    [[nodiscard]] const Status& status() const;

    /// The item on screen; nothing if there is no project, or no item is left.
    [[nodiscard]] std::optional<Question> current() const;
    /// The newest round since the project was opened; may be null.
    [[nodiscard]] std::shared_ptr<const Round> latestRound() const { return m_latestRound; }
    [[nodiscard]] bool training() const { return m_trainingDelay.isActive() || m_training.busy(); }
    /// Until the next edit, or retry().
    void cancelTraining();

    /// Every change passes through here. `change` must stay valid, as retry() may call it later.
    /// One that would take away a standing claim is not made until claimAtStake() has been answered.
    bool edit(const Edit& change);
    /// For a dialog that reports a failure itself: it does not become the problem().
    /// @param again repeats the dialog's step, if it was held back for a claim and the user goes ahead.
    /// @return why nothing changed; empty if the edit is on disk; nothing if it was held back.
    [[nodiscard]] std::optional<QString> attempt(const Edit& change, const std::function<void()>& again);

    /// These three act on current().
    bool label(const Label& answer) override;
    bool later();
    bool exclude();

    bool undo() override;
    bool redo() override;
    bool setSettings(const Settings& settings);

    [[nodiscard]] EncoderWorker& encoder() const { return *m_encoder; }
    /// Unlike an edit, it leaves the page alone until the model switches over.
    /// @return why it failed; empty if it did not.
    [[nodiscard]] QString storeVectors(const VectorBatch& batch);

    [[nodiscard]] GuessWorker& guesser() const { return *m_guesser; }
    /// These two are as those of Project, and as storeVectors() in what they return.
    [[nodiscard]] QString storeGuesses(std::span<const ItemGuess> guesses, bool replacesAll);
    [[nodiscard]] QString useGuesses();

    /// Check items that have not been asked yet.
    [[nodiscard]] std::size_t checksLeft() const;
    /// Makes the next `count` questions check items, or as many as are left.
    bool checkMore(std::size_t count);

signals:
    /// An edit was held back, as it would cost what `warning` says. `goAhead` makes it all the same.
    void claimAtStake(const QString& warning, const std::function<void()>& goAhead);
    /// Follows the edited() of an undo or a redo. `action` lasts until the next edit.
    void undone(std::span<const plateau::Event> action, bool redone);
    void trainingChanged();
    void trainingProgressed(const QString& stage, double fraction);

private:
    [[nodiscard]] bool editOrWarn(const Edit& change, const std::function<void()>& again);
    void proceed() override { train(); }
    void moveTo(const QString& path) override;
    void stopTraining();
    void train();
    void runRounds();
    void takeRound(const std::shared_ptr<const Round>& round);
    void finishTraining(const QString& failure);
    void saveFeatures();
    void invalidateStatus() override;

    std::unique_ptr<Project> m_project;
    std::shared_ptr<Learner> m_learner;
    /// Rounds start a moment later, so that copying a large project does not delay the painting of the next
    /// item.
    QTimer m_trainingDelay;
    Job m_training;
    EncoderWorker* m_encoder;
    GuessWorker* m_guesser;
    std::shared_ptr<const Round> m_latestRound;
    mutable std::optional<Status> m_status;
    bool m_acceptsLoss = false; ///< While an edit that was held back is made after all.
    QString m_storeFailure;     ///< Why a round of the run in progress could not be stored.
};

} // namespace plateau
