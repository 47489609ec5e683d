#include "core/loop/Status.h"

#include "core/loop/History.h"
#include "core/loop/Queue.h"
#include "core/loop/goals/Goal.h"
#include "core/task/SetTally.h"

#include <algorithm>

namespace plateau {
namespace {

/// A position in RoundSummary::checkPredictions, and the right answer there.
struct CheckAnswer
{
    std::size_t row = 0;
    Target target = 0;
    ClassSet unknown = {}; ///< Only where items may have several classes.
};

std::vector<CheckAnswer> checkAnswers(const Labels& labels, std::span<const Target> testTargets,
                                      const TaskTraits& task)
{
    std::vector<CheckAnswer> answers;
    answers.reserve(testTargets.size());
    for (std::size_t row = 0; row < testTargets.size(); ++row)
        answers.push_back({row, testTargets[row]});
    const std::vector<ItemId>& reserve = labels.items().reserve;
    // The reserve is asked in its random order. An item further on that was labeled through a search is no
    // random pick, so it counts only once the questions have reached it. That order is not known for a label
    // from a merged copy, or after data was added; CheckScorer deals with the latter.
    const std::size_t inTurn = hasAddedData(labels) ? reserve.size() : askedReserve(labels);
    for (std::size_t row = 0; testTargets.empty() && row < reserve.size(); ++row) {
        if (const Mark mark = labels.markOf(reserve[row]);
            mark.checks() && (row < inTurn || (mark.merged && !mark.servedGoal())))
            answers.push_back({row, mark.target, task.hasSets ? labels.unknownOf(mark) : ClassSet()});
    }
    return answers;
}

/// Sets a round's predictions beside the right answers, both in today's classes.
class CheckScorer
{
public:
    CheckScorer(const Labels& labels, std::span<const Target> testTargets, const TaskTraits& task)
        : m_labels(labels)
        , m_task(task)
        , m_fair(testTargets.empty() ? fairReserve(labels) : testTargets.size())
    {
        // Looking a class up for each prediction of a long history would hold up the window.
        for (ClassId id = 0; !labels.classes().empty() && id <= labels.classes().back().id; ++id)
            m_successors.push_back(task.current(labels, id));
        for (const CheckAnswer& answer : checkAnswers(labels, testTargets, task)) {
            if (const std::optional<Target> truth = today(answer.target))
                m_answers.push_back({answer.row, *truth, answer.unknown});
        }
    }

    [[nodiscard]] std::size_t answerCount() const { return m_answers.size(); }

    /// Leaves `pairs` empty if the round cannot be scored. They also go into `tally`, if there is one.
    void score(const RoundSummary& round, std::vector<CheckedPrediction>& pairs,
               SetTally* tally = nullptr) const
    {
        const std::vector<float>& predictions = round.checkPredictions;
        pairs.clear();
        if (!round.fitted || m_answers.empty() || m_answers.back().row >= predictions.size())
            return;
        // A round from before data was added is judged on the data that it knew.
        const bool takesAll =
            m_fair >= predictions.size() || std::ranges::count(predictions, noPrediction) > 0;
        for (const CheckAnswer& answer : m_answers) {
            if ((!takesAll && answer.row >= m_fair) || predictions[answer.row] == noPrediction)
                continue;
            const std::optional<Target> predicted =
                m_task.hasSets ? predictedSet(round, answer) : today(predictions[answer.row]);
            pairs.push_back({answer.target, predicted});
            if (tally && predicted)
                tally->add(m_labels.classesOf(answer.target), m_labels.classesOf(*predicted), answer.unknown);
        }
    }

private:
    /// Without the classes that the answer says nothing of.
    [[nodiscard]] Target predictedSet(const RoundSummary& round, const CheckAnswer& answer) const
    {
        ClassSet classes;
        for (const ClassId id : unpackSet(round.checkPredictions[answer.row], round.checkSets)) {
            if (const auto now = m_labels.successorOf(id);
                now && !std::ranges::binary_search(answer.unknown, *now))
                classes.push_back(*now);
        }
        return m_labels.targetOf(std::move(classes));
    }

    [[nodiscard]] std::optional<Target> today(Target target) const
    {
        if (target >= 0 && target < double(m_successors.size()))
            return m_successors[std::size_t(target)];
        return m_task.current(m_labels, target);
    }

    const Labels& m_labels;
    const TaskTraits& m_task;
    std::size_t m_fair;
    std::vector<CheckAnswer> m_answers;
    std::vector<std::optional<Target>> m_successors; ///< By ClassId.
};

Interval macroF1Of(std::span<const CheckedPrediction> pairs, const Labels& labels)
{
    std::vector<std::size_t> right(labels.classes().size());
    std::vector<std::size_t> involved(right.size());
    for (const auto& [truth, predicted] : pairs) {
        const std::size_t position = *labels.classIndex(ClassId(truth));
        ++involved[position];
        if (predicted)
            ++(predicted == truth ? right[position] : involved[*labels.classIndex(ClassId(*predicted))]);
    }
    return macroF1Interval(right, involved);
}

void measureModel(const Labels& labels, std::span<const RoundSummary> history,
                  std::span<const Target> testTargets, Status& status)
{
    const TaskTraits& task = traitsOf(status.task);
    const CheckScorer scorer(labels, testTargets, task);
    std::vector<CheckedPrediction> pairs;
    std::vector<CheckedPrediction> latest;
    const RoundSummary* last = nullptr;
    for (const RoundSummary& round : history) {
        scorer.score(round, pairs);
        if (pairs.empty())
            continue;
        const Interval score = task.score(labels, pairs);
        status.accuracy.push_back({round.labeled, score});
        if (task.measure.key == rmseMeasure.key)
            status.rmse.push_back({round.labeled, score});
        if (history.back().aimsAtF1 && !task.hasSets)
            status.macroF1.push_back({round.labeled, macroF1Of(pairs, labels)});
        std::swap(pairs, latest);
        last = &round;
    }
    status.accuracySample = latest.empty() ? scorer.answerCount() : latest.size();
    status.checked = latest;
    SetTally tally;
    if (last && task.hasClasses)
        scorer.score(*last, pairs, &tally);
    for (const LabelClass& each : labels.classes())
        status.byClass.push_back(tally.of(each.id));
    if (task.hasSets)
        return;
    status.confusion = Confusion(labels.classes().size());
    for (const auto& [truth, predicted] : latest) {
        if (task.hasClasses && predicted)
            status.confusion.add(*labels.classIndex(ClassId(truth)), *labels.classIndex(ClassId(*predicted)));
    }
}

} // namespace

std::vector<MeasurePoint> measured(const Status& status)
{
    if (traitsOf(status.task).measure.key == rmseMeasure.key)
        return status.rmse;
    std::vector<MeasurePoint> curve(status.accuracy.size());
    std::ranges::transform(status.accuracy, curve.begin(), [](const AccuracyPoint& point) {
        return MeasurePoint{point.labeled, point.accuracy};
    });
    return curve;
}

Measure aimOf(const Status& status)
{
    return status.advice.aimsAtF1 && !traitsOf(status.task).hasSets ? macroF1Measure
                                                                    : traitsOf(status.task).measure;
}

Counts countLabels(const Labels& labels)
{
    Counts counts;
    counts.items = labels.presentCount();
    counts.elsewhere = counts.items - labels.assignedCount();
    counts.perClass.resize(labels.classes().size());
    std::size_t open = 0;
    const auto sharers = [&](Mark::State state) -> std::size_t& {
        if (state == Mark::State::Labeled)
            return counts.shared;
        if (state == Mark::State::Excluded)
            return counts.excluded;
        if (state == Mark::State::Conflict)
            return counts.conflicts;
        return state == Mark::State::Later ? counts.later : open;
    };

    // This visits marks, not items: each shared mark counts all its copies, and those that have a label or
    // an exclusion of their own are taken off again.
    for (const Mark& mark : labels.marks()) {
        const Mark shared = labels.sharedMark(mark.item);
        if (shared.item == mark.item) {
            const bool isOurs = labels.isAssigned(mark.item);
            if (isOurs || !shared.waits())
                sharers(shared.state) += labels.copies(mark.item);
            if (!isOurs && !shared.waits())
                counts.elsewhere -= labels.copies(mark.item);
        }
        if (mark.waits())
            continue;
        --sharers(shared.state);
        if (mark.state != Mark::State::Labeled) {
            ++sharers(mark.state);
            continue;
        }
        ++counts.labeled;
        counts.checks += mark.checks() ? 1 : 0;
        if (!counts.perClass.empty() && mark.target >= 0) {
            ++counts.perClass[*labels.classIndex(ClassId(mark.target))];
            continue;
        }
        for (const ClassId id : labels.classesOf(mark.target))
            ++counts.perClass[*labels.classIndex(id)];
    }
    counts.left =
        counts.items - counts.labeled - counts.shared - counts.excluded - counts.conflicts - counts.elsewhere;
    return counts;
}

Status assess(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
              std::span<const Target> testTargets)
{
    Status status;
    status.counts = countLabels(labels);
    status.task = settings.task;
    measureModel(labels, history, testTargets, status);
    status.testFile = !testTargets.empty();
    status.allRules = settings.allRules;
    if (!settings.eta && !history.empty())
        status.etaTunedAt = history.back().tunedAt;
    if (!history.empty()) {
        status.memberWeights = history.back().memberWeights;
        status.lacksLabelsInTurn = history.back().outOfTurn > history.back().inTurn();
    }
    status.stability = traceRule("ms", history, settings);
    for (const std::string& rule : settings.rules)
        status.rules.push_back(traceRule(rule, history, settings));
    for (const std::string& rule : settings.watched) {
        if (std::ranges::count(settings.rules, rule) == 0)
            status.rules.push_back(traceRule(rule, history, settings));
    }

    for (const LabelClass& labelClass : labels.classes())
        status.classNames.push_back(labelClass.name);
    goalNamed(settings.goal).assess(labels, history, settings, status);
    return status;
}

std::vector<BasisChange> basisChanges(const LabelLog& log, std::span<const RoundSummary> history)
{
    std::vector<BasisChange> changes;
    for (std::size_t at = 1; at < history.size(); ++at) {
        const RoundSummary& before = history[at - 1];
        if (!before.fitted || history[at].basis <= before.basis || history[at].basis > log.revision())
            continue;
        // Of several causes between two rounds, the weightiest is named.
        BasisChange change{history[at].labeled, BasisChange::Kind::Classes};
        for (Revision position = before.revision; position < history[at].basis; ++position) {
            const Event& event = log.events()[position];
            if (bringsNewFeatures(event))
                change = {change.labeled, BasisChange::Kind::Features, event.text};
            else if (event.kind == EventKind::AddItems && change.kind != BasisChange::Kind::Features)
                change.kind = BasisChange::Kind::Data;
            else if (event.kind == EventKind::Restart && change.kind == BasisChange::Kind::Classes)
                change.kind = BasisChange::Kind::Settings;
        }
        changes.push_back(std::move(change));
    }
    return changes;
}

std::optional<double> labelingPace(const LabelLog& log)
{
    constexpr std::size_t recent = 60;
    constexpr std::size_t fewest = 5;
    constexpr double pause = 300;
    constexpr double quickestPerson = 0.2;
    const std::vector<Event>& events = log.events();
    std::vector<double> gaps;
    for (std::size_t at = std::max(events.size(), recent + 1) - recent; at < events.size(); ++at) {
        const Event& event = events[at];
        const double seconds = double(event.time - events[at - 1].time) / 1000;
        if (event.kind == EventKind::Label && !event.continues && event.origin == 0 && seconds < pause)
            gaps.push_back(seconds);
    }
    std::ranges::sort(gaps);
    if (gaps.size() < fewest || gaps[gaps.size() / 2] < quickestPerson)
        return std::nullopt;
    return gaps[gaps.size() / 2];
}

} // namespace plateau
