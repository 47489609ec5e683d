#include "core/project/stream/StreamProject.h"

#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/Rescue.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>

#include <bit>
#include <cmath>

namespace plateau {
namespace {

/// Keeps every item while they are few, then every second, every fourth and so on, and always the latest.
void extendStreamCurve(std::vector<StreamCurvePoint>& curve, const StreamCurvePoint& sample)
{
    constexpr std::uint64_t most = 512;
    const std::uint64_t stride = std::bit_ceil((sample.tally.seen + most - 1) / most);
    const auto isBetween = [stride](const StreamCurvePoint& kept) { return kept.tally.seen % stride != 0; };
    if (!curve.empty() && isBetween(curve.front()))
        std::erase_if(curve, isBetween);
    else if (!curve.empty() && isBetween(curve.back()))
        curve.pop_back();
    curve.push_back(sample);
}

} // namespace

StreamProject::StreamProject(const QString& path, Opening opening)
    : m_lock(opening == Opening::Edit ? lockProject(path) : nullptr)
    , m_database(openProject(path, opening))
    , m_id(readProjectId(*m_database))
    , m_setup(readStreamSetup(*m_database))
    , m_learner(understood(*m_database, [this] { return StreamLearner(columns(), m_setup.options); }))
    , m_feed(*m_database, m_setup)
{
    for (const std::string& name : m_setup.classes) {
        const auto id = ClassId(m_classes.size());
        m_classes.push_back({id, name, id < 10 ? std::to_string((id + 1) % 10) : ""});
    }
    for (const Event& event : readStreamEvents(*m_database, m_classes.size()))
        track(event);
    m_record.eta = m_setup.options.stabilityThreshold;
    readBadLines(*m_database, m_record);
    restore(readStreamState(*m_database, presentState));
    recall();
}

StreamProject::~StreamProject()
{
    try {
        flush();
    } catch (const std::exception&) {
        return; // No answer is lost, and the items that passed are read again.
    }
}

StreamPhase StreamProject::phase() const
{
    if (m_question)
        return StreamPhase::Asking;
    if (m_feed.endsAt(ItemId(m_record.tally.seen)))
        return StreamPhase::Ended;
    return m_waiting ? StreamPhase::Waiting : StreamPhase::Passing;
}

StreamState StreamProject::state() const
{
    return {m_learner.save(), m_record.curve};
}

void StreamProject::restore(const StreamState& state)
{
    understood(*m_database, [&] { m_learner.restore(state.learner); });
    m_record.curve = state.curve;
    m_record.tally = state.curve.empty() ? StreamTally() : state.curve.back().tally;
}

/// Reads the items around the present one from the file.
void StreamProject::recall()
{
    const auto next = ItemId(m_record.tally.seen);
    const std::optional<Observation> open =
        m_learner.status().seen > m_record.tally.seen ? m_learner.pending() : std::nullopt;
    m_latest.clear();
    m_question.reset();
    for (StreamItem& item :
         readStreamItems(*m_database, m_setup, std::max(0, next - ItemId(latestCount)), latestCount + 1)) {
        m_corrections.applyTo(item);
        if (item.id < next)
            showLatest(std::move(item));
        else if (item.id == next && open)
            m_question = {item.id, std::move(item.cells), open->prediction.value_or(-1), open->margin};
    }
    m_oldestState = readOldestState(*m_database);
    m_waiting = false;
}

StreamPhase StreamProject::advance()
{
    if (!m_question) {
        StreamItem item{.id = ItemId(m_record.tally.seen)};
        const StreamReader::Result result = m_feed.fetch(*m_database, item, m_record);
        m_waiting = result == StreamReader::Result::Waiting;
        if (result == StreamReader::Result::Row) {
            const Observation observation =
                m_learner.observe(std::vector<std::string_view>(item.cells.begin(), item.cells.end()));
            item.prediction = observation.prediction.value_or(-1);
            item.margin = observation.margin;
            if (item.prediction >= std::ssize(m_classes))
                m_database->damaged("its learner knows a class that is not there");
            if (observation.ask) {
                m_question = std::move(item);
            } else {
                settle(item, observation);
                showLatest(std::move(item));
            }
        }
    }
    constexpr std::size_t batchBytes = 1 << 20;
    constexpr std::size_t batchItems = 4000;
    if (phase() != StreamPhase::Passing || m_feed.backlog() >= batchBytes || m_unsaved.size() >= batchItems)
        flush();
    return phase();
}

void StreamProject::flush()
{
    if (m_feed.backlog() > 0 || !m_unsaved.empty())
        commit({});
}

void StreamProject::settle(const StreamItem& item, const Observation& observation)
{
    const StreamStatus now = m_learner.status();
    StreamTally& tally = m_record.tally;
    ++tally.seen;
    tally.labeled += item.label >= 0 ? 1 : 0;
    tally.skipped += item.label < 0 && observation.ask ? 1 : 0;
    tally.predicted += item.label < 0 && item.prediction >= 0 ? 1 : 0;
    tally.checks = now.checks;
    tally.checksRight = now.checksRight;
    tally.stableAt = now.stableAt.value_or(0);
    tally.driftAt = now.lastDriftAt.value_or(0);
    extendStreamCurve(m_record.curve, {tally, observation.margin, observation.threshold.value_or(NAN),
                                       now.stability.value_or(NAN), observation.ask});
    m_unsaved.push_back({item.id, {}, item.prediction, item.margin, item.label, item.event});
}

void StreamProject::showLatest(StreamItem item)
{
    m_latest.push_front(std::move(item));
    if (m_latest.size() > latestCount)
        m_latest.pop_back();
}

void StreamProject::label(ClassId id)
{
    if (id < 0 || id >= std::ssize(m_classes))
        throw Error("There is no such class.");
    answer({.kind = EventKind::Label, .target = Target(id)}, id);
}

void StreamProject::skip()
{
    answer({.kind = EventKind::Skip}, {});
}

void StreamProject::answer(Event event, std::optional<ClassId> label)
{
    if (!m_question)
        throw Error("No item of the stream is waiting for an answer.");
    const Observation observation = *m_learner.pending();
    StreamItem item = *m_question;
    item.label = label.value_or(-1);
    item.event = std::int64_t(m_revision);
    if (event.kind != EventKind::Restore) {
        event.item = item.id;
        event.reason = observation.isCheck ? Reason::Check : Reason::Informative;
    }
    const StreamState before = state();
    const std::size_t unsaved = m_unsaved.size();
    ItemId oldest = 0;
    try {
        if (label)
            m_learner.learn(*label);
        settle(item, observation);
        commit(std::move(event), [&] {
            writeStreamState(*m_database, item.id, before);
            oldest = readOldestState(*m_database);
        });
    } catch (...) {
        restore(before);
        m_unsaved.resize(unsaved);
        throw;
    }
    m_oldestState = oldest;
    m_question.reset();
    showLatest(std::move(item));
}

bool StreamProject::canUndo() const
{
    return !m_answers.empty() && m_answers.back().item >= m_oldestState;
}

void StreamProject::undo()
{
    if (!canUndo())
        return;
    const ItemId item = m_answers.back().item;
    const StreamState present = state();
    restore(readStreamState(*m_database, item));
    try {
        commit(Event{.kind = EventKind::Retract}, [&] { eraseDecisions(*m_database, item); });
    } catch (...) {
        restore(present);
        throw;
    }
    recall();
}

bool StreamProject::canRedo() const
{
    return m_question && !m_undone.empty() && m_undone.back().item == m_question->id;
}

void StreamProject::redo()
{
    if (!canRedo())
        return;
    const Event& undone = m_undone.back();
    answer({.kind = EventKind::Restore},
           undone.kind == EventKind::Label ? std::optional(ClassId(undone.target)) : std::nullopt);
}

StreamItem StreamProject::item(ItemId id) const
{
    std::vector<StreamItem> found = readStreamItems(*m_database, m_setup, id, 1);
    if (id < 0 || id >= ItemId(m_record.tally.seen) || found.empty())
        throw Error("Item {} of the stream has not passed yet.", std::int64_t(id) + 1);
    m_corrections.applyTo(found.front());
    return std::move(found.front());
}

void StreamProject::correct(ItemId id, ClassId label)
{
    if (label < 0 || label >= std::ssize(m_classes))
        throw Error("There is no such class.");
    flush();
    if (item(id).label == label)
        return;
    commit(Event{.kind = EventKind::Confirm, .item = id, .target = Target(label)}, [] {});
    for (StreamItem& shown : m_latest)
        m_corrections.applyTo(shown);
}

void StreamProject::setGuidelines(const std::string& text)
{
    if (text != m_guidelines)
        commit(Event{.kind = EventKind::Guidelines, .text = text}, [] {});
}

/// Writes all that is in memory alone, then `change` and `event`, in one transaction.
void StreamProject::commit(std::optional<Event> event, const std::function<void()>& change)
{
    checkNotMoved(*m_database);
    if (event) {
        event->annotator = loginName();
        event->time = QDateTime::currentMSecsSinceEpoch();
    }
    m_database->transaction([&] {
        checkSameProject(*m_database, m_id, m_revision);
        m_feed.write(*m_database);
        writeDecisions(*m_database, m_unsaved);
        writeStreamState(*m_database, presentState, state());
        if (event) {
            change();
            appendEvents(*m_database, std::span(&*event, 1), m_revision);
        }
    });
    m_feed.written();
    m_unsaved.clear();
    if (event)
        track(*event);
}

void StreamProject::track(const Event& event)
{
    m_corrections.note(event, std::int64_t(m_revision++));
    if (event.kind == EventKind::Guidelines)
        m_guidelines = event.text;
    if (event.kind == EventKind::Label || event.kind == EventKind::Skip) {
        m_answers.push_back(event);
        m_undone.clear();
    } else if (event.kind == EventKind::Retract || event.kind == EventKind::Restore) {
        std::vector<Event>& from = event.kind == EventKind::Retract ? m_answers : m_undone;
        if (from.empty())
            m_database->damaged("its log takes back an action that is not there");
        (event.kind == EventKind::Retract ? m_undone : m_answers).push_back(from.back());
        from.pop_back();
    }
}

void StreamProject::saveAs(const QString& path)
{
    checkSameProject(*m_database, m_id, m_revision);
    DraftFile draft(path, m_database->path());
    {
        Database copy(draft.path(), Database::Mode::Create, path);
        copy.copyFrom(*m_database);
        copy.transaction([&] { writePath(copy, path, "source", m_setup.source); });
    }
    draft.publish();
    std::unique_ptr<QLockFile> lock = m_lock->fileName() == lockPathOf(path) ? nullptr : lockProject(path);
    m_database = openProjectFile(QFileInfo(path).absoluteFilePath());
    if (lock)
        m_lock = std::move(lock);
}

} // namespace plateau
