#include "core/loop/Status.h"

#include "core/loop/History.h"
#include "core/loop/Queue.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// A position in RoundSummary::checkPredictions, and the right answer there.
struct CheckAnswer
{
    std::size_t row = 0;
    Target target = 0;
};

std::vector<CheckAnswer> checkAnswers(const Labels& labels, std::span<const Target> testTargets)
{
    std::vector<CheckAnswer> answers;
    answers.reserve(testTargets.size());
    for (std::size_t row = 0; row < testTargets.size(); ++row)
        answers.push_back({row, testTargets[row]});
    const std::vector<ItemId>& reserve = labels.items().reserve;
    // What a search led to is no random sample, so a label that came early waits for its turn. Another copy
    // had its own turns, and added data reorders them, which CheckScorer allows for.
    const std::size_t inTurn = hasAddedData(labels) ? reserve.size() : askedReserve(labels);
    for (std::size_t row = 0; testTargets.empty() && row < reserve.size(); ++row) {
        if (const Mark mark = labels.markOf(reserve[row]); mark.checks() && (row < inTurn || mark.merged))
            answers.push_back({row, mark.target});
    }
    return answers;
}

/// Sets a round's predictions beside the right answers, both in today's classes.
class CheckScorer
{
public:
    struct Pair
    {
        Target truth = 0;
        std::optional<Target> predicted; ///< Nothing if that class is gone.
    };

    CheckScorer(const Labels& labels, std::span<const Target> testTargets, Task task)
        : m_labels(labels)
        , m_task(task)
        , m_fair(testTargets.empty() ? fairReserve(labels) : testTargets.size())
    {
        // Looking a class up for each prediction of a long history would hold up the window.
        for (ClassId id = 0; !labels.classes().empty() && id <= labels.classes().back().id; ++id)
            m_successors.emplace_back(labels.successorOf(id));
        for (const CheckAnswer& answer : checkAnswers(labels, testTargets)) {
            if (const std::optional<Target> truth = today(answer.target))
                m_answers.push_back({answer.row, *truth});
        }
    }

    [[nodiscard]] std::size_t answerCount() const { return m_answers.size(); }

    /// Leaves `pairs` empty if the round cannot be scored.
    void score(const RoundSummary& round, std::vector<Pair>& pairs) const
    {
        const std::vector<float>& predictions = round.checkPredictions;
        pairs.clear();
        if (!round.fitted || m_answers.empty() || m_answers.back().row >= predictions.size())
            return;
        // A round from before data was added is judged on the data that it knew.
        const bool takesAll =
            m_fair >= predictions.size() || std::ranges::count(predictions, noPrediction) > 0;
        for (const CheckAnswer& answer : m_answers) {
            if ((takesAll || answer.row < m_fair) && predictions[answer.row] != noPrediction)
                pairs.push_back({answer.target, today(predictions[answer.row])});
        }
    }

private:
    [[nodiscard]] std::optional<Target> today(Target target) const
    {
        if (m_task == Task::Regress)
            return target;
        if (target >= 0 && target < double(m_successors.size()))
            return m_successors[std::size_t(target)];
        return m_labels.successorOf(ClassId(target));
    }

    const Labels& m_labels;
    Task m_task;
    std::size_t m_fair;
    std::vector<CheckAnswer> m_answers;
    std::vector<std::optional<Target>> m_successors; ///< By ClassId.
};

Interval accuracyOf(std::span<const CheckScorer::Pair> pairs, Task task)
{
    if (task == Task::Classify) {
        const auto right =
            std::ranges::count_if(pairs, [](const auto& pair) { return pair.predicted == pair.truth; });
        return wilson(std::size_t(right), pairs.size());
    }
    std::vector<double> squares(pairs.size());
    std::ranges::transform(pairs, squares.begin(),
                           [](const auto& pair) { return std::pow(*pair.predicted - pair.truth, 2); });
    return rootMeanSquare(squares);
}

void measureAccuracy(const Labels& labels, std::span<const RoundSummary> history,
                     std::span<const Target> testTargets, Status& status)
{
    const CheckScorer scorer(labels, testTargets, status.task);
    std::vector<CheckScorer::Pair> pairs;
    std::vector<CheckScorer::Pair> latest;
    for (const RoundSummary& round : history) {
        scorer.score(round, pairs);
        if (pairs.empty())
            continue;
        status.accuracy.push_back({round.labeled, accuracyOf(pairs, status.task)});
        std::swap(pairs, latest);
    }
    status.accuracySample = latest.empty() ? scorer.answerCount() : latest.size();
    status.confusion = Confusion(labels.classes().size());
    for (const auto& [truth, predicted] : latest) {
        if (status.task == Task::Classify && predicted)
            status.confusion.add(*labels.classIndex(ClassId(truth)), *labels.classIndex(ClassId(*predicted)));
    }
}

} // namespace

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
        if (!counts.perClass.empty())
            ++counts.perClass[*labels.classIndex(ClassId(mark.target))];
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
    measureAccuracy(labels, history, testTargets, status);
    status.testFile = !testTargets.empty();
    status.allRules = settings.allRules;
    if (!settings.eta && !history.empty())
        status.etaTunedAt = history.back().tunedAt;
    status.stability = traceRule("ms", history, settings);
    for (const std::string& rule : settings.rules)
        status.rules.push_back(traceRule(rule, history, settings));

    Advice& advice = status.advice;
    advice = advise(history, settings);
    for (const LabelClass& labelClass : labels.classes()) {
        status.classNames.push_back(labelClass.name);
        if (labels.examplesOf(labelClass.id) == 0)
            advice.missingClasses.push_back(labelClass.name);
    }
    // The rounds may lag behind the labels, so the labels have the last word.
    if (status.counts.left == 0) {
        advice.kind = Advice::Kind::Finished;
        advice.progress = 1;
    } else if (!advice.missingClasses.empty()) {
        const bool hasTwo = labels.classes().size() - advice.missingClasses.size() >= 2;
        advice.kind = hasTwo ? Advice::Kind::MissingClass : Advice::Kind::Starting;
        advice.stopAt.reset();
        advice.progress = 0;
    } else if (advice.kind == Advice::Kind::MissingClass) {
        advice.kind = Advice::Kind::KeepGoing;
    }
    return status;
}

} // namespace plateau
