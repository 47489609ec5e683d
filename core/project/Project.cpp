#include "core/project/Project.h"

#include "core/io/Pictures.h"
#include "core/loop/History.h"
#include "core/loop/Queue.h"
#include "core/loop/Schedule.h"
#include "core/project/ClassNames.h"
#include "core/project/DraftFile.h"
#include "core/project/FeatureCache.h"
#include "core/project/Fields.h"
#include "core/project/ProjectFile.h"
#include "core/project/Schema.h"
#include "core/project/Store.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// The question that an action answered, if it was about an item.
std::optional<Question> answeredBy(std::span<const Event> action)
{
    const auto found = std::ranges::find_if(action, [](const Event& event) { return event.item >= 0; });
    return found == action.end() ? std::nullopt : std::optional(Question{found->item, found->reason});
}

} // namespace

Project::Project(const QString& path)
    : m_lock(lockProject(path))
    , m_database(openProjectFile(QFileInfo(path).absoluteFilePath()))
    , m_now(readSnapshot(*m_database))
    , m_shown(readShown(*m_database, labels().items().count()))
    , m_annotator(loginName())
{
    if (!m_shown)
        m_shown = firstInQueue(settings());
}

Project::~Project() = default;

Status Project::status() const
{
    return assess(labels(), history(), settings(), m_now.testTargets);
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
    return nextQuestions(labels(), m_now.ranking, settings(), count, m_shown);
}

void Project::setAnnotator(std::string name)
{
    m_annotator = std::move(name);
}

void Project::label(ItemId item, Target target)
{
    checkItem(item);
    if (settings().task == Task::Classify)
        checkClass(target);
    else if (!std::isfinite(target))
        throw Error("A label must be a finite number.");
    mark(EventKind::Label, item, target);
}

void Project::skip(ItemId item)
{
    checkItem(item);
    if (labels().markOf(item).state != Mark::State::Labeled)
        mark(EventKind::Skip, item, 0);
    else if (m_shown && m_shown->item == item)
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

ClassId Project::addClass(const std::string& name)
{
    if (settings().task != Task::Classify)
        throw Error("This project's labels are numbers, so it has no classes.");
    if (labels().classes().size() >= classLimit)
        throw Error("A project can have at most {} classes. Use one of those that it has.", classLimit);
    const ClassId id = log().nextClassId();
    record({.kind = EventKind::AddClass, .target = Target(id), .text = freeClassName(name)});
    return id;
}

void Project::renameClass(ClassId id, const std::string& name)
{
    checkClass(id);
    if (labels().findClass(id)->name != trimmed(name))
        record({.kind = EventKind::RenameClass, .target = Target(id), .text = freeClassName(name)});
}

void Project::setSettings(const Settings& settings)
{
    validate(settings);
    if (settings.task != m_now.settings.task)
        throw Error("A project cannot change between classes and numbers. Make a new project.");
    // Whoever asks for more checks expects one at once.
    const std::optional<Question> shown =
        settings.checksNow > m_now.settings.checksNow ? firstInQueue(settings) : m_shown;
    write([&] {
        if (needsRestart(m_now.settings, settings))
            m_now.log.append({stamped({.kind = EventKind::Restart})});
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
    DraftFile draft(path);
    {
        Database copy(draft.path(), Database::Mode::Create, path);
        copy.copyFrom(*m_database);
        copy.transaction([&] { writePaths(copy, moved); });
    }
    draft.publish();
    // After a deletion the old name is a fair choice, and its lock is still held.
    std::unique_ptr<QLockFile> lock = m_lock->fileName() == lockPathOf(path) ? nullptr : lockProject(path);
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
    if (!history().empty() && round.summary.revision <= history().back().revision)
        return;
    std::vector<RoundSummary> extended = history();
    appendRound(extended, round.summary);
    write([&] {
        writeHistory(*m_database, history(), extended);
        writeRanking(*m_database, round.ranking, round.warmStart);
    });
    m_now.history = std::move(extended);
    m_now.ranking = round.ranking;
    m_now.warmStart = round.warmStart;
}

void Project::offerRanking(std::vector<Question> ranking)
{
    m_now.ranking = std::move(ranking);
}

void Project::storeFeatures(const ProjectFeatures& features)
{
    write([&] { writeFeatures(*m_database, m_now, features, {}); });
}

/// Commits what `change` writes together with the events that it appends to the log, or forgets both.
void Project::write(const std::function<void()>& change)
{
    checkNotMoved(*m_database);
    const Revision saved = log().revision();
    try {
        m_database->transaction([&] {
            checkUnchanged();
            change();
            writeEvents(*m_database, log(), saved);
        });
    } catch (...) {
        m_now.log.rollBack(saved);
        throw;
    }
}

void Project::checkUnchanged() const
{
    checkSameProject(*m_database, m_now.id, log().revision());
}

void Project::record(Event event)
{
    std::optional<Question> shown;
    write([&] {
        m_now.log.append({stamped(std::move(event))});
        shown = questionAfter(log().events().back());
        writeShown(*m_database, shown);
    });
    m_shown = shown;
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

std::optional<Question> Project::firstInQueue(const Settings& settings) const
{
    const std::vector<Question> questions = nextQuestions(labels(), m_now.ranking, settings, 1);
    return questions.empty() ? std::nullopt : std::optional(questions.front());
}

std::optional<Question> Project::questionAfter(const Event& event) const
{
    // After an undo this is the item just taken back; after a redo, the one that followed it the first time.
    if (const std::optional<Question> again = answeredBy(log().redoable()))
        return again;
    const std::optional<Question> answered =
        answeredBy(event.kind == EventKind::Restore ? log().undoable() : std::span(&event, 1));
    const std::vector<ItemId>& originals = labels().items().originals;
    if (m_shown && (!answered || (originals[answered->item] != originals[m_shown->item] &&
                                  labels().markOf(m_shown->item).waits())))
        return m_shown;
    return firstInQueue(settings());
}

Reason Project::reasonFor(ItemId item) const
{
    // A correction must not move an item between the labels that train and those that measure.
    const Mark mark = labels().sharedMark(item);
    if (mark.reason == Reason::Check)
        return Reason::Check;
    if (mark.state == Mark::State::Labeled)
        return Reason::Chosen;

    const ItemId original = labels().items().originals[item];
    if (m_shown && labels().items().originals[m_shown->item] == original)
        return m_shown->reason;
    const std::span<const ItemId> reserve = labels().items().reserve;
    const auto due =
        reserve.first(std::min(reserve.size(), std::max(settings().checks, settings().checksNow)));
    if (std::ranges::find(due, original) != due.end())
        return Reason::Check;
    const auto ranked = std::ranges::find(m_now.ranking, original, &Question::item);
    return ranked == m_now.ranking.end() ? Reason::Chosen : ranked->reason;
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
}

void Project::checkClass(Target target) const
{
    const auto isIt = [&](const LabelClass& labelClass) { return labelClass.id == target; };
    if (std::ranges::none_of(labels().classes(), isIt))
        throw Error("There is no such class. Add it to the project first.");
}

std::string Project::freeClassName(const std::string& name) const
{
    std::string clean = cleanClassName(name);
    if (labels().findClass(clean) != nullptr)
        throw Error("There is already a class called \"{}\". Choose another name.", clean);
    return clean;
}

} // namespace plateau
