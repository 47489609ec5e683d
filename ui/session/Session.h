#pragma once

#include "core/project/export/Export.h"
#include "core/wording/Readout.h"

#include <QObject>
#include <QTimer>

#include <functional>

namespace plateau {

/// What an export could hold.
struct ExportOffer
{
    std::size_t labeled = 0;
    std::size_t unlabeled = 0;
    bool predictions = false;
    bool notes = false;         ///< Or flags.
    QString quality;            ///< Readout::predictionQuality.
    bool isAtStop = false;      ///< Predictions are then what most people came for.
    bool probabilities = false; ///< Each class has one.
    bool sets = false;          ///< An item may have several classes.
    QString goal = {};          ///< Names the export that the goal is for, if it has one of its own.
    std::shared_ptr<const Labels> labels = {}; ///< To choose items by, and to count them. Null for a stream.
    bool annotators = false;                   ///< Several people gave labels.
    /// Items that were chosen beforehand, such as those that Review lists, and what to call them.
    std::optional<std::vector<ItemId>> chosen = {};
    QString chosenTitle = {};
};

/// What the window does with a project of any kind: answer, undo, export and save under another name.
///
/// An edit never throws. It returns true once it is on disk; otherwise nothing has changed, problem() says
/// why, and retry() makes the same edit again.
class Session : public QObject
{
    Q_OBJECT

public:
    /// May run on any thread, and outlive the session.
    using Exporter = std::function<ExportSummary(const QString& path, const ExportOptions&, const Progress&)>;

    struct Problem
    {
        enum class Kind { None, NotSaved, NotTrained, NotRead };

        Kind kind = Kind::None;
        QString message;
    };

    [[nodiscard]] virtual bool isOpen() const = 0;
    /// Empty if no project is open.
    [[nodiscard]] virtual QString path() const = 0;
    /// The item that waits for an answer; -1 if there is none.
    [[nodiscard]] virtual ItemId asked() const = 0;
    [[nodiscard]] virtual bool canUndo() const = 0;
    [[nodiscard]] virtual bool canRedo() const = 0;
    [[nodiscard]] const Problem& problem() const { return m_problem; }
    /// Whether a statusChanged() is yet to come.
    [[nodiscard]] bool statusPending() const { return m_statusTimer.isActive(); }

    /// Answers asked().
    virtual bool label(const Label& answer) = 0;
    virtual bool undo() = 0;
    virtual bool redo() = 0;
    bool retry();

    /// These need an open project.
    [[nodiscard]] virtual const std::string& guidelines() const = 0;
    virtual bool setGuidelines(const std::string& text) = 0;
    [[nodiscard]] virtual Readout readout() const = 0;
    [[nodiscard]] virtual const std::vector<LabelClass>& classes() const = 0;
    [[nodiscard]] virtual ExportOffer prepareExport() = 0;
    [[nodiscard]] virtual Exporter exporter() const = 0;
    /// Goes on after prepareExport(), whether or not anything was exported.
    virtual void endExport() {}
    /// Carries on in a copy of the project, and makes there the edit that had failed, if any.
    /// @throws Error, and the project stays where it was.
    void saveAs(const QString& path);

signals:
    /// A project was opened or closed. edited() and statusChanged() follow.
    void projectChanged();
    /// The labels, the classes, the settings or the current item changed.
    void edited();
    /// Follows edits and rounds a moment later, so that charts never delay the next item.
    void statusChanged();
    /// The project carries on in another file.
    void moved();
    void problemChanged();

protected:
    using Step = std::function<void()>;

    explicit Session(std::chrono::milliseconds statusDelay);

    /// Makes an edit. `step` must stay valid, as retry() may call it later.
    bool commit(const Step& step);
    /// The same, but a failure does not become the problem(). @return why it failed; empty if it did not.
    [[nodiscard]] QString tryStep(const Step& step);
    /// Call once a project has been opened or closed.
    void announceProject();
    void setProblem(Problem problem);
    virtual void invalidateStatus();

private:
    /// Does the work that follows an edit: training, or reading on.
    virtual void proceed() = 0;
    virtual void moveTo(const QString& path) = 0;

    QTimer m_statusTimer;
    Problem m_problem;
    Step m_failedStep;
};

} // namespace plateau
