#include "core/wording/MethodsText.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/goals/Goal.h"
#include "core/labels/Decisions.h"
#include "core/project/Snapshot.h"
#include "core/project/review/Flow.h"
#include "core/wording/AgreementText.h"
#include "core/wording/GuessText.h"
#include "core/wording/Phrases.h"
#include "core/wording/Readout.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>

namespace plateau {
namespace {

struct Methods
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Methods)
};

/// With a small first letter, unless the first word is a name.
QString inSentence(QString text)
{
    if (text.size() > 1 && text[1].isLower() && !text.startsWith("Gaussian"))
        text[0] = text[0].toLower();
    return text;
}

QString scopeSentence(const Status& status)
{
    const Counts& counts = status.counts;
    const QString with = QString::fromUtf8(traitsOf(status.task).words.labeled)
                             .replace("%1", countText(status.classNames.size()));
    QString text =
        (goalNamed(status.goal).drawsLots
             ? Methods::tr("Of %1 items, %2 were labeled %3 in Plateau %4.")
             : Methods::tr(
                   "Of %1 items, %2 were labeled %3, using pool-based active learning in Plateau %4."))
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

/// Where a review's records came from, and how many were left to screen.
QString sourcesSentence(const Flow& flow)
{
    QStringList sources;
    for (const auto& [name, records] : flow.databases)
        sources << Methods::tr("%1 (%2)").arg(
            name.empty() ? Methods::tr("other sources") : shortText(name, 60), countText(records));
    const bool areNamed =
        std::ranges::any_of(flow.databases, [](const auto& each) { return !each.first.empty(); });
    QString text =
        Methods::tr("The search identified %1 records%2.")
            .arg(countText(flow.counts.identified()),
                 areNamed
                     ? Methods::tr(", from %1").arg(QLocale(QLocale::English).createSeparatedList(sources))
                     : QString());
    if (const std::size_t duplicates = flow.counts.at(Stage::Duplicate); duplicates > 0)
        text += Methods::tr(" Removing duplicates (%1) left %2.")
                    .arg(countText(duplicates), countText(flow.counts.identified() - duplicates));
    if (const std::size_t discarded = flow.counts.at(Stage::Discarded); discarded > 0)
        text += Methods::tr(" Records discarded as unusable: %1.").arg(countText(discarded));
    return text +
           Methods::tr(" Active learning in Plateau %1 ordered them for screening, the likeliest first.")
               .arg(PLATEAU_VERSION);
}

QString fullTextSentence(const Flow& flow)
{
    const StageCounts& counts = flow.counts;
    if (counts.sought() == counts.at(Stage::Sought))
        return {};
    const std::size_t open = counts.at(Stage::Sought) + counts.at(Stage::FullTextConflict);
    return Methods::tr(
               "Of %1 full texts sought, %2 could not be retrieved, %3 were excluded and %4 were included%5.")
        .arg(countText(counts.sought()), countText(counts.at(Stage::NotRetrieved)),
             countText(counts.at(Stage::FullTextExcluded)), countText(counts.at(Stage::Included)),
             open == 0 ? QString()
                       : Methods::tr("; no decision had yet been reached on %1").arg(countText(open)));
}

QString peopleSentence(std::size_t people, const Status& status)
{
    if (!status.search)
        return people == 1 ? Methods::tr("There was one annotator.")
                           : Methods::tr("There were %1 annotators.").arg(people);
    QStringList counts;
    for (const Screener& screener : status.search->screeners)
        counts << countText(screener.read);
    if (counts.isEmpty())
        return people == 1 ? Methods::tr("There was one screener.")
                           : Methods::tr("There were %1 screeners.").arg(people);
    return Methods::tr("There were %1 screeners, who decided on %2 records.")
        .arg(QString::number(people), QLocale(QLocale::English).createSeparatedList(counts));
}

QString originSentence(const Snapshot& project, const Status& status)
{
    std::size_t given = 0;
    std::size_t chosen = 0;
    for (const Mark& mark : project.log.labels().marks()) {
        if (mark.state != Mark::State::Labeled)
            continue;
        const Event& event = project.log.events()[mark.event];
        given += event.reason == Reason::Given ? 1 : 0;
        // A search was asked about a record before anyone corrected it, or settled its conflict.
        chosen += event.reason == Reason::Chosen && mark.asked != Reason::Likely ? 1 : 0;
    }
    QStringList parts;
    std::vector<std::string> people = decisionsOf(project.log).people;
    if (std::erase(people, replayAnnotator) > 0)
        parts << Methods::tr("The labels were replayed from a labeled file; no person gave them.");
    if (!people.empty())
        parts << peopleSentence(people.size(), status);
    if (status.agreement && people.size() > 1)
        parts << agreementText(*status.agreement);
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
    const RoundSummary last = project.history.empty() ? RoundSummary() : project.history.back();
    QString model = inSentence(methodTitle(modelCatalog(), settings.model));
    if (settings.model == Settings().model)
        model = !last.memberWeights.empty()
                    ? Methods::tr("a blend of logistic regression, a kernel model and trees")
                : last.smoothed
                    ? Methods::tr("logistic regression, with features smoothed over neighbouring items")
                : screensRecords(settings) ? Methods::tr("logistic regression")
                                           : model;
    if (settings.hasKernel())
        model += settings.kernel == "rbf" ? Methods::tr(", RBF kernel") : Methods::tr(", polynomial kernel");
    const Method sampler = samplerCatalog()[methodIndex(samplerCatalog(), settings.sampler, "sampler")];
    QString text = Methods::tr("The model (%1) was refitted as the labels came in, with the random seed %2.")
                       .arg(model, QString::number(settings.seed));
    text += QString::fromUtf8(traitsOf(settings.task).words.models);
    if (goalNamed(settings.goal).takes("sampler"))
        text += Methods::tr(" The sampler was “%1”, which %2")
                    .arg(inSentence(QString::fromUtf8(sampler.title)),
                         inSentence(QString::fromUtf8(sampler.description)));
    if (const KnownEncoder* known = findEncoder(project.log.encoder()))
        text +=
            Methods::tr(" Its features included the vectors of the pretrained encoder %1 (revision %2).")
                .arg(QString::fromUtf8(known->repository), QString::fromUtf8(known->revision.substr(0, 7)));
    else if (!project.log.encoder().empty())
        text += Methods::tr(" Its features included the vectors of the pretrained encoder “%1”.")
                    .arg(encoderTitle(project.log.encoder()));
    if (std::ranges::count(project.log.events(), EventKind::Restart, &Event::kind) > 0)
        text += Methods::tr(" The settings or the data changed along the way; these are the last ones.");
    return text;
}

QString stopSentence(const Settings& settings, const Status& status)
{
    const Advice& advice = status.advice;
    if (!advice.stopAt)
        return advice.kind == Advice::Kind::Finished ? Methods::tr("Labeling went on until no item was left.")
                                                     : Methods::tr("No stopping rule had advised a stop.");
    const QString cited = advice.rule == "ms" ? Methods::tr(" (Zhang et al., 2017)") : QString();
    return Methods::tr("A stop was advised at %1 labels by the rule “%2”%3, which %4")
        .arg(countText(*advice.stopAt), ruleTitle(advice.rule), cited,
             inSentence(ruleDescription(advice.rule, aimOf(status), settings)));
}

QString scoreSentence(const ScoreReadout& score)
{
    if (!score.hasEvidence())
        return score.curve.empty()
                   ? Methods::tr("The model’s performance was not measured.")
                   : Methods::tr("Too few items were checked to measure the model’s performance.");
    const QString sample = score.testFile
                               ? Methods::tr("a separate test set of %1 items")
                               : Methods::tr("%1 randomly drawn items, before it was trained on those too");
    return Methods::tr("The final model’s %1 was %2 on %3%4.")
        .arg(QString::fromUtf8(score.measure.name), score.text(), sample.arg(countText(score.sample)),
             score.measure.key == accuracyMeasure.key ? Methods::tr("; the interval is Wilson’s")
                                                      : QString());
}

} // namespace

QString methodsText(const Snapshot& project, const Status& status)
{
    const Readout readout = readoutOf(status, project.settings);
    const std::optional<Flow> flow = flowOf(project);
    QStringList sentences{flow ? sourcesSentence(*flow) : scopeSentence(status),
                          originSentence(project, status),
                          modelSentence(project),
                          guessMethods(status),
                          readout.goalMethods,
                          flow ? fullTextSentence(*flow) : QString()};
    if (readout.goalMethods.isEmpty())
        sentences << stopSentence(project.settings, status) << scoreSentence(readout.score);
    if (readout.goalMethods.isEmpty() && readout.rest.hasEvidence())
        sentences << Methods::tr("On the items that were left without a label, it was estimated at %1.")
                         .arg(readout.rest.text());
    if (const Proportions& now = status.proportions;
        !flow && !goalNamed(status.goal).drawsLots && now.sample > 0 && now.margin > 0)
        sentences << Methods::tr("The whole set is described from %1 randomly drawn items, within what all "
                                 "the labels allow.")
                         .arg(countText(now.sample));
    sentences.removeAll(QString());
    return sentences.join(' ');
}

} // namespace plateau
