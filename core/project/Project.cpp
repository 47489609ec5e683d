#include "core/project/Project.h"

#include "core/data/Cells.h"
#include "core/io/images/Pictures.h"
#include "core/loop/History.h"
#include "core/loop/Queue.h"
#include "core/loop/Schedule.h"

#include "core/data/NumberLabels.h"
#include "core/encoders/Recommendation.h"
#include "core/loop/goals/Goal.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/file/StoredFields.h"
#include "core/project/intake/Encoding.h"
#include "core/project/rescue/Rescue.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>
#include <QScopeGuard>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// The question that an action answered, if it was about one item.
std::optional<Question> answeredBy(std::span<const Event> action)
{
    std::optional<Question> answered;
    for (const Event& event : action) {
        if (event.kind == EventKind::Merge || event.kind == EventKind::AddItems ||
            event.kind == EventKind::MergeClass || event.kind == EventKind::RemoveClass ||
            (event.marksItem() && answered && answered->item != event.item))
            return std::nullopt;
        if (event.marksItem())
            answered = Question{event.item, event.reason};
    }
    return answered;
}

} // namespace

Project::Project(const QString& path)
    : Project(path, Opening::Edit)
{
}

Project::Project(const QString& path, Opening opening)
    : m_lock(opening == Opening::Edit ? lockProject(path) : nullptr)
    , m_database(openProject(path, opening))
    , m_now(readSnapshot(*m_database))
    , m_shown(readShown(*m_database, labels().items().count()))
    , m_annotator(readMeta(*m_database, "annotator"))
    , m_savesDerived(opening == Opening::Read)
{
    m_now.isWatched = !m_lock;
    if (m_annotator.empty())
        m_annotator = loginName();
    if (!m_shown)
        m_shown = firstInQueue(settings());
}

Project::~Project() = default;

void Project::refresh()
{
    readNews(*m_database, m_now);
    m_shown = readShown(*m_database, labels().items().count());
}

bool Project::follows(const Database& file) const
{
    return !m_database->hasMoved() && readProjectId(file) == m_now.id &&
           readRevision(file) >= log().revision();
}

Status Project::status() const
{
    // A claim is withdrawn at once by a change that no round has seen yet.
    const bool isBehind = !history().empty() && history().back().basis < log().basis();
    const bool trains = goalNamed(settings().goal).asksChecks;
    Status status = assess(labels(), isBehind && !trains ? std::span<const RoundSummary>() : history(),
                           settings(), m_now.testTargets);
    status.changes = basisChanges(log(), history());
    status.secondsPerLabel = labelingPace(log());
    // Until a round has seen a change, what the rounds before it advise is about something else.
    if (isBehind && trains && status.advice.kind != Advice::Kind::Finished) {
        Advice& advice = status.advice;
        advice = {.kind = advice.advisesStop() ? Advice::Kind::KeepGoing : advice.kind,
                  .rule = advice.rule,
                  .missingClasses = advice.missingClasses};
    }
    return status;
}

std::vector<std::string> Project::cells(ItemId item) const
{
    checkItem(item);
    Table table;
    table.columns.resize(columns().size());
    table.appendPacked(readCells(*m_database, item));
    return table.row(0);
}

QString Project::imagePath(std::string_view cell) const
{
    cell = trimmed(cell);
    return picturePath(m_now.imageFolder, cell);
}

std::optional<Question> Project::current() const
{
    return m_shown;
}

std::vector<Question> Project::upcoming(std::size_t count) const
{
    return nextQuestions(labels(), agenda(settings()), settings(), count, m_shown);
}

void Project::setAnnotator(std::string name)
{
    m_annotator = std::move(name);
}

void Project::keepAnnotator(const std::string& name)
{
    write([&] { writeMeta(*m_database, "annotator", std::string_view(name)); });
    m_annotator = name.empty() ? loginName() : name;
}

void Project::label(ItemId item, Target target)
{
    checkItem(item);
    checkTarget(target);
    mark(EventKind::Label, item, target);
}

void Project::skip(ItemId item)
{
    checkItem(item);
    const Mark::State state = labels().markOf(item).state;
    if (state != Mark::State::Labeled && state != Mark::State::Conflict)
        mark(EventKind::Skip, item, 0);
    else if (m_shown && m_shown->item == item && !m_actionStart)
        show(firstInQueue(settings()));
}

void Project::exclude(ItemId item)
{
    checkItem(item);
    mark(EventKind::Exclude, item, 0);
}

bool Project::undo()
{
    if (log().undoable().empty())
        return false;
    record({.kind = EventKind::Retract});
    return true;
}

bool Project::redo()
{
    if (log().redoable().empty())
        return false;
    record({.kind = EventKind::Restore});
    return true;
}

void Project::asOneAction(const std::function<void()>& edits)
{
    if (m_actionStart) {
        edits();
        return;
    }
    std::optional<Question> shown = m_shown;
    write([&] {
        const Revision start = log().revision();
        m_actionStart = start;
        const auto end = qScopeGuard([&] { m_actionStart.reset(); });
        edits();
        if (log().revision() == start)
            return;
        shown = questionAfter(std::span(log().events()).subspan(start));
        writeShown(*m_database, shown);
    });
    m_shown = shown;
}

void Project::setSettings(const Settings& chosen)
{
    Settings settings = chosen;
    if (settings.encoder == automaticEncoder)
        settings.encoder = resolvedEncoder(settings.encoder, sampleRows(m_now));
    validate(settings);
    if (settings.findClass != m_now.settings.findClass)
        checkWantedClass(labels(), settings);
    const bool widens = traitsOf(settings.task).hasSets && &task() == &classTask;
    if (settings.task != m_now.settings.task && !widens)
        throw Error("A project cannot change between classes and numbers, or back to one class an item. Make "
                    "a new project.");
    // Whoever asks for more checks expects one at once.
    const std::optional<Question> shown =
        settings.checksNow > m_now.settings.checksNow ? firstInQueue(settings) : m_shown;
    write([&] {
        if (settings.encoder == builtInEncoder && !log().encoder().empty())
            switchFeatures({});
        else if (widens || needsRestart(m_now.settings, settings))
            m_now.log.append({stamped({.kind = EventKind::Restart})});
        if (wantedClass(labels(), settings) != wantedClass(labels(), m_now.settings))
            m_now.log.append({stamped(newSearch())});
        writeSettings(*m_database, settings);
        writeShown(*m_database, shown);
    });
    m_now.settings = settings;
    m_shown = shown;
}

void Project::saveAs(const QString& path)
{
    checkUnchanged();
    Snapshot moved = m_now;
    moved.path = QFileInfo(path).absoluteFilePath();
    DraftFile draft(path, m_now.path);
    {
        Database copy(draft.path(), Database::Mode::Create, path);
        copy.copyFrom(*m_database);
        copy.transaction([&] { writePaths(copy, moved); });
    }
    draft.publish();
    // After a deletion the old name is a fair choice, and its lock is still held.
    std::unique_ptr<QLockFile> lock =
        m_lock && m_lock->fileName() == lockPathOf(path) ? nullptr : lockProject(path);
    m_database = openProjectFile(moved.path);
    if (lock)
        m_lock = std::move(lock);
    m_now.path = moved.path;
}

bool Project::roundDue() const
{
    return history().empty() || nextRound(log(), history().back().revision, settings());
}

void Project::storeRound(const Round& round)
{
    if (round.summary.revision > log().revision())
        throw Error("A round of training does not belong to {}. Reopen the project.", path().toStdString());
    const auto isNew = [&] {
        return history().empty() || round.summary.revision > history().back().revision;
    };
    if (round.summary.revision < log().featuresSince() || !isNew())
        return;
    writeDerived([&](Database& file) {
        // A reader may have stored this round meanwhile.
        if (!isNew() || !hasSameLastRound(file, history()))
            return;
        // Those that appendRound() will drop. A long history is too much to copy between two keys.
        const auto outdated =
            std::ranges::lower_bound(history(), round.summary.labels, {}, &RoundSummary::labels);
        writeHistory(file, {outdated, history().end()}, {&round.summary, 1});
        writeRanking(file, round.ranking, round.warmStart);
    });
    if (!isNew())
        return;
    appendRound(m_now.history, round.summary);
    m_now.ranking = round.ranking;
    m_now.warmStart = round.warmStart;
}

void Project::offerRanking(std::vector<Question> ranking)
{
    m_now.ranking = std::move(ranking);
}

void Project::storeFeatures(const ProjectFeatures& features)
{
    try {
        writeDerived([&](Database& file) { writeFeatures(file, m_now, features, {}); });
    } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): each opening then makes them.
    }
}

/// Commits what `change` writes together with the events that it appends to the log, or forgets both.
void Project::write(const std::function<void()>& change)
{
    if (m_actionStart)
        throw Error("That cannot be part of another action.");
    if (m_now.isWatched)
        throw Error("{} is only being watched. Open it to change it.", path().toStdString());
    checkNotMoved(*m_database);
    const Revision saved = log().revision();
    try {
        m_database->transaction([&] {
            checkUnchanged();
            // In `next | script | label -`, the labels answer a ranking that was stored after this opening.
            if (!hasSameLastRound(*m_database, history()))
                readRounds(*m_database, m_now);
            change();
            writeEvents(*m_database, log(), saved);
        });
    } catch (...) {
        m_now.log.rollBack(saved);
        throw;
    }
}

/// Commits what follows from the log and the data, and so can be worked out again. A reader does that in a
/// short transaction of its own, which a writer waits for. It leaves the work to a window, which does it
/// anyway.
void Project::writeDerived(const std::function<void(Database&)>& change)
{
    if (!m_now.isWatched)
        return write([&] { change(*m_database); });
    if (!m_savesDerived || isOpenInWindow(path()))
        return;
    try {
        Database file(path(), Database::Mode::Write);
        file.transaction([&] {
            if (learnsTheSameWay(file, m_now))
                change(file);
        });
    } catch (const Error&) {
        m_savesDerived = false; // A file that cannot be written can still be read.
    }
}

void Project::checkUnchanged() const
{
    checkSameProject(*m_database, m_now.id, log().revision());
}

void Project::record(Event event)
{
    if (m_actionStart && (event.kind == EventKind::Retract || event.kind == EventKind::Restore))
        throw Error("Undo and redo cannot be part of another action.");
    asOneAction([&] {
        event.continues = log().revision() > *m_actionStart;
        // One with a time was made elsewhere, and keeps its annotator.
        m_now.log.replay(event.time == 0 ? stamped(std::move(event)) : std::move(event));
    });
}

void Project::recordAll(std::span<const Event> events)
{
    asOneAction([&] {
        for (const Event& event : events)
            record(event);
    });
}

void Project::show(std::optional<Question> question)
{
    write([&] { writeShown(*m_database, question); });
    m_shown = question;
}

void Project::mark(EventKind kind, ItemId item, Target target)
{
    record({.kind = kind, .item = item, .target = target, .reason = reasonFor(item)});
}

std::vector<Question> Project::agenda(const Settings& settings) const
{
    return goalNamed(settings.goal)
        .agenda(labels(), frozenRound(history(), log().basis()), m_now.ranking, settings);
}

std::optional<Question> Project::firstInQueue(const Settings& settings) const
{
    const std::vector<Question> questions = nextQuestions(labels(), agenda(settings), settings, 1);
    return questions.empty() ? std::nullopt : std::optional(questions.front());
}

std::optional<Question> Project::questionAfter(std::span<const Event> action) const
{
    // After an undo this is the item just taken back; after a redo, the one that followed it the first time.
    if (const std::optional<Question> again = answeredBy(log().redoable()))
        return again;
    if (!m_shown || !labels().isPresent(m_shown->item))
        return firstInQueue(settings());
    const bool isUndo = action.front().kind == EventKind::Retract;
    if (isUndo)
        action = log().redoable();
    else if (action.front().kind == EventKind::Restore)
        action = log().undoable();
    const std::vector<ItemId>& originals = labels().items().originals;
    const bool waits = labels().markOf(m_shown->item).waits();
    const bool movesOn = std::ranges::any_of(action, [&](const Event& event) {
        return event.marksItem() &&
               (!waits || (!isUndo && originals[event.item] == originals[m_shown->item]));
    });
    return movesOn ? firstInQueue(settings()) : m_shown;
}

Reason Project::reasonFor(ItemId item) const
{
    // A correction must not move an item between the labels that train and those that measure.
    const Mark mark = labels().sharedMark(item);
    if (mark.reason == Reason::Check)
        return Reason::Check;
    if (mark.state == Mark::State::Labeled || mark.state == Mark::State::Conflict)
        return Reason::Chosen;

    const ItemId original = labels().items().originals[item];
    if (m_shown && labels().items().originals[m_shown->item] == original)
        return m_shown->reason;
    const std::span<const ItemId> reserve = labels().items().reserve;
    const auto due =
        reserve.first(std::min(reserve.size(), std::max(settings().checks, settings().checksNow)));
    if (goalNamed(settings().goal).asksChecks && std::ranges::find(due, original) != due.end())
        return Reason::Check;
    const std::vector<Question> questions = agenda(settings());
    const auto ranked = std::ranges::find(questions, original, &Question::item);
    return ranked == questions.end() ? Reason::Chosen : ranked->reason;
}

Event Project::stamped(Event event) const
{
    event.annotator = m_annotator;
    event.time = QDateTime::currentMSecsSinceEpoch();
    return event;
}

void Project::checkItem(ItemId item) const
{
    if (item < 0 || std::size_t(item) >= labels().items().count())
        throw Error("There is no item {}. The items are numbered from 1 to {}.", std::int64_t(item) + 1,
                    labels().items().count());
    if (!labels().isPresent(item))
        throw Error("Item {} is not in the project: adding it was undone.", item + 1);
}

void Project::checkTarget(Target target) const
{
    if (task().hasClasses && !task().accepts(labels(), target))
        throw Error("There is no such class. Add it to the project first.");
    if (!std::isfinite(target))
        throw Error("A label must be a finite number.");
    if (std::abs(target) > largestNumberLabel)
        throw Error("The label {} is past the limit of {}. Use a larger unit.", target, largestNumberLabel);
}

} // namespace plateau
