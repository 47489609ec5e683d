#include "core/project/Project.h"

#include "core/data/Cells.h"
#include "core/io/images/Pictures.h"
#include "core/loop/Schedule.h"

#include "core/encoders/Recommendation.h"
#include "core/goals/Claim.h"
#include "core/goals/Goal.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/file/StoredFields.h"
#include "core/project/intake/Encoding.h"
#include "core/project/rescue/Rescue.h"
#include "core/project/review/Duplicates.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>
#include <QScopeGuard>
#include <QScopedValueRollback>

#include <algorithm>

namespace plateau {
Project::Project(const QString& path)
    : Project(path, Opening::Edit)
{
}

Project::Project(const QString& path, Opening opening)
    : m_lock(opening == Opening::Edit ? lockProject(path) : nullptr)
    , m_database(openProject(path, opening))
    , m_now(readSnapshot(*m_database))

    , m_annotator(readMeta(*m_database, "annotator"))
    , m_savesDerived(opening == Opening::Read)
{
    m_now.isWatched = !m_lock;
    if (m_annotator.empty())
        m_annotator = loginName();
    m_now.shown = readShown(*m_database, labels().items().count());
    if (!m_now.shown)
        m_now.shown = firstInQueue(m_now);
    // A run of guessing was cut short, and the rounds so far are those of a model without its guesses.
    if (m_lock && !readMeta(*m_database, "guesses_unused").empty())
        useGuesses();
}

Project::~Project() = default;

void Project::refresh()
{
    readNews(*m_database, m_now);
    m_now.shown = readShown(*m_database, labels().items().count());
}

bool Project::follows(const Database& file) const
{
    return !m_database->hasMoved() && readProjectId(file) == m_now.id &&
           readRevision(file) >= log().revision();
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

void Project::setAnnotator(std::string name)
{
    m_annotator = std::move(name);
}

void Project::keepAnnotator(const std::string& name)
{
    write([&] { writeMeta(*m_database, "annotator", std::string_view(name)); });
    m_annotator = name.empty() ? loginName() : name;
}

void Project::label(ItemId item, const Label& label)
{
    checkItem(item);
    if (const std::vector<ItemId> items = answeredItems(labels(), columns(), item); items.size() > 1)
        labelMany(items, label);
    else
        record(labelEvent(m_now, items.front(), label));
}

void Project::skip(ItemId item)
{
    checkItem(item);
    if (canPutOff(labels(), item))
        mark(EventKind::Skip, item);
    else if (m_now.shown && m_now.shown->item == item && !m_actionStart)
        show(firstInQueue(m_now));
}

void Project::exclude(ItemId item)
{
    checkItem(item);
    if (const std::vector<ItemId> items = answeredItems(labels(), columns(), item); items.size() > 1)
        excludeMany(items);
    else
        mark(EventKind::Exclude, items.front());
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
    std::optional<Question> shown = m_now.shown;
    write([&] {
        const Revision start = log().revision();
        m_actionStart = start;
        const auto end = qScopeGuard([&] { m_actionStart.reset(); });
        edits();
        if (log().revision() == start)
            return;
        guardClaim(start, settings());
        shown = questionAfter(m_now, start);
        writeShown(*m_database, shown);
    });
    m_now.shown = shown;
}

std::shared_ptr<const ClaimLoss> Project::editUnlessClaimIsLost(const std::function<void()>& edit)
{
    std::shared_ptr<const ClaimLoss> lost;
    const QScopedValueRollback<decltype(m_claimGuard)> guard(m_claimGuard, [&](const ClaimLoss& loss) {
        lost = std::make_shared<const ClaimLoss>(loss);
        throw Cancelled();
    });
    try {
        edit();
    } catch (const Cancelled&) {
        if (!lost)
            throw;
    }
    return lost;
}

/// Within a write, whose events begin at `start`, and after which the settings are `next`.
void Project::guardClaim(Revision start, const Settings& next) const
{
    // A new encoder's event comes only with its last vector, when nobody could call it off.
    const bool awaitsEncoder = next.encoder != settings().encoder && next.encoder != builtInEncoder &&
                               next.encoder != log().encoder();
    if (!m_claimGuard ||
        (!awaitsEncoder && !putsClaimAtRisk(std::span(log().events()).subspan(start), settings())))
        return;
    const LoopState before{log().prefix(start), settings(), m_now.testLabels, history()};
    // The claim is that of the present goal and target, even if the same action chooses others.
    LoopState after{log(), settings(), m_now.testLabels, history()};
    after.settings.findClass = next.findClass;
    if (awaitsEncoder)
        after.log.append({newFeatures(next.encoder)});
    if (const std::optional<ClaimLoss> loss = claimLoss(before, after))
        m_claimGuard(*loss);
}

void Project::setSettings(const Settings& chosen)
{
    Settings settings = chosen;
    if (settings.encoder == automaticEncoder)
        settings.encoder = resolvedEncoder(settings.encoder, sampleRows(m_now));
    validate(settings, m_now.settings);
    if (settings.findClass != m_now.settings.findClass)
        checkWantedClass(labels(), settings);
    const bool widens = task().wider == &traitsOf(settings.task);
    if (settings.task != m_now.settings.task && !widens)
        throw Error("A project cannot change between classes and numbers, or back to one class an item. Make "
                    "a new project.");
    // Whoever asks for more checks expects one at once.
    std::optional<Question> shown = m_now.shown;
    if (settings.checksNow > m_now.settings.checksNow)
        shown = firstInQueue({m_now.log, settings, {}, history(), m_now.ranking});
    write([&] {
        const Revision start = log().revision();
        if (settings.encoder == builtInEncoder && !log().encoder().empty())
            switchFeatures({});
        else if (widens || needsRestart(m_now.settings, settings))
            m_now.log.append({stamped({.kind = EventKind::Restart})});
        if (wantedClass(labels(), settings) != wantedClass(labels(), m_now.settings))
            m_now.log.append({stamped(newSearch())});
        guardClaim(start, settings);
        writeSettings(*m_database, settings);
        writeShown(*m_database, shown);
    });
    m_now.settings = settings;
    m_now.shown = shown;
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
    return nextRound(m_now).has_value();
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
    if (isNew())
        takeRound(m_now, round);
}

void Project::offerRanking(std::vector<Question> ranking)
{
    m_now.ranking = std::move(ranking);
}

void Project::storeFeatures(const LoopFeatures& features)
{
    try {
        writeDerived([&](Database& file) { writeFeatures(file, m_now, features, {}); });
    } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): each opening then makes them.
    }
}

void Project::storeSmoothing(Revision featuresSince, const Smoothing& smoothing)
{
    try {
        writeDerived([&](Database& file) { writeSmoothing(file, featuresSince, smoothing); });
    } catch (const DamageError&) { // NOLINT(bugprone-empty-catch): each opening then makes it.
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
    m_now.shown = question;
}

Event Project::stamped(Event event) const
{
    // An answer that comes with the data may say whose it is.
    if (event.reason != Reason::Given || event.annotator.empty())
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

} // namespace plateau
