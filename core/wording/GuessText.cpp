#include "core/wording/GuessText.h"

#include "core/task/TaskTraits.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QJsonArray>

namespace plateau {
namespace {

struct Guessed
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Guesses)
};

} // namespace

QString guessScoreText(const Status& status)
{
    if (!status.guesses)
        return {};
    const GuessScore& score = *status.guesses;
    const TaskTraits& task = traitsOf(status.task);
    if (!score.value) {
        return score.compared == 0 || !task.hasClasses
                   ? Guessed::tr(
                         "How right the guesses are is not known until more random items have a label.")
                   : Guessed::tr("The guesses agree with %1 of %2 labels. Those items are no fair sample, so "
                                 "how right the guesses are is not known.")
                         .arg(countText(score.agreed), countText(score.compared));
    }
    const auto [value, low, high] = *score.value;
    const QString figure =
        task.hasClasses ? (task.hasSets ? Guessed::tr("The guesses are exactly right for %1 of the items")
                                        : Guessed::tr("The guesses are right for %1 of the items"))
                              .arg(shareText(value))
                        : Guessed::tr("The guesses are typically off by %1 (RMSE)").arg(chartNumber(value));
    return low == high
               ? figure + '.'
               : Guessed::tr("%1, with a 95% interval of %2, from %3 items that were drawn at random.")
                     .arg(figure, rangeText(low, high, task.hasClasses), countText(score.sample));
}

QString guessReport(const Status& status)
{
    constexpr qsizetype mostNamed = 5;
    if (!status.guesses || status.guesses->mixups.empty())
        return guessScoreText(status);
    QStringList pairs;
    for (const auto& [guessed, given, count] : status.guesses->mixups) {
        if (pairs.size() < mostNamed)
            pairs << Guessed::tr("“%1” for “%2” (%3)")
                         .arg(shortText(status.classNames[guessed], 50),
                              shortText(status.classNames[given], 50), countText(count));
    }
    return Guessed::tr("%1 Among the labeled items, the commonest wrong guesses are %2.")
        .arg(guessScoreText(status), pairs.join(", "));
}

QString guessMethods(const Status& status)
{
    if (!status.guesses)
        return {};
    QStringList sentences{Guessed::tr(
        "The model started from the guesses of another model, whose weight was learned from the labels.")};
    sentences << (status.guesses->accepted == 0
                      ? Guessed::tr("No guess was counted as a label.")
                      : Guessed::tr("For %1 of the labels, the annotator saw the guess and accepted it; it "
                                    "was hidden on every item that was drawn at random.")
                            .arg(countText(status.guesses->accepted)));
    if (status.guesses->value)
        sentences << guessScoreText(status);
    return sentences.join(' ');
}

void addGuessJson(QJsonObject& object, const Status& status)
{
    if (!status.guesses)
        return;
    const GuessScore& score = *status.guesses;
    const QString key = traitsOf(status.task).hasClasses ? "guess_accuracy" : "guess_rmse";
    object[key] = score.value ? QJsonValue(score.value->value) : QJsonValue();
    object[key + "_low"] = score.value ? QJsonValue(score.value->low) : QJsonValue();
    object[key + "_high"] = score.value ? QJsonValue(score.value->high) : QJsonValue();
    object[key + "_sample"] = qint64(score.sample);
    QJsonArray mixups;
    for (const auto& [guessed, given, count] : score.mixups)
        mixups.append(QJsonObject{{"guess", QString::fromStdString(status.classNames[guessed])},
                                  {"label", QString::fromStdString(status.classNames[given])},
                                  {"count", qint64(count)}});
    object["guess_mixups"] = mixups;
}

} // namespace plateau
