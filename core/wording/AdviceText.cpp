#include "core/wording/AdviceText.h"

#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QLocale>
#include <QStringList>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

struct Wording
{
    Q_DECLARE_TR_FUNCTIONS(AdviceText)
};

/// Why a class that has labels can lack an example.
QString checksSentence(const Status& status)
{
    for (std::size_t at = 0; at < std::min(status.classNames.size(), status.counts.perClass.size()); ++at) {
        if (status.counts.perClass[at] > 0 &&
            std::ranges::count(status.advice.missingClasses, status.classNames[at]) > 0)
            return Wording::tr("So far, “%1” has come up only in items that check the model.")
                .arg(shortText(status.classNames[at], 30));
    }
    return {};
}

/// To two figures, as the range is rough.
QString roughCount(std::size_t count)
{
    const auto unit = std::size_t(
        count < 20 ? 1 : std::max(10.0, std::pow(10.0, std::floor(std::log10(double(count))) - 1)));
    return countText((count + unit / 2) / unit * unit);
}

QString effortSentence(const Status& status)
{
    if (!status.advice.labelsToGo)
        return {};
    const auto [low, high] = *status.advice.labelsToGo;
    const QString most = high == status.counts.left ? countText(high) : roughCount(high);
    const QString answers =
        low == high ? countText(low) : Wording::tr("About %1–%2").arg(roughCount(low), most);
    if (!status.secondsPerLabel)
        return Wording::tr("%1 more answers to go.").arg(answers);
    return Wording::tr("%1 more answers to go: %2 at your pace.")
        .arg(answers, durationText(*status.secondsPerLabel * std::sqrt(double(low * high))));
}

QString sentences(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(' ');
}

QString pointsText(double gain)
{
    if (gain < 0.1)
        return Wording::tr("less than %1").arg(QLocale().toString(0.1));
    if (gain > 10)
        return Wording::tr("more than 10");
    return Wording::tr("about %1").arg(QLocale().toString(gain, 'f', 1));
}

/// Empty unless the forecast is among the rules, as it is not worked out otherwise.
QString gainSentence(const Status& status)
{
    const Advice& advice = status.advice;
    if (std::ranges::count(status.rules, "auto", &RuleCurve::name) == 0)
        return {};
    if (!advice.gain && status.lacksLabelsInTurn)
        return Wording::tr(
            "What more labels would add is not known yet. It shows only in the items that Plateau asks for.");
    if (!advice.gain && !status.changes.empty())
        return Wording::tr("What more labels would add since the change is not yet known.");
    if (!advice.gain)
        return Wording::tr("It is too early to tell what more labels would add.");
    const Measure aim = plainMeasure(aimOf(status));
    if (!aim.isShare) {
        const double rounded = QByteArray::number(*advice.gain, 'g', 2).toDouble();
        return Wording::tr("Labeling all the rest would lower the model’s error by about %1.")
            .arg(QLocale().toString(rounded, 'g', 9));
    }
    // A gain that was cut to what the measured score lacks is no closer known than that it is small.
    const std::vector<RulePoint>& forecasts =
        std::ranges::find(status.rules, "auto", &RuleCurve::name)->points;
    const bool wasCut = !forecasts.empty() && *advice.gain < forecasts.back().value &&
                        forecasts.back().value <= forecasts.back().threshold;
    return Wording::tr("Labeling all the rest would add %1 points to the model’s %2.")
        .arg(wasCut ? Wording::tr("under %1").arg(chartNumber(forecasts.back().threshold))
                    : pointsText(*advice.gain),
             QString::fromUtf8(aim.name));
}

QString narrowingSentence(const Status& status, bool statesRest)
{
    if (!status.narrowing)
        return {};
    const auto& [count, expected, isUnderWay] = *status.narrowing;
    const QString answers = countText(count);
    if (isUnderWay)
        return Wording::tr("Random items left to check: %1.").arg(answers);
    if (!statesRest || !expected)
        return Wording::tr("%1 more answers would show how right the predictions are.").arg(answers);
    return Wording::tr("%1 more answers should narrow that to about %2.")
        .arg(answers, rangeText(expected->low, expected->high, traitsOf(status.task).measure.isShare));
}

QString ruleSentence(const Status& status)
{
    const Advice& advice = status.advice;
    const QString rule = ruleTitle(advice.rule);
    if (advice.kind == Advice::Kind::KeepGoing) {
        if (advice.rule.empty())
            return Wording::tr("No rule has advised a stop yet.");
        return advice.rule == "auto" ? QString()
                                     : Wording::tr("The rule “%1” has not advised a stop yet.").arg(rule);
    }
    // The forecast speaks for itself.
    if (advice.rule == "auto" && advice.gain && !status.allRules)
        return {};
    const QString sentence =
        status.allRules && status.rules.size() > 1
            ? Wording::tr("Every rule has advised a stop; the last was “%1”, at %2 labels.")
            : Wording::tr("The rule “%1” advised a stop at %2 labels.");
    return sentence.arg(rule, countText(advice.stopAt.value_or(status.counts.labeled)));
}

QString limitSentence(const Status& status)
{
    const std::size_t limit = traitsOf(status.task).labelLimit;
    if (status.counts.labeled - status.counts.checks <= limit)
        return {};
    return Wording::tr(
               "The model learns from an even spread of %1 labels at most; the others are kept and exported.")
        .arg(countText(limit));
}

AdviceText missingClassText(const Status& status, const QString& rest)
{
    const QString names = classList(status.advice.missingClasses);
    if (!status.advice.waitsForClasses)
        return {Wording::tr("Keep going"),
                sentences({rest, Wording::tr("The model has no example of %1.").arg(names),
                           checksSentence(status)})};
    return {
        Wording::tr("One thing before you stop"),
        sentences(
            {rest,
             Wording::tr("More labels would add little, but the model has no example of %1.").arg(names),
             checksSentence(status),
             unusedClasses(status).empty() ? Wording::tr("Search for one.")
                                           : Wording::tr("Search for one, or remove what you do not need; "
                                                         "more answers must then confirm the stop.")})};
}

} // namespace

Measure plainMeasure(Measure measure)
{
    if (measure.key == macroF1Measure.key)
        return {measure.key, "balanced score", "Balanced score"};
    if (measure.key == microF1Measure.key)
        return {measure.key, "match with your labels", "Match with your labels"};
    return measure;
}

std::vector<std::string> unusedClasses(const Status& status)
{
    std::vector<std::string> names;
    for (std::size_t at = 0; at < std::min(status.classNames.size(), status.counts.perClass.size()); ++at) {
        if (status.counts.perClass[at] == 0 &&
            std::ranges::count(status.advice.missingClasses, status.classNames[at]) > 0)
            names.push_back(status.classNames[at]);
    }
    return names;
}

QString classList(std::span<const std::string> names)
{
    const std::size_t shown = names.size() > 4 ? 3 : names.size();
    QStringList quoted;
    for (const std::string& each : names.first(shown))
        quoted << Wording::tr("“%1”").arg(shortText(each, 30));
    if (shown == names.size())
        return quoted.join(", ");
    return Wording::tr("%1 and %2 more classes").arg(quoted.join(", "), countText(names.size() - shown));
}

QString ruleTitle(std::string_view name)
{
    return name == "goal" ? Wording::tr("Target met") : methodTitle(ruleCatalog(), name);
}

AdviceText adviceText(const Status& status, const QString& rest)
{
    const Advice& advice = status.advice;
    const TaskTraits& task = traitsOf(status.task);
    if (advice.kernelBetter && advice.kind != Advice::Kind::Finished) {
        return {advice.advisesStop() ? Wording::tr("Try a kernel model before you stop")
                                     : Wording::tr("A kernel model would do better"),
                Wording::tr("On your labels so far, a kernel model does clearly better than this linear one. "
                            "Changing keeps every label.")};
    }
    switch (advice.kind) {
    case Advice::Kind::Starting:
        return {
            Wording::tr("Getting started"),
            sentences(
                {Wording::tr("The model starts learning once %1.").arg(QString::fromUtf8(task.modelNeeds)),
                 checksSentence(status)})};
    case Advice::Kind::MissingClass:
        return missingClassText(status, rest);
    case Advice::Kind::OneClass:
        return {Wording::tr("Keep going"), QString::fromUtf8(task.constant)};
    case Advice::Kind::NotLearning:
        return {Wording::tr("The model is not learning"),
                Wording::tr("It does no better than chance. Check that the labels are consistent, and that "
                            "the columns it learns from hold what you judge by.")};
    case Advice::Kind::KeepGoing:
        return {Wording::tr("Keep going"),
                sentences({rest, advice.labelsToGo ? effortSentence(status) : gainSentence(status),
                           ruleSentence(status), limitSentence(status)})};
    case Advice::Kind::Stop:
        return {Wording::tr("You can stop"),
                sentences({rest, narrowingSentence(status, !rest.isEmpty()), gainSentence(status),
                           ruleSentence(status), limitSentence(status)})};
    case Advice::Kind::Finished:
        break;
    }
    if (status.counts.conflicts > 0)
        return {Wording::tr("Conflicts remain"),
                Wording::tr("Nothing is left to ask. Settle the items that annotators disagree on.")};
    if (status.counts.elsewhere > 0)
        return {Wording::tr("Your share is done"), Wording::tr("Hand this file back, to be merged.")};
    return {Wording::tr("All done"), Wording::tr("Every item is labeled or discarded.")};
}

} // namespace plateau
