#pragma once

#include "core/data/LabelLog.h"
#include "core/loop/Round.h"
#include "core/loop/Status.h"
#include "core/project/Snapshot.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>

class QLockFile;

namespace plateau {

class Database;
struct ProjectFeatures;

/// An open project file, and its only writer. Use it from one thread.
///
/// Every change is committed before its function returns. If the write fails, the function throws Error
/// and the object is as it was, so the same call can be tried again.
class Project
{
public:
    /// @throws Error, leaving the file untouched, if it is missing, foreign, damaged, from a newer
    /// release, or open in another program.
    explicit Project(const QString& path);
    ~Project();

    [[nodiscard]] const QString& path() const { return m_now.path; }
    [[nodiscard]] const std::vector<Column>& columns() const { return m_now.columns; }
    [[nodiscard]] const Settings& settings() const { return m_now.settings; }
    [[nodiscard]] const LabelLog& log() const { return m_now.log; }
    [[nodiscard]] const Labels& labels() const { return m_now.log.labels(); }
    [[nodiscard]] const std::vector<RoundSummary>& history() const { return m_now.history; }
    [[nodiscard]] Status status() const;

    /// The item's cells exactly as read, one for each column.
    [[nodiscard]] std::vector<std::string> cells(ItemId item) const;
    /// The file that a cell of an image column names.
    [[nodiscard]] QString imagePath(std::string_view cell) const;
    [[nodiscard]] const QString& imageFolder() const { return m_now.imageFolder; }
    /// Reads the pictures from `folder` from now on.
    /// @throws Error if most of them are not there.
    void relinkImages(const QString& folder);

    /// The item to show. It changes only with an action, never with a new ranking, and it is the same after
    /// reopening. Nothing if every item is labeled or excluded.
    [[nodiscard]] std::optional<Question> current() const;
    /// current(), and the questions that would follow it if no round came in between.
    [[nodiscard]] std::vector<Question> upcoming(std::size_t count) const;

    /// The name recorded with events from now on; the user's login name at first.
    void setAnnotator(std::string name);

    /// @throws Error if there is no such item or class.
    void label(ItemId item, Target target);
    /// Puts the item off until nothing else is left. One that has a label keeps it, and is only passed over.
    void skip(ItemId item);
    void exclude(ItemId item);
    /// Takes back the last action, and makes its item current(). @return false if there is none.
    bool undo();
    bool redo();

    /// @throws Error if the name is empty or taken.
    ClassId addClass(const std::string& name);
    void renameClass(ClassId id, const std::string& name);
    void setSettings(const Settings& settings);

    /// Copies the project to a new file and carries on there. It also rescues a project whose file was
    /// deleted or can no longer be written.
    /// @throws Error if `path` exists.
    void saveAs(const QString& path);

    /// Whether the log has events that call for a round that has not been stored.
    [[nodiscard]] bool roundDue() const;
    /// A copy of the project's state, for work on another thread.
    [[nodiscard]] Snapshot snapshot() const { return m_now; }
    /// Takes in a round that Learner made from a snapshot. Rounds must come in order; the log may have
    /// grown since. One that is no newer than the last stored is ignored.
    void storeRound(const Round& round);
    /// Uses a ranking for the next questions while the rest of its round is still being worked out.
    void offerRanking(std::vector<Question> ranking);
    /// Replaces the cache of features; see Learner::saveFeatures().
    void storeFeatures(const ProjectFeatures& features);

private:
    void write(const std::function<void()>& change);
    void checkUnchanged() const;
    void record(Event event);
    void show(std::optional<Question> question);
    void mark(EventKind kind, ItemId item, Target target);
    [[nodiscard]] std::optional<Question> firstInQueue(const Settings& settings) const;
    [[nodiscard]] std::optional<Question> questionAfter(const Event& event) const;
    [[nodiscard]] Reason reasonFor(ItemId item) const;
    [[nodiscard]] Event stamped(Event event) const;
    void checkItem(ItemId item) const;
    void checkClass(Target target) const;
    [[nodiscard]] std::string freeClassName(const std::string& name) const;

    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<Database> m_database;
    Snapshot m_now;
    std::optional<Question> m_shown;
    std::string m_annotator;
};

} // namespace plateau
