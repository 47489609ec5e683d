#pragma once

#include "core/project/Project.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <memory>

namespace plateau {

class Explainer;
class Learner;
class Trainer;

/// The one object that widgets talk to. It owns the open project and keeps its model up to date.
///
/// An edit never throws. It returns true once it is on disk; otherwise nothing has changed, problem() says
/// why, and retry() makes the same edit again.
class Workspace final : public QObject
{
    Q_OBJECT

public:
    using Edit = std::function<void(Project&)>;

    struct Problem
    {
        enum class Kind { None, NotSaved, NotTrained };

        Kind kind = Kind::None;
        QString message;
    };

    Workspace();
    ~Workspace() override;

    /// @throws Error, and the project that was open stays open.
    void open(const QString& path);
    void close();
    /// Carries on in a copy of the project, and makes there the edit that had failed, if any.
    /// @throws Error, and the project stays where it was.
    void saveAs(const QString& path);
    /// @throws Error, as Project::relinkImages() does.
    void relinkImages(const QString& folder);
    [[nodiscard]] bool isOpen() const { return m_project != nullptr; }

    /// Closes the project but hands it over, still locked, for a long edit on another thread.
    [[nodiscard]] std::unique_ptr<Project> release();
    /// Opens a project that was released. @param learner null for a new one.
    void adopt(std::unique_ptr<Project> project, std::shared_ptr<Learner> learner = nullptr);

    /// These four need an open project.
    [[nodiscard]] const Project& project() const { return *m_project; }
    [[nodiscard]] std::shared_ptr<Learner> learner() const { return m_learner; }
    [[nodiscard]] std::shared_ptr<Explainer> explainer() const { return m_explainer; }
    [[nodiscard]] const Status& status() const;

    /// The item on screen; nothing if there is no project, or no item is left.
    [[nodiscard]] std::optional<Question> current() const;
    /// The newest round since the project was opened; may be null.
    [[nodiscard]] std::shared_ptr<const Round> latestRound() const { return m_latestRound; }
    [[nodiscard]] bool training() const;
    /// Whether a statusChanged() is yet to come.
    [[nodiscard]] bool statusPending() const { return m_statusTimer.isActive(); }
    [[nodiscard]] const Problem& problem() const { return m_problem; }

    /// Every change passes through here. `change` must stay valid, as retry() may call it later.
    bool edit(const Edit& change);
    bool retry();
    /// For a dialog that reports a failure itself: it does not become the problem().
    /// @return why nothing changed; empty if the edit is on disk.
    [[nodiscard]] QString attempt(const Edit& change);

    /// These three act on current().
    bool label(Target target);
    bool later();
    bool exclude();

    bool undo();
    bool redo();
    bool setSettings(const Settings& settings);

    /// Check items that have not been asked yet.
    [[nodiscard]] std::size_t checksLeft() const;
    /// Makes the next `count` questions check items, or as many as are left.
    bool checkMore(std::size_t count);

signals:
    /// A project was opened or closed. edited() and statusChanged() follow.
    void projectChanged();
    /// The labels, the classes, the settings or the current item changed.
    void edited();
    /// Follows the edited() of an undo or a redo. `action` lasts until the next edit.
    void undone(std::span<const plateau::Event> action, bool redone);
    /// Follows edits and rounds a moment later, so that charts never delay the next item.
    void statusChanged();
    /// The project carries on in another file.
    void moved();
    void problemChanged();
    void trainingChanged();
    void trainingProgressed(const QString& stage, int percent);

private:
    void resetTrainer();
    void train();
    void takeRound(const std::shared_ptr<const Round>& round);
    void finishTraining(const QString& failure);
    void saveFeatures();
    void invalidateStatus();
    void setProblem(Problem problem);

    std::unique_ptr<Project> m_project;
    std::shared_ptr<Learner> m_learner;
    std::shared_ptr<Explainer> m_explainer;
    std::unique_ptr<Trainer> m_trainer;
    std::shared_ptr<const Round> m_latestRound;
    mutable std::optional<Status> m_status;
    QTimer m_statusTimer;
    Problem m_problem;
    Edit m_failedEdit;
    QString m_storeFailure; ///< Why a round of the run in progress could not be stored.
};

} // namespace plateau
