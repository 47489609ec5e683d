#include "ui/report/MethodsText.h"

#include "core/loop/Catalog.h"
#include "core/loop/Status.h"
#include "core/project/Snapshot.h"
#include "core/wording/AdviceText.h"
#include "ui/charts/ChartMath.h"
#include "ui/widgets/Controls.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

struct Methods
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Methods)
};

/// The title and the description, with small first letters.
std::pair<QString, QString> methodWords(const std::vector<Method>& catalog, std::string_view name)
{
    const auto method = std::ranges::find(catalog, name, &Method::name);
    if (method == catalog.end())
        return {QString::fromUtf8(name), {}};
    const auto inSentence = [](std::string_view words) {
        QString text = QString::fromUtf8(words);
        if (text.size() > 1 && text[1].isLower() && !text.startsWith("Gaussian"))
            text[0] = text[0].toLower();
        return text;
    };
    return {inSentence(method->title), inSentence(method->description)};
}

QString scopeSentence(const Status& status)
{
    const Counts& counts = status.counts;
    const QString with = status.task == Task::Regress
                             ? Methods::tr("with numbers")
                             : Methods::tr("into %1 classes").arg(countText(status.classNames.size()));
    QString text =
        Methods::tr("Of %1 items, %2 were labeled %3, using pool-based active learning in Plateau %4.")
            .arg(countText(counts.items), countText(counts.labeled), with, PLATEAU_VERSION);
    if (counts.shared > 0)
        text += Methods::tr(" Exact duplicates (%1 more) took the label of their twin.")
                    .arg(countText(counts.shared));
    if (counts.excluded > 0)
        text += Methods::tr(" Items excluded: %1.").arg(countText(counts.excluded));
    if (counts.conflicts > 0)
        text += Methods::tr(" Items left without a label because annotators disagreed: %1.")
                    .arg(countText(counts.conflicts));
    return text;
}

QString originSentence(const Snapshot& project)
{
    std::size_t given = 0;
    std::size_t chosen = 0;
    std::set<std::string_view> annotators;
    for (const Mark& mark : project.log.labels().marks()) {
        if (mark.state != Mark::State::Labeled)
            continue;
        const Event& event = project.log.events()[mark.event];
        given += event.reason == Reason::Given ? 1 : 0;
        chosen += event.reason == Reason::Chosen ? 1 : 0;
        if (event.reason != Reason::Given)
            annotators.insert(event.annotator);
    }
    QStringList parts;
    if (!annotators.empty())
        parts << (annotators.size() == 1 ? Methods::tr("There was one annotator.")
                                         : Methods::tr("There were %1 annotators.").arg(annotators.size()));
    if (given > 0)
        parts << Methods::tr("Of the labels, %1 came with the data.").arg(countText(given));
    if (chosen > 0)
        parts << Methods::tr("Items chosen by search or in review account for at least %1 of the labels.")
                     .arg(countText(chosen));
    return parts.join(' ');
}

QString modelSentence(const Snapshot& project)
{
    const Settings& settings = project.settings;
    QString model = methodWords(modelCatalog(), settings.model).first;
    if (settings.hasKernel())
        model += settings.kernel == "rbf" ? Methods::tr(", RBF kernel") : Methods::tr(", polynomial kernel");
    const auto [sampler, how] = methodWords(samplerCatalog(), settings.sampler);
    QString text =
        Methods::tr("The model (%1) was refitted after every %2 labels, with the random seed %3. The "
                    "sampler was “%4”, which %5")
            .arg(model, countText(settings.batch), QString::number(settings.seed), sampler, how);
    if (std::ranges::count(project.log.events(), EventKind::Restart, &Event::kind) > 0)
        text += Methods::tr(" The settings or the data changed along the way; these are the last ones.");
    return text;
}

QString stopSentence(const Snapshot& project, const Status& status)
{
    const Advice& advice = status.advice;
    if (!advice.stopAt)
        return advice.kind == Advice::Kind::Finished ? Methods::tr("Labeling went on until no item was left.")
                                                     : Methods::tr("No stopping rule had advised a stop.");
    QString how = methodWords(ruleCatalog(), advice.rule).second;
    if (advice.rule == "auto" && status.task == Task::Regress) {
        how =
            Methods::tr("stops when the remaining items are forecast to lower the RMSE by less than %1.")
                .arg(project.settings.errorTolerance ? chartNumber(*project.settings.errorTolerance) : "5%");
    } else if (advice.rule == "auto") {
        how = Methods::tr("stops when the remaining items are forecast to add less than %1 points of %2.")
                  .arg(QLocale().toString(project.settings.tolerance),
                       advice.aimsAtF1 ? Methods::tr("macro-F1") : Methods::tr("accuracy"));
    } else if (advice.rule == "ms") {
        how = Methods::tr("stops when no item is expected to move the model by more than a threshold (Zhang "
                          "et al., 2017).");
    }
    return Methods::tr("A stop was advised at %1 labels by the rule “%2”, which %3")
        .arg(countText(*advice.stopAt), ruleTitle(advice.rule), how);
}

QString scoreSentence(const Status& status)
{
    if (status.accuracy.empty())
        return Methods::tr("The model’s performance was not measured.");
    const QString sample = status.testFile
                               ? Methods::tr("a separate test set of %1 items")
                               : Methods::tr("%1 randomly drawn items, which it was never trained on");
    const QString text =
        status.task == Task::Regress
            ? Methods::tr("The final model’s RMSE was %1 on %2.")
            : Methods::tr("The final model’s accuracy was %1 on %2; the interval is Wilson’s.");
    return text.arg(scoreText(status), sample.arg(countText(status.accuracySample)));
}

} // namespace

QString scoreText(const Status& status)
{
    if (status.accuracy.empty())
        return {};
    const auto number = [&](double value) {
        return status.task == Task::Regress ? chartNumber(value)
                                            : QLocale().toString(100 * value, 'f', 1) + '%';
    };
    const Interval& score = status.accuracy.back().accuracy;
    return Methods::tr("%1 (95% interval %2 to %3)")
        .arg(number(score.value), number(score.low), number(score.high));
}

QString methodsText(const Snapshot& project, const Status& status)
{
    QStringList sentences{scopeSentence(status), originSentence(project), modelSentence(project),
                          stopSentence(project, status), scoreSentence(status)};
    sentences.removeAll(QString());
    return sentences.join(' ');
}

} // namespace plateau
