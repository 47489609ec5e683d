#include "core/loop/Status.h"

#include "core/loop/History.h"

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
    for (std::size_t row = 0; testTargets.empty() && row < reserve.size(); ++row) {
        if (const Mark mark = labels.markOf(reserve[row]); mark.checks())
            answers.push_back({row, mark.target});
    }
    return answers;
}

bool canScore(const RoundSummary& round, const std::vector<CheckAnswer>& answers)
{
    return round.fitted && !answers.empty() && answers.back().row < round.checkPredictions.size();
}

std::vector<AccuracyPoint> accuracyCurve(std::span<const RoundSummary> history,
                                         const std::vector<CheckAnswer>& answers)
{
    std::vector<AccuracyPoint> curve;
    for (const RoundSummary& round : history) {
        if (!canScore(round, answers))
            continue;
        const auto right = std::ranges::count_if(answers, [&](const CheckAnswer& answer) {
            return round.checkPredictions[answer.row] == float(answer.target);
        });
        curve.push_back({round.labeled, wilson(std::size_t(right), answers.size())});
    }
    return curve;
}

std::vector<AccuracyPoint> errorCurve(std::span<const RoundSummary> history,
                                      const std::vector<CheckAnswer>& answers)
{
    std::vector<AccuracyPoint> curve;
    std::vector<double> squares(answers.size());
    for (const RoundSummary& round : history) {
        if (!canScore(round, answers))
            continue;
        std::ranges::transform(answers, squares.begin(), [&](const CheckAnswer& answer) {
            return std::pow(round.checkPredictions[answer.row] - answer.target, 2);
        });
        curve.push_back({round.labeled, rootMeanSquare(squares)});
    }
    return curve;
}

Confusion latestConfusion(const Labels& labels, std::span<const RoundSummary> history,
                          const std::vector<CheckAnswer>& answers)
{
    Confusion confusion(labels.classes().size());
    const auto round = std::find_if(history.rbegin(), history.rend(),
                                    [&](const RoundSummary& each) { return canScore(each, answers); });
    if (round == history.rend())
        return confusion;
    for (const CheckAnswer& answer : answers) {
        const auto truth = labels.classIndex(ClassId(answer.target));
        const auto predicted = labels.classIndex(ClassId(round->checkPredictions[answer.row]));
        if (truth && predicted)
            confusion.add(*truth, *predicted);
    }
    return confusion;
}

} // namespace

Counts countLabels(const Labels& labels)
{
    Counts counts;
    counts.items = labels.items().count();
    counts.perClass.resize(labels.classes().size());
    std::size_t open = 0;
    const auto sharers = [&](Mark::State state) -> std::size_t& {
        if (state == Mark::State::Labeled)
            return counts.shared;
        if (state == Mark::State::Excluded)
            return counts.excluded;
        return state == Mark::State::Later ? counts.later : open;
    };

    // This visits marks, not items: each shared mark counts all its copies, and those that have a label or
    // an exclusion of their own are taken off again.
    for (const Mark& mark : labels.marks()) {
        const Mark shared = labels.sharedMark(mark.item);
        if (shared.item == mark.item)
            sharers(shared.state) += labels.copies(mark.item);
        if (mark.waits())
            continue;
        --sharers(shared.state);
        if (mark.state == Mark::State::Excluded) {
            ++counts.excluded;
            continue;
        }
        ++counts.labeled;
        counts.checks += mark.checks() ? 1 : 0;
        if (!counts.perClass.empty())
            ++counts.perClass[*labels.classIndex(ClassId(mark.target))];
    }
    counts.left = counts.items - counts.labeled - counts.shared - counts.excluded;
    return counts;
}

Status assess(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
              std::span<const Target> testTargets)
{
    Status status;
    status.counts = countLabels(labels);
    const std::vector<CheckAnswer> answers = checkAnswers(labels, testTargets);
    status.accuracySample = answers.size();
    if (settings.task == Task::Classify) {
        status.accuracy = accuracyCurve(history, answers);
        status.confusion = latestConfusion(labels, history, answers);
    } else {
        status.accuracy = errorCurve(history, answers);
    }
    status.task = settings.task;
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
