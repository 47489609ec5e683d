#pragma once

#include "core/labels/Labels.h"
#include "core/project/file/ProjectKind.h"
#include "core/project/stream/StreamFeed.h"
#include "core/stream/StreamLearner.h"

#include <deque>

class QLockFile;

namespace plateau {

/// Makes a project file that stands before the stream's first item.
/// @throws Error, making nothing, if `path` exists or the setup is wrong.
void createStreamProject(const QString& path, StreamSetup setup);

enum class StreamPhase {
    Passing, ///< advance() has more to do.
    Asking,
    Waiting, ///< For the file to grow.
    Ended
};

/// An open stream project, and its only writer. Use it from one thread.
///
/// An answer is committed together with the position and the learner's state before its function returns. If
/// the write fails, the function throws Error and the object is as it was. Items that pass are committed in
/// batches: after a crash, those since the last batch are read again, with the same results.
class StreamProject
{
public:
    static constexpr std::size_t latestCount = 5;

    /// Does not touch the source. Unless it is opened to edit, use only its const functions.
    /// @throws Error as Project does.
    explicit StreamProject(const QString& path, Opening opening = Opening::Edit);
    ~StreamProject();

    [[nodiscard]] const QString& path() const { return m_database->path(); }
    [[nodiscard]] const QString& sourcePath() const { return m_setup.source; }
    [[nodiscard]] const StreamSetup& setup() const { return m_setup; }
    [[nodiscard]] const std::vector<Column>& columns() const { return m_setup.layout.columns; }
    [[nodiscard]] const std::vector<LabelClass>& classes() const { return m_classes; }
    [[nodiscard]] const StreamLearner& learner() const { return m_learner; }
    [[nodiscard]] const StreamRecord& record() const { return m_record; }
    [[nodiscard]] StreamPhase phase() const;
    /// Null unless the phase is Asking.
    [[nodiscard]] const StreamItem* question() const { return m_question ? &*m_question : nullptr; }
    /// The last items that passed or were answered, newest first.
    [[nodiscard]] const std::deque<StreamItem>& latest() const { return m_latest; }

    /// Reads one line, unless a question is open. Commits when a batch is full or the stream halts.
    /// @throws Error if the source or the write fails. Nothing is lost, and it can be called again.
    StreamPhase advance();
    /// Commits the items that have passed.
    void flush();

    /// @throws Error if no question is open, or there is no such class.
    void label(ClassId id);
    /// Lets the item in question pass with its prediction.
    void skip();

    /// The last 200 answers can be undone; of a very large learner, the last 20.
    [[nodiscard]] bool canUndo() const;
    /// Goes back to the last question, with the learner and the record exactly as they were then.
    void undo();
    /// Whether the open question has an answer that was undone.
    [[nodiscard]] bool canRedo() const;
    void redo();

    /// An item that has passed or been answered. @throws Error.
    [[nodiscard]] StreamItem item(ItemId id) const;
    /// Gives such an item a label, for the export. The online learner has moved on, and does not learn from
    /// it.
    void correct(ItemId id, ClassId label);
    [[nodiscard]] const StreamCorrections& corrections() const { return m_corrections; }

    [[nodiscard]] const std::string& guidelines() const { return m_guidelines; }
    void setGuidelines(const std::string& text);

    /// As Project::saveAs().
    void saveAs(const QString& path);

private:
    [[nodiscard]] StreamState state() const;
    void restore(const StreamState& state);
    void recall();
    void settle(const StreamItem& item, const Observation& observation);
    void showLatest(StreamItem item);
    void answer(Event event, std::optional<ClassId> label);
    void commit(std::optional<Event> event, const std::function<void()>& change = {});
    void track(const Event& event);

    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<Database> m_database;
    std::string m_id;
    StreamSetup m_setup;
    std::vector<LabelClass> m_classes;
    StreamLearner m_learner;
    StreamFeed m_feed;
    StreamRecord m_record;
    std::optional<StreamItem> m_question;
    std::deque<StreamItem> m_latest;
    std::vector<StreamItem> m_unsaved; ///< Decisions, without cells.
    bool m_waiting = false;

    Revision m_revision = 0;
    std::vector<Event> m_answers; ///< Those that stand.
    std::vector<Event> m_undone;
    ItemId m_oldestState = 0;
    StreamCorrections m_corrections;
    std::string m_guidelines;
};

} // namespace plateau
