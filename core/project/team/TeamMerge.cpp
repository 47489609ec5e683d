#include "core/data/Metrics.h"
#include "core/goals/Goal.h"
#include "core/goals/find/Reading.h"
#include "core/goals/find/Stages.h"
#include "core/io/system/System.h"
#include "core/project/file/Schema.h"
#include "core/project/file/Store.h"
#include "core/project/review/Duplicates.h"
#include "core/project/team/ClassMerger.h"
#include "core/project/team/Team.h"
#include "core/task/TaskTraits.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {
namespace {

bool isAnswer(const Event& event)
{
    return event.kind == EventKind::Label || event.kind == EventKind::Vote;
}

/// What counts of the events that mark an item: its labels, or else one exclusion. "Later" is each one's own.
std::vector<Event> verdictOf(std::vector<Event> events)
{
    const auto exclusion = std::ranges::find(events, EventKind::Exclude, &Event::kind);
    if (exclusion != events.end() && std::ranges::none_of(events, isAnswer))
        return {*exclusion};
    std::erase_if(events, [](const Event& event) { return !isAnswer(event); });
    return events;
}

class CopyMerger
{
public:
    CopyMerger(const Lineage& ours, const Lineage& theirs, const Settings& settings, const LoopState& copy)
        : m_draft{ours, theirs, ours.log()}
        , m_settings(settings)
        , m_copy(copy)
        , m_task(traitsOf(settings.task))
    {
    }

    MergePlan run(const Progress& progress);

private:
    void takeRegroupings();
    void partDisputedGroups();
    void joinMark(Subject subject);
    void takeEarlierVotes(ItemId item, const Lineage::Version& our, std::span<const Event> verdict);
    void takeReading();
    void joinRemark(Subject subject);
    void joinEntry(Subject subject);
    void joinConfirmations();
    void measureAgreement();
    void notePairs(std::span<const Event> events, bool areTheirs);
    /// Puts the answers into today's classes of ours, and drops those whose class is gone.
    void translate(std::vector<Event>& events, const Lineage::Version& our);
    /// An answer of theirs in today's classes of ours, which `classOf` finds.
    [[nodiscard]] std::optional<Label>
    ourLabel(const Event& their, const std::function<std::optional<ClassId>(ClassId)>& classOf) const;
    /// The classes of ours that one side's answer for the item says nothing of.
    [[nodiscard]] ClassSet unknownTo(bool isTheirs, ItemId item) const;

    MergeDraft m_draft;
    const Lineage& m_ours = m_draft.ours;
    const Lineage& m_theirs = m_draft.theirs;
    ClassMerger m_classes{m_draft};
    const Settings& m_settings;
    const LoopState& m_copy;
    const TaskTraits& m_task;
    std::map<ItemId, std::size_t>
        m_theirVotes; ///< Where their log first has independent answers for an item.
    std::size_t m_overruled = 0;
    std::size_t m_disputedTexts = 0;
    std::map<ItemId, std::pair<Label, Label>> m_pairs;
};

MergePlan CopyMerger::run(const Progress& progress)
{
    MergePlan& plan = m_draft.plan;
    plan.revision = m_ours.log().revision();
    m_draft.add({.kind = EventKind::Merge, .text = m_theirs.newsFor(m_ours)});
    m_classes.takeEdits();
    takeRegroupings();
    for (const std::size_t position : m_theirs.standing()) {
        if (const Event& event = m_theirs.log().events()[position]; event.kind == EventKind::Vote)
            m_theirVotes.try_emplace(event.item, position - 1);
    }
    std::vector<Subject> subjects = m_theirs.changesFor(m_ours);
    // The curve of a search follows the order of its reading.
    if (screensRecords(m_settings))
        std::ranges::stable_sort(subjects, {}, [&](const Subject& subject) {
            return subject.first == EventKind::Label ? m_theirs.log().labels().markOf(subject.second).turn
                                                     : SIZE_MAX;
        });
    for (const Subject& subject : subjects) {
        progress.check();
        if (subject.first != EventKind::Guidelines && !m_theirs.log().labels().isPresent(subject.second))
            continue;
        if (subject.first == EventKind::Label)
            joinMark(subject);
        else if (isSharedEntry(subject.first))
            joinEntry(subject);
        else
            joinRemark(subject);
    }
    m_classes.takeRemovals();
    for (const Event& event : m_draft.log.settlements())
        m_draft.add(event);
    partDisputedGroups();
    joinConfirmations();
    takeReading();
    measureAgreement();

    if (m_overruled > 0)
        plan.warnings.push_back(fmt::format(
            "Items that one copy excluded and the other labeled keep the label: {}.", m_overruled));
    if (m_disputedTexts > 0)
        plan.warnings.push_back(fmt::format(
            "Full texts on which the screeners disagree: {}. A new decision settles each.", m_disputedTexts));
    plan.conflicts = m_draft.log.conflicts().size();
    if (plan.events.size() == 1)
        plan.events.clear();
    return std::move(plan);
}

/// Takes the joins and splits that are new to us. Those that came with added data, each copy has made itself.
void CopyMerger::takeRegroupings()
{
    for (const std::size_t position : m_theirs.standing()) {
        if (const Event& event = m_theirs.log().events()[position];
            event.regroups() && event.reason != Reason::Given &&
            !m_ours.hasSeen(m_theirs.identified(position).origin))
            m_draft.add(m_theirs.identified(position));
    }
}

/// One copy may have joined two records that the other labeled one by one. No label may then hide another.
void CopyMerger::partDisputedGroups()
{
    const Labels& labels = m_draft.log.labels();
    const std::vector<ItemId>& imported = labels.importedItems().originals;
    const auto isConflict = [&](ItemId item) { return labels.markOf(item).state == Mark::State::Conflict; };
    for (const std::vector<ItemId>& group : joinedGroups(labels)) {
        if (std::ranges::all_of(group, [&](ItemId item) { return imported[item] == group.front(); }))
            continue;
        std::vector<ItemId> decided = decidedMembers(labels, group.front());
        std::erase_if(decided,
                      [&](ItemId item) { return labels.markOf(item).state == Mark::State::Excluded; });
        std::ranges::stable_partition(decided, isConflict);
        for (const ItemId item : std::span(decided).subspan(decided.empty() ? 0 : 1)) {
            const ItemId kept = decided.front();
            const auto isOwnLabel = [&](const Event& answer) {
                return labels.answerOf(answer) == labels.markOf(item).label;
            };
            if (isConflict(item) || std::ranges::none_of(m_draft.log.answersOf(kept), isOwnLabel)) {
                m_draft.add({.kind = EventKind::Split, .item = item, .target = Target(kept)});
                m_draft.plan.warnings.push_back(
                    fmt::format("Items {} and {} were joined as duplicates, but their labels differ, so they "
                                "are apart again. If they are one, give them the same label and join them.",
                                kept + 1, item + 1));
            } else if (isConflict(kept)) {
                // That answer is among those of the conflict, which must speak for the group.
                m_draft.add({.kind = EventKind::Clear, .item = item});
            }
        }
    }
}

void CopyMerger::translate(std::vector<Event>& events, const Lineage::Version& our)
{
    for (Event& event : events) {
        if (!isAnswer(event))
            continue;
        const auto same = std::ranges::find(our.events, event.origin, &Event::origin);
        const bool isTheirs = same == our.events.end() || !isAnswer(*same);
        const Labels& labels = m_draft.log.labels();
        const std::optional<Label> label =
            isTheirs ? ourLabel(event, [&](ClassId id) { return m_classes.obtain(id); })
                     : m_task.current(labels, labels.answerOf(*same));
        // One class, or a number, leaves nothing open, even if the other copy lacked some of our classes.
        const ClassSet unknown = m_task.hasSets ? unknownTo(isTheirs, event.item) : ClassSet();
        event = withAnswer(std::move(event), label.value_or(Label()), unknown);
        if (!label)
            event.kind = EventKind::Clear;
    }
}

std::optional<Label> CopyMerger::ourLabel(const Event& their,
                                          const std::function<std::optional<ClassId>(ClassId)>& classOf) const
{
    const Labels& theirs = m_theirs.log().labels();
    Label label = theirs.answerOf(their);
    if (label.classes().empty())
        return label;
    ClassSet classes;
    for (const ClassId id : label.classes()) {
        if (const std::optional<ClassId> our = classOf(id))
            classes.push_back(*our);
    }
    // Where an item has one class, an answer whose class is gone is no answer.
    const Label ours = Label::ofClasses(classes);
    return m_task.accepts(m_draft.log.labels(), ours) ? std::optional(ours) : std::nullopt;
}

ClassSet CopyMerger::unknownTo(bool isTheirs, ItemId item) const
{
    const Labels& ours = m_draft.log.labels();
    if (!isTheirs)
        return ours.unknownOf(ours.markOf(item));
    const Labels& theirs = m_theirs.log().labels();
    const ClassSet open = theirs.unknownOf(theirs.markOf(item));
    ClassSet unknown(ours.classes().size());
    std::ranges::transform(ours.classes(), unknown.begin(), &LabelClass::id);
    for (const LabelClass& their : theirs.classes()) {
        if (!std::ranges::binary_search(open, their.id))
            std::erase(unknown, m_classes.find(their.id));
    }
    return unknown;
}

void CopyMerger::joinMark(Subject subject)
{
    const Lineage::Version our = m_ours.versionOf(subject);
    std::vector<Event> joined = joinVersions(m_ours, m_theirs, subject);
    translate(joined, our);
    if (std::ranges::count(joined, EventKind::Exclude, &Event::kind) > 0 &&
        std::ranges::any_of(joined, isAnswer))
        ++m_overruled;

    std::vector<Event> verdict = verdictOf(std::move(joined));
    if (std::ranges::is_permutation(verdict, verdictOf(our.events), {}, &Event::origin, &Event::origin))
        return;
    ++m_draft.plan.labels;
    takeEarlierVotes(subject.second, our, verdict);
    if (verdict.empty())
        verdict.push_back({.kind = EventKind::Clear, .item = subject.second, .origin = Lineage::knownToAll});
    for (Event& event : verdict) {
        if (isAnswer(event))
            event.kind = &event == verdict.data() ? EventKind::Label : EventKind::Vote;
        m_draft.add(event);
    }
}

/// A conflict that the other copy has settled brings along what each person first said.
void CopyMerger::takeEarlierVotes(ItemId item, const Lineage::Version& our, std::span<const Event> verdict)
{
    const auto first = m_theirVotes.find(item);
    if (first == m_theirVotes.end())
        return;
    const std::vector<Event>& events = m_theirs.log().events();
    std::vector<Event> answers{m_theirs.identified(first->second)};
    for (std::size_t at = first->second + 1; at < events.size() && events[at].kind == EventKind::Vote; ++at)
        answers.push_back(m_theirs.identified(at));
    const auto isNews = [&](const Event& answer) {
        return !m_ours.hasSeen(answer.origin) &&
               std::ranges::count(verdict, answer.origin, &Event::origin) == 0;
    };
    if (std::ranges::none_of(answers, isNews))
        return;
    translate(answers, our);
    if (!std::ranges::all_of(answers, isAnswer))
        return;
    for (const Event& answer : answers)
        m_draft.add(answer);
}

/// Their reading is evidence here if they searched for the same class, among all the items that we search.
void CopyMerger::takeReading()
{
    const Labels& theirs = m_theirs.log().labels();
    const Labels& ours = m_draft.log.labels();
    const LabelClass* wanted = wantedClass(ours, m_settings);
    const LabelClass* theirWanted = wantedClass(theirs, m_copy.settings);
    if (m_draft.plan.labels == 0 || !screensRecords(m_settings) || !screensRecords(m_copy.settings) ||
        wanted == nullptr || theirWanted == nullptr || m_classes.find(theirWanted->id) != wanted->id)
        return;
    const Share& part = theirs.items().share;
    const Share& ourPart = ours.items().share;
    const auto widensUnseen = [&](std::size_t position) {
        const Event& event = m_ours.log().events()[position];
        return event.kind == EventKind::MergeClass && ours.successorOf(mergedInto(event)) == wanted->id &&
               !m_theirs.hasSeen(m_ours.identified(position).origin);
    };
    if ((part.parts > 1 && (part.parts != ourPart.parts || part.part != ourPart.part)) ||
        theirs.presentCount() != ours.presentCount() || std::ranges::any_of(m_ours.standing(), widensUnseen))
        return;
    for (Event& event :
         handOver(readingOf(theirs, theirWanted->id, m_copy.history), m_ours.log().labels(), wanted->id))
        m_draft.add(std::move(event));
}

void CopyMerger::joinRemark(Subject subject)
{
    const auto [kind, item] = subject;
    const Lineage::Version our = m_ours.versionOf(subject);
    const std::vector<Event> joined = joinVersions(m_ours, m_theirs, subject);
    const Event none{
        .kind = kind, .item = kind == EventKind::Guidelines ? -1 : item, .origin = Lineage::knownToAll};
    const Event& before = our.events.empty() ? none : our.events.front();

    Event after = joined.empty() ? none : joined.back();
    if (joined.size() > 1) {
        if (before.text.find(after.text) != std::string::npos && before.target >= after.target)
            return;
        // Both wrote something, so the reader gets both.
        if (after.text.find(before.text) == std::string::npos) {
            after.text = before.text + (kind == EventKind::Note ? "\n" : "\n\n") + after.text;
            if (kind == EventKind::Guidelines)
                m_draft.plan.warnings.emplace_back(
                    "Both copies changed the guidelines. They now hold both texts.");
        }
        after.origin = 0;
    }
    if (after.text != before.text || after.target != before.target)
        m_draft.add(std::move(after));
}

/// What the copies entered independently stands side by side, so that nobody's decision is lost.
void CopyMerger::joinEntry(Subject subject)
{
    const auto [kind, item] = subject;
    std::vector<Event> our = m_ours.versionOf(subject).events;
    std::erase_if(our, isBlankEntry);
    std::vector<Event> joined;
    for (const Event& event : joinVersions(m_ours, m_theirs, subject)) {
        if (!isBlankEntry(event) && std::ranges::count(joined, event.origin, &Event::origin) == 0)
            joined.push_back(event);
    }
    if (std::ranges::is_permutation(joined, our, {}, &Event::origin, &Event::origin))
        return;
    if (joined.empty())
        joined.push_back(
            {.kind = kind, .item = kind == EventKind::ReasonList ? -1 : item, .origin = Lineage::knownToAll});
    for (const Event& event : joined)
        m_draft.add(event);
    if (kind == EventKind::FullText) {
        ++m_draft.plan.labels;
        m_disputedTexts +=
            std::ranges::count(joined, joined.front().target, &Event::target) < std::ssize(joined) ? 1 : 0;
    }
}

/// A label that either copy confirmed stays confirmed for as long as it stands.
void CopyMerger::joinConfirmations()
{
    for (const Lineage* side : {&m_ours, &m_theirs}) {
        for (const std::size_t position : side->standing()) {
            if (side->log().events()[position].kind != EventKind::Confirm)
                continue;
            const Event confirmation = side->identified(position);
            const Mark then = side->log().labels().markOf(confirmation.item);
            const Mark now = m_draft.log.labels().markOf(confirmation.item);
            if (!then.confirmed || now.confirmed || now.state != Mark::State::Labeled ||
                now.item != confirmation.item)
                continue;
            const std::uint64_t label = side->identified(then.event).origin;
            const bool isOld = now.event < m_ours.log().revision();
            if (std::ranges::count(isOld ? m_ours.versionOf({EventKind::Label, now.item}).events
                                         : m_draft.log.answersOf(now.item),
                                   label, &Event::origin) > 0)
                m_draft.add(confirmation);
        }
    }
}

/// Keeps, for each item, the first two independent answers of which one is theirs.
void CopyMerger::notePairs(std::span<const Event> events, bool areTheirs)
{
    const auto isOnlyOf = [](const Lineage& side, const Lineage& other) {
        return [&](const Event& event) { return side.made(event.origin) && !other.made(event.origin); };
    };
    const auto today = [&](const Event& event) -> std::optional<Label> {
        const Labels& ours = m_draft.log.labels();
        const auto classOf = [&](ClassId id) {
            return m_classes.find(m_theirs.log().labels().successorOf(id).value_or(id));
        };
        return areTheirs ? ourLabel(event, classOf) : m_task.current(ours, ours.answerOf(event));
    };
    while (!events.empty()) {
        const auto end = std::find_if(events.begin() + 1, events.end(),
                                      [](const Event& event) { return event.kind != EventKind::Vote; });
        const std::span<const Event> answers(events.begin(), end);
        events = events.subspan(answers.size());

        auto our = std::ranges::find_if(answers, isOnlyOf(m_ours, m_theirs));
        auto their = std::ranges::find_if(answers, isOnlyOf(m_theirs, m_ours));
        // Either copy may only pass on what a third annotator said.
        if (our == answers.end() && their != answers.end())
            our = std::ranges::find_if_not(answers, isOnlyOf(m_theirs, m_ours));
        else if (our != answers.end() && their == answers.end())
            their = std::ranges::find_if(answers, [&](const Event& event) {
                return event.origin != our->origin && m_theirs.hasSeen(event.origin);
            });
        if (our != answers.end() && their != answers.end() && today(*our) && today(*their))
            m_pairs.try_emplace(our->item, *today(*our), *today(*their));
    }
}

void CopyMerger::measureAgreement()
{
    for (const Lineage* side : {&m_ours, &m_theirs}) {
        std::vector<Event> answers;
        const std::vector<Event>& events = side->log().events();
        for (const std::size_t at : side->standing()) {
            if (events[at].kind == EventKind::Vote ||
                (at + 1 < events.size() && events[at + 1].kind == EventKind::Vote))
                answers.push_back(side->identified(at));
        }
        notePairs(answers, side == &m_theirs);
    }
    MergePlan& plan = m_draft.plan;
    notePairs(plan.events, false);

    std::vector<CheckedPrediction> pairs;
    for (const auto& [item, pair] : m_pairs) {
        plan.agreed += pair.first == pair.second ? 1 : 0;
        pairs.push_back({pair.first, pair.second});
    }
    plan.overlap = pairs.size();
    Kappas kappas = pairs.empty() ? Kappas() : m_task.kappas(m_draft.log.labels(), pairs);
    plan.kappa = kappas.overall;
    plan.classKappas = std::move(kappas.byClass);
}

std::set<std::string> addedData(const Lineage& lineage)
{
    std::set<std::string> fingerprints;
    for (const std::size_t position : lineage.standing()) {
        if (const Event& event = lineage.log().events()[position]; event.kind == EventKind::AddItems)
            fingerprints.insert(event.text.substr(0, event.text.find('\n')));
    }
    return fingerprints;
}

} // namespace

MergePlan planMerge(const Snapshot& snapshot, const QString& other, const Progress& progress)
{
    if (!QFileInfo(other).isFile())
        throw Error("There is no project at {}. Check the name.", other.toStdString());
    if (isSameFile(other, snapshot.path))
        throw Error("{} is this project itself. Choose another annotator's copy.", other.toStdString());

    progress.step("Comparing", 0, 3);
    std::unique_ptr<Database> file = peekAtProjectFile(other);
    if (readProjectId(*file) != snapshot.id)
        throw Error(
            "{} is a different project, not a copy of {}. Give each annotator a copy or a share of one "
            "project file, not a new project of the same data.",
            other.toStdString(), snapshot.path.toStdString());
    const Snapshot copy = readSnapshot(*file);
    if (traitsOf(snapshot.settings.task).wider == &traitsOf(copy.settings.task))
        throw Error("In {} an item may have several classes. Allow that in this project too, then merge.",
                    other.toStdString());
    const LabelLog& theirLog = copy.log;
    std::vector<std::uint64_t> theirIds = readEventIds(*file, theirLog.revision());
    file.reset();

    progress.step("Comparing", 1, 3);
    const Lineage theirs(theirLog, std::move(theirIds));
    const Lineage ours(snapshot.log, readEventIds(openReader(snapshot), snapshot.log.revision()));
    if (!std::ranges::includes(addedData(ours), addedData(theirs)))
        throw Error(
            "{} has added data that this project lacks. Add the same files here in the same order, or "
            "merge this project into that one.",
            other.toStdString());
    progress.step("Comparing", 2, 3);
    return CopyMerger(ours, theirs, snapshot.settings, copy).run(progress);
}

} // namespace plateau
