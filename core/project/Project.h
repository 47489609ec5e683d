#pragma once

#include "core/base/Progress.h"
#include "core/labels/LabelLog.h"
#include "core/loop/Round.h"
#include "core/loop/Status.h"
#include "core/project/Snapshot.h"
#include "core/task/TaskTraits.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>

class QLockFile;

namespace plateau {

class Database;
class Smoothing;
struct Addition;
struct ClaimLoss;
struct MergePlan;
struct OwnEmbeddings;
struct LoopFeatures;
struct VectorBatch;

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
    /// Unless it is opened to edit, every change throws, but rounds and features are taken in.
    Project(const QString& path, Opening opening);
    ~Project();

    /// For a watcher: takes in what has been committed since. @throws Error.
    void refresh();
    /// Whether `file` is still the one that was opened, with this log or more of it.
    [[nodiscard]] bool follows(const Database& file) const;

    [[nodiscard]] const QString& path() const { return m_now.path; }
    [[nodiscard]] const std::vector<Column>& columns() const { return m_now.columns; }
    [[nodiscard]] const Settings& settings() const { return m_now.settings; }
    [[nodiscard]] const TaskTraits& task() const { return traitsOf(settings().task); }
    [[nodiscard]] const LabelLog& log() const { return m_now.log; }
    [[nodiscard]] const Labels& labels() const { return m_now.log.labels(); }
    [[nodiscard]] const std::vector<RoundSummary>& history() const { return m_now.history; }
    [[nodiscard]] Status status() const { return statusOf(m_now); }
    [[nodiscard]] const Snapshot& state() const { return m_now; }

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
    [[nodiscard]] std::optional<Question> current() const { return m_now.shown; }
    /// current(), and the questions that would follow it if no round came in between.
    [[nodiscard]] std::vector<Question> upcoming(std::size_t count) const
    {
        return upcomingQuestions(m_now, count);
    }

    /// The name recorded with events from now on. At first it is the one that this copy was made for, or else
    /// the user's login name.
    void setAnnotator(std::string name);
    /// The same, and the file remembers it. An empty name goes back to the login name.
    void keepAnnotator(const std::string& name);
    [[nodiscard]] const std::string& annotator() const { return m_annotator; }

    /// @throws Error if there is no such item or class.
    void label(ItemId item, const Label& label);
    /// The same for a class's id, or a number.
    void label(ItemId item, Target target) { label(item, task().fromTarget(target)); }
    /// Labels it as guessToShow() says, and records that. @throws Error if that is nothing.
    void acceptGuess(ItemId item);
    /// Puts the item off until nothing else is left. One that has a label keeps it, and is only passed over.
    void skip(ItemId item);
    void exclude(ItemId item);

    /// Each of these is one action, however many items it names. Items that are already as asked are passed
    /// over; if all are, nothing is recorded.
    void labelMany(std::span<const ItemId> items, const Label& label);
    void labelMany(std::span<const ItemId> items, Target target)
    {
        labelMany(items, task().fromTarget(target));
    }
    /// Where items may have several classes: gives them one more, or takes it away. Done to many items, it
    /// says nothing of their other classes.
    void setClass(std::span<const ItemId> items, ClassId id, bool has);
    void skipMany(std::span<const ItemId> items);
    void excludeMany(std::span<const ItemId> items);
    /// Takes away a label, an exclusion, a conflict or "later", so that the item can be asked again. A mark
    /// that the item only shares is taken from the duplicates that it comes from.
    void clear(std::span<const ItemId> items);
    void setFlag(std::span<const ItemId> items, bool flagged);

    /// Makes the items, and their duplicates, duplicates of one another. The fullest is the one to be asked.
    /// @throws Error if their labels differ.
    void joinDuplicates(std::span<const ItemId> items);
    /// Takes each item out of its group, and says that none is a duplicate of another. A label stays with the
    /// item that it was given to, and those that only shared it are asked.
    void splitDuplicates(std::span<const ItemId> items);

    /// Says that the item's label is right, or that `correction` is. It is then no likely mistake.
    /// @throws Error if the item has no label and none is given.
    void confirm(ItemId item, const std::optional<Label>& correction = std::nullopt);
    /// An empty text removes the note, or the guidelines. Read them from labels().
    void setNote(ItemId item, const std::string& text);
    void setGuidelines(const std::string& text);

    /// The stages of a systematic review, which core/goals/find/Stages.h reads. The model sees none of this.
    /// A reason that is not on the list is added to it, and an empty one takes the reason away.
    /// @throws Error if one of the items was not excluded when it was screened.
    void setExclusionReason(std::span<const ItemId> items, const std::string& reason);
    /// One a line. An empty text brings back the usual ones.
    void setReasonList(const std::string& reasons);
    /// @throws Error if one of the items was not included when it was screened.
    void decideFullText(std::span<const ItemId> items, FullText decision, const std::string& reason = {});
    /// `place` is an http(s) link, a DOI or a PDF file; if it is empty, the item's link and file are removed.
    /// @throws Error for anything else.
    void attachFullText(ItemId item, const QString& place);

    /// Takes back the last action. If that answered one item, the item becomes current().
    /// @return false if there is none.
    bool undo();
    bool redo();

    /// @throws Error if the name is empty or taken.
    ClassId addClass(const std::string& name);
    void renameClass(ClassId id, const std::string& name);
    /// Gives the items of `from` the class `into`, which keeps its name, key and colour, and gains the
    /// other's definition and examples.
    void mergeClasses(ClassId from, ClassId into);
    /// Its items are unlabeled again; where they may have several classes, they keep the others.
    /// @throws Error if it is the only class, and an item has a label.
    void removeClass(ClassId id);
    /// "#rrggbb", or empty for the default. @throws Error for anything else.
    void setClassColour(ClassId id, const std::string& colour);
    /// A digit, a letter from a to z, or empty for none. @throws Error if another class has it.
    void setClassKey(ClassId id, const std::string& key);
    /// Words and phrases, with commas between them, that the window marks in texts. The model never sees
    /// them.
    void setClassKeywords(ClassId id, const std::string& keywords);
    /// The class's entry in the codebook. The examples are one a line. The model sees neither.
    void setClassDefinition(ClassId id, const std::string& definition);
    void setClassExamples(ClassId id, const std::string& examples);
    /// Makes all the edits that `edits` calls on this project one action and one commit, or, if any throws,
    /// none. It is for those of items, classes and guidelines: not for undo, settings, merges or added data.
    void asOneAction(const std::function<void()>& edits);

    /// `guard` hears of each action that takes away a standing claim, just before the commit. If it throws,
    /// nothing is changed. It never hears of an answer for one item, an undo or a redo.
    void setClaimGuard(std::function<void(const ClaimLoss&)> guard) { m_claimGuard = std::move(guard); }
    /// Calls `edit`, but calls off its action if that would take away a standing claim.
    /// @return what would be lost; null if the edit was made.
    [[nodiscard]] std::shared_ptr<const ClaimLoss> editUnlessClaimIsLost(const std::function<void()>& edit);

    /// Takes in what prepareAddition() made, as one action. The features change: first stop the rounds that
    /// are under way, and afterwards use a new `Learner(addition.features)`. Undo and redo need neither.
    /// @throws Error if the project was edited since the snapshot; Cancelled.
    void addData(const Addition& addition, const Progress& progress = {});
    /// Takes in what planMerge() made, as one action; nothing if the plan changes nothing.
    /// @throws Error if the project was edited since the snapshot.
    void merge(const MergePlan& plan);

    /// The task can change only from one class an item to several; see withTask().
    /// A new encoder takes effect once its vectors are stored, and the built-in features at once.
    void setSettings(const Settings& chosen);

    /// A reader may do so too, while no other program has the project open.
    [[nodiscard]] bool mayStoreVectors() const;
    /// Whether the settings want an encoder that the model does not learn from yet.
    [[nodiscard]] bool vectorsDue() const;
    /// Takes in what nextVectors() made. With the last batch, one event switches the model over.
    void storeVectors(const VectorBatch& batch);
    /// Takes in what prepareEmbeddings() made, in place of any encoder. As after addData(), use a new
    /// Learner.
    void useEmbeddings(const OwnEmbeddings& embeddings, const Progress& progress = {});

    /// Saves another model's guesses, each in place of the item's earlier one. An empty answer is no guess.
    /// They take effect with useGuesses(), or when the project is next opened.
    /// @param replacesAll forgets every earlier guess.
    void storeGuesses(std::span<const ItemGuess> guesses, bool replacesAll = false);
    /// Has the model start afresh from the saved guesses.
    void useGuesses();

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
    void storeFeatures(const LoopFeatures& features);
    void storeSmoothing(Revision featuresSince, const Smoothing& smoothing);

private:
    void write(const std::function<void()>& change);
    void writeDerived(const std::function<void(Database&)>& change);
    void guardClaim(Revision start, const Settings& next) const;
    void checkUnchanged() const;
    void switchFeatures(const std::string& encoder);
    void record(Event event);
    void recordAll(std::span<const Event> events);
    void checkRevision(Revision revision) const;
    void show(std::optional<Question> question);
    void mark(EventKind kind, ItemId item) { record(markEvent(m_now, kind, item)); }
    void forEach(std::span<const ItemId> items, const std::function<void(ItemId)>& edit);
    [[nodiscard]] Event stamped(Event event) const;
    void checkItem(ItemId item) const;
    void checkClass(ClassId id) const;
    void setClassProperty(EventKind kind, ClassId id, const std::string& text);
    [[nodiscard]] std::string freeClassName(const std::string& name) const;

    std::unique_ptr<QLockFile> m_lock;
    std::unique_ptr<Database> m_database;
    Snapshot m_now;

    std::string m_annotator;
    bool m_savesDerived; ///< Whether a reader still offers its rounds and features to the file.
    std::function<void(const ClaimLoss&)> m_claimGuard;
    std::optional<Revision> m_actionStart; ///< Set within asOneAction().
};

} // namespace plateau
