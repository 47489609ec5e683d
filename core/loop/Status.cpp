#include "core/loop/Status.h"

#include "core/goals/Goal.h"
#include "core/loop/Frame.h"
#include "core/loop/History.h"
#include "core/loop/Queue.h"

#include <algorithm>
#include <functional>

namespace plateau {
namespace {

/// A position in RoundSummary::checkPredictions, and the right answer there in today's classes.
struct CheckAnswer
{
    std::size_t row = 0;
    Label truth;
    ClassSet unknown = {};
};

std::vector<CheckAnswer> checkAnswers(const Labels& labels, std::span<const Label> testLabels,
                                      const TaskTraits& task)
{
    std::vector<CheckAnswer> answers;
    for (std::size_t row = 0; row < testLabels.size(); ++row) {
        if (std::optional<Label> truth = task.current(labels, testLabels[row]))
            answers.push_back({row, std::move(*truth)});
    }
    const std::vector<ItemId>& reserve = labels.items().reserve;
    // The reserve is asked in its random order. An item further on that was labeled through a search is no
    // random pick, so it counts only once the questions have reached it. That order is not known for a label
    // from a merged copy, or after data was added; CheckScorer deals with the latter.
    const std::size_t inTurn = hasAddedData(labels) ? reserve.size() : askedReserve(labels);
    for (std::size_t row = 0; testLabels.empty() && row < reserve.size(); ++row) {
        if (const Mark mark = labels.markOf(reserve[row]);
            mark.checks() && (row < inTurn || (mark.merged && !mark.servedGoal())))
            answers.push_back({row, mark.label, task.unknown(labels, mark)});
    }
    return answers;
}

/// Sets a round's predictions beside the right answers, both in today's classes.
class CheckScorer
{
public:
    CheckScorer(const Labels& labels, std::span<const Label> testLabels, const TaskTraits& task)
        : m_labels(labels)
        , m_task(task)
        , m_ofTestFile(!testLabels.empty())
        , m_fair(testLabels.empty() ? fairReserve(labels) : testLabels.size())
        , m_answers(checkAnswers(labels, testLabels, task))
    {
    }

    [[nodiscard]] std::size_t answerCount() const { return m_answers.size(); }

    /// Empty if the round cannot be scored.
    [[nodiscard]] std::vector<CheckedPrediction> pairsOf(const RoundSummary& round) const
    {
        const std::vector<float>& predictions = round.checkPredictions;
        std::vector<CheckedPrediction> pairs;
        if (!round.fitted || m_answers.empty() || m_answers.back().row >= predictions.size())
            return pairs;
        // A round from before data was added is judged on the data that it knew.
        const bool takesAll =
            m_fair >= predictions.size() || std::ranges::count(predictions, noPrediction) > 0;
        pairs.reserve(m_answers.size());
        for (const auto& [row, truth, unknown] : m_answers) {
            if ((!takesAll && row >= m_fair) || predictions[row] == noPrediction)
                continue;
            std::optional<Label> predicted =
                m_task.current(m_labels, m_task.unpack(predictions[row], round.checkSets));
            if (!unknown.empty()) {
                ClassSet judged;
                std::ranges::set_difference(predicted->classes(), unknown, std::back_inserter(judged));
                predicted = Label::ofClasses(std::move(judged));
            }
            pairs.push_back({truth, std::move(predicted), unknown,
                             m_ofTestFile ? testRowId(row) : m_labels.items().reserve[row]});
        }
        return pairs;
    }

private:
    const Labels& m_labels;
    const TaskTraits& m_task;
    bool m_ofTestFile;
    std::size_t m_fair;
    std::vector<CheckAnswer> m_answers;
};

void measureModel(const Labels& labels, std::span<const RoundSummary> history,
                  std::span<const Label> testLabels, Status& status)
{
    const TaskTraits& task = traitsOf(status.task);
    const CheckScorer scorer(labels, testLabels, task);
    for (const RoundSummary& round : history) {
        std::vector<CheckedPrediction> pairs = scorer.pairsOf(round);
        if (pairs.empty())
            continue;
        if (task.measure.isShare)
            status.accuracy.push_back({round.labeled, task.score(pairs)});
        else
            status.rmse.push_back({round.labeled, task.score(pairs)});
        if (history.back().aimsAtF1 && task.rareClassScore)
            status.macroF1.push_back({round.labeled, task.rareClassScore(labels, pairs)});
        status.checked = std::move(pairs);
    }
    status.accuracySample = status.checked.empty() ? scorer.answerCount() : status.checked.size();
    if (task.tabulate)
        task.tabulate(labels, status);
}

/// Samplers seek rare classes out, so the labels overstate them. The predictions for the probes do not.
std::string rarestClass(std::span<const RoundSummary> history, const Status& status)
{
    const auto checkpoint =
        std::find_if(history.rbegin(), history.rend(), std::mem_fn(&RoundSummary::checkpoint));
    if (status.classNames.empty() || traitsOf(status.task).hasSets || checkpoint == history.rend())
        return {};
    std::vector<std::size_t> sizes = status.counts.perClass;
    for (const std::size_t predicted : checkpoint->probePredictions) {
        if (predicted < sizes.size())
            ++sizes[predicted];
    }
    return status.classNames[std::size_t(std::ranges::min_element(sizes) - sizes.begin())];
}

/// A forecast cannot add more than the measured score lacks. Where it says so, one of the two is wrong, and
/// the forecast is withdrawn. One that is small enough for the stop is only cut to size.
void withdrawImpossibleGains(Status& status)
{
    const std::vector<MeasurePoint> scores = status.advice.aimsAtF1 ? status.macroF1 : measured(status);
    const auto forecast = std::ranges::find(status.rules, "auto", &RuleCurve::name);
    if (scores.empty())
        return;
    const auto roomAt = [&, isShare = aimOf(status).isShare](std::size_t labeled) {
        const auto at = std::ranges::lower_bound(scores, labeled, {}, &MeasurePoint::labeled);
        const double score = (at == scores.end() ? scores.back() : *at).value.value;
        return isShare ? 100 * (1 - score) : score;
    };
    std::optional<double>& gain = status.advice.gain;
    if (const double room = roomAt(SIZE_MAX); gain > room)
        gain =
            status.advice.advisesStop() || status.advice.waitsForClasses ? std::optional(room) : std::nullopt;
    if (forecast == status.rules.end() || status.accuracySample < fewestChecksToShow)
        return;
    const auto isImpossible = [&](const RulePoint& point) {
        return point.value > std::max(point.threshold, roomAt(point.labeled));
    };
    forecast->outdated -= std::size_t(
        std::ranges::count_if(std::span(forecast->points).first(forecast->outdated), isImpossible));
    std::erase_if(forecast->points, isImpossible);
}

} // namespace

std::vector<MeasurePoint> measured(const Status& status)
{
    std::vector<MeasurePoint> curve = status.rmse;
    for (const AccuracyPoint& point : status.accuracy)
        curve.push_back({point.labeled, point.accuracy});
    return curve;
}

Measure aimOf(const Status& status)
{
    const TaskTraits& task = traitsOf(status.task);
    return status.advice.aimsAtF1 && task.rareClassMeasure ? *task.rareClassMeasure : task.measure;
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
            return counts.conflictCopies;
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
            ++(mark.state == Mark::State::Conflict ? counts.conflicts : sharers(mark.state));
            continue;
        }
        ++counts.labeled;
        counts.checks += mark.checks() ? 1 : 0;
        for (const ClassId id : mark.label.classes())
            ++counts.perClass[*labels.classIndex(id)];
    }
    counts.left = counts.items - counts.labeled - counts.shared - counts.excluded - counts.conflicts -
                  counts.conflictCopies - counts.elsewhere;
    counts.leftCopies = counts.left - distinctLeft(labels);
    return counts;
}

Status assess(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
              std::span<const Label> testLabels)
{
    Status status;
    status.counts = countLabels(labels);
    status.task = settings.task;
    status.goal = settings.goal;
    measureModel(labels, history, testLabels, status);
    status.testFile = !testLabels.empty();
    status.allRules = settings.allRules;
    if (!settings.eta && !history.empty())
        status.etaTunedAt = history.back().tunedAt;
    if (!history.empty()) {
        status.memberWeights = history.back().memberWeights;
        status.lacksLabelsInTurn = history.back().outOfTurn > history.back().inTurn();
    }
    const std::size_t overtaken = overtakenRounds(labels, history);
    status.stability = traceRule("ms", history, settings, overtaken);
    for (const std::string& rule : settings.rules)
        status.rules.push_back(traceRule(rule, history, settings, overtaken));
    for (const std::string& rule : settings.watched) {
        if (std::ranges::count(settings.rules, rule) == 0)
            status.rules.push_back(traceRule(rule, history, settings, overtaken));
    }

    for (const LabelClass& labelClass : labels.classes())
        status.classNames.push_back(labelClass.name);
    status.rarestClass = rarestClass(history, status);
    goalNamed(settings.goal).assess(labels, history, settings, status);
    if (!goalNamed(settings.goal).drawsLots) {
        const Frame frame = Frame::ofChecks(labels, settings.task);
        status.proportions = proportionsOf(frame, frame.census(), {.order = frame.order(0)});
    }
    withdrawImpossibleGains(status);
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
