#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/goals/Goal.h"
#include "core/io/json/JsonValues.h"
#include "core/project/Learner.h"
#include "core/project/Priority.h"
#include "core/project/Project.h"
#include "core/project/file/ProjectKind.h"
#include "core/project/stream/StreamProject.h"
#include "core/project/team/Watcher.h"
#include "core/task/sets/SetTally.h"
#include "core/wording/AgreementText.h"
#include "core/wording/GuessText.h"
#include "core/wording/Readout.h"
#include "core/wording/StreamReadout.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QThread>

#include <array>

namespace plateau::cli {
namespace {

QJsonObject ruleJson(const RuleCurve& rule)
{
    QJsonArray points;
    for (const RulePoint& point : rule.points)
        points.append(QJsonObject{
            {"labeled", qint64(point.labeled)}, {"value", point.value}, {"threshold", point.threshold}});
    return {{"at", toJsonValue(rule.stopAt)}, {"curve", points}};
}

const char* kindName(Advice::Kind kind)
{
    constexpr std::array names{"starting",   "missing_class", "one_class", "not_learning",
                               "keep_going", "stop",          "finished"};
    static_assert(names.size() == std::size_t(Advice::Kind::Finished) + 1);
    return names.at(std::size_t(kind));
}

void addClassJson(QJsonObject& document, const Status& status)
{
    QJsonArray classes;
    double sum = 0;
    double scored = 0;
    for (std::size_t at = 0; at < status.byClass.size(); ++at) {
        const Confusion& own = status.byClass[at];
        QJsonObject figures{{"name", jsonText(status.classNames[at])},
                            {"precision", toJsonValue(own.precision(1))},
                            {"recall", toJsonValue(own.recall(1))}};
        QJsonArray row;
        for (std::size_t predicted = 0; predicted < status.confusion.classCount(); ++predicted)
            row.append(status.confusion.count(at, predicted));
        figures[row.isEmpty() ? "f1" : "predicted_as"] = row.isEmpty() ? toJsonValue(f1Of(own)) : row;
        classes.append(figures);
        sum += f1Of(own).value_or(0);
        scored += f1Of(own) ? 1 : 0;
    }
    document["per_class"] = classes;
    document["macro_f1"] = scored > 0 ? QJsonValue(sum / scored) : QJsonValue();
}

QJsonObject stopJson(const Status& status, const AdviceText& text)
{
    return {{"advised", status.advice.advisesStop()},
            {"kind", kindName(status.advice.kind)},
            {"at", toJsonValue(status.advice.stopAt)},
            {"reason", text.sentence},
            {"headline", text.headline},
            {"rule", status.advice.rule.empty() ? QJsonValue() : jsonText(status.advice.rule)},
            {"progress", status.advice.progress}};
}

void addScoreJson(QJsonObject& document, const ScoreReadout& score)
{
    const QString measure = QString::fromUtf8(score.measure.key);
    QJsonArray curve;
    for (const auto& [labeled, point] : score.curve) {
        curve.append(QJsonObject{
            {"labeled", qint64(labeled)}, {measure, point.value}, {"low", point.low}, {"high", point.high}});
    }
    const auto latest = [&](const QString& key) {
        return curve.isEmpty() ? QJsonValue() : curve.last().toObject().value(key);
    };
    document[measure] = latest(measure);
    document[measure + "_low"] = latest("low");
    document[measure + "_high"] = latest("high");
    document[measure + "_sample"] = qint64(score.sample);
    document[measure + "_curve"] = curve;
}

QJsonObject statusJson(const Project& project, const Status& status)
{
    const Counts& counts = status.counts;
    QJsonObject classes;
    for (std::size_t index = 0; index < counts.perClass.size(); ++index)
        classes[jsonText(project.labels().classes()[index].name)] = qint64(counts.perClass[index]);
    QJsonObject rules;
    for (const RuleCurve& rule : status.rules)
        rules[jsonText(rule.name)] = ruleJson(rule);

    const Settings& settings = project.settings();
    const Readout readout = readoutOf(status, settings);
    QJsonObject document{
        {"items", qint64(counts.items)},

        {"checks", qint64(counts.checks)},
        {"classes", classes},
        {"model", jsonText(settings.model)},
        {"encoder", jsonText(project.log().encoder().empty() ? builtInEncoder : project.log().encoder())},
        {"sampler", jsonText(settings.sampler)},
        {"stability", QJsonValue()},
        {"eta", toJsonValue(settings.eta)},
        {"eta_tuned", status.etaTunedAt > 0},
        {"gain", toJsonValue(status.advice.gain)},
        {"aim", QString::fromUtf8(readout.aim.key)},
        {"rules", rules},
        {"stop", stopJson(status, readout.advice)}};
    if (!status.stability.points.empty()) {
        document["stability"] = status.stability.points.back().value;
        document["eta"] = status.stability.points.back().threshold;
    }
    for (const CountReadout& state : readout.counts)
        document[state.key] = qint64(state.count);
    addScoreJson(document, readout.score);
    document["rest"] = restJson(readout);
    document["agreement"] = agreementJson(status.agreement);
    addGuessJson(document, status);
    document["checks_now"] = status.narrowing
                                 ? QJsonValue(qint64(status.counts.checks + status.narrowing->answers))
                                 : QJsonValue();
    document["goal"] = jsonText(settings.goal);
    if (!status.goalCurve.points.empty()) {
        document["target"] = targetOf(settings);
        document["bound"] = ruleJson(status.goalCurve);
    }
    for (const QString& key : readout.goalFigures.keys())
        document[key] = readout.goalFigures[key];
    document["task"] = QString::fromUtf8(project.task().name);
    document["kernel_better"] = status.advice.kernelBetter;
    const std::optional<LabelRange>& more = status.advice.labelsToGo;
    document["labels_to_go"] =
        more ? QJsonObject{{"low", qint64(more->low)}, {"high", qint64(more->high)}} : QJsonValue();
    document["seconds_per_label"] = toJsonValue(status.secondsPerLabel);
    if (const std::vector<float>& weights = status.memberWeights; !weights.empty())
        document["blend"] =
            QJsonObject{{"linear", weights[0]}, {"kernel", weights[1]}, {"trees", weights[2]}};
    if (project.task().hasClasses)
        addClassJson(document, status);
    return document;
}

std::string intervalText(const Interval& score, bool isShare, const std::string& sample)
{
    const auto number = [&](double value) {
        return isShare ? fmt::format("{:.1f}", 100 * value) : fmt::format("{:.4g}", value);
    };
    return fmt::format("{}{} (95% interval {} to {}, on {})", number(score.value), isShare ? "%" : "",
                       number(score.low), number(score.high), sample);
}

std::string stabilityText(double score, double threshold)
{
    return fmt::format("{:.3g} (lower is steadier; stable below {:.3g})", score, threshold);
}

std::string streamPhaseName(const StreamProject& project)
{
    if (project.question())
        return "asking";
    return project.phase() == StreamPhase::Ended ? "ended" : "reading";
}

QJsonObject streamProjectJson(const StreamProject& project)
{
    const StreamRecord& record = project.record();
    const StreamTally& tally = record.tally;
    const auto known = [](double value) { return std::isfinite(value) ? QJsonValue(value) : QJsonValue(); };
    QJsonArray curve;
    for (const StreamCurvePoint& sample : record.curve)
        curve.append(QJsonObject{{"seen", qint64(sample.tally.seen)},
                                 {"labeled", qint64(sample.tally.labeled)},
                                 {"margin", known(sample.margin)},
                                 {"threshold", known(sample.threshold)},
                                 {"stability", known(sample.stability)}});
    QJsonValue accuracy;
    if (const std::optional<Interval> now = tally.accuracy())
        accuracy = QJsonObject{{"value", now->value}, {"low", now->low}, {"high", now->high}};
    return {{"stream", project.sourcePath()},
            {"state", jsonText(streamPhaseName(project))},
            {"classes", jsonTexts(project.setup().classes)},
            {"seen", qint64(tally.seen)},
            {"labeled", qint64(tally.labeled)},
            {"skipped", qint64(tally.skipped)},
            {"predicted", qint64(tally.predicted)},
            {"checks", qint64(tally.checks)},
            {"bad_lines", qint64(record.badLines)},
            {"accuracy", accuracy},
            {"stable_at", tally.stableAt > 0 ? QJsonValue(qint64(tally.stableAt)) : QJsonValue()},
            {"curve", curve}};
}

void printStreamStatus(const StreamProject& project)
{
    const StreamRecord& record = project.record();
    const StreamTally& tally = record.tally;
    TextRows rows{{"Stream", project.sourcePath().toStdString()}, {"State", streamPhaseName(project)}};
    for (const CountReadout& state : streamReadout(project).counts)
        rows.push_back({state.title.toStdString(), std::to_string(state.count)});
    if (record.badLines > 0)
        rows.push_back({"Bad lines", fmt::format("{}. {}", record.badLines, record.lastBadLine)});
    if (const std::optional<Interval> now = tally.accuracy())
        rows.push_back({"Accuracy", intervalText(*now, true, counted(tally.checks, "check"))});
    if (!record.curve.empty() && std::isfinite(record.curve.back().stability))
        rows.push_back({"Stability score", stabilityText(record.curve.back().stability, record.eta)});
    if (tally.stableAt > 0)
        rows.push_back({"Stable since", fmt::format("item {}", tally.stableAt)});
    printTable(rows);
}

void printOffer(const Offer& offer, const Status& status)
{
    const auto print = [&](const std::string& command) {
        printLine(fmt::format("{}: plateau-cli {}", QString(offer.text).remove(u'…').toStdString(), command));
    };
    switch (offer.kind) {
    case Offer::Kind::UseKernel:
        return print("settings PROJECT --kernel rbf, or --model auto");
    case Offer::Kind::CheckMore:
        return print(fmt::format("settings PROJECT --checks-now {}",
                                 status.counts.checks + status.narrowing->answers));
    case Offer::Kind::Search:
        return print("search PROJECT WORDS");
    case Offer::Kind::RemoveClasses:
        return print("class remove PROJECT NAME");
    case Offer::Kind::FindAll:
        return print("settings PROJECT --goal find --find-class NAME");
    case Offer::Kind::Results:
        return print("results PROJECT");
    case Offer::Kind::SettleConflicts:
        return print("conflicts PROJECT");
    case Offer::Kind::Export:
        break;
    }
}

void printStatus(const Project& project, const Status& status)
{
    const Readout readout = readoutOf(status, project.settings());
    printLine(readout.advice.headline.toStdString());
    printLine(readout.advice.sentence.toStdString());
    for (const Offer& offer : readout.offers)
        printOffer(offer, status);
    printLine();

    const Counts& counts = status.counts;
    TextRows rows{{"Items", std::to_string(counts.items)},
                  {"Labeled", status.search ? std::to_string(counts.labeled)
                                            : fmt::format("{}, with {}", counts.labeled,
                                                          counted(counts.checks, "check"))}};
    for (std::size_t index = 0; index < counts.perClass.size(); ++index)
        rows.push_back({"  " + shortened(project.labels().classes()[index].name, 40),
                        std::to_string(counts.perClass[index])});
    for (const CountReadout& state : std::span(readout.counts).subspan(1)) {
        if (state.count > 0 || &state == &readout.counts.back())
            rows.push_back(
                {state.title.toStdString(), std::to_string(state.count) + state.aboutCopies().toStdString()});
    }
    if (const ScoreReadout& score = readout.score; !score.curve.empty() && readout.goalTitle.isEmpty()) {
        const std::string sample = counted(score.sample, "item");
        rows.push_back({std::string(score.measure.isShare ? score.measure.title : score.measure.name),
                        score.hasEvidence()
                            ? intervalText(score.curve.back().value, score.measure.isShare, sample)
                            : "too early to tell from " + sample});
    }
    if (readout.rest.hasEvidence())
        rows.push_back({"On the items left", readout.rest.text().toStdString()});
    if (const auto& chart = readout.decidingChart; chart && !chart->subtitle.isEmpty())
        rows.push_back({chart->title.toStdString(), chart->subtitle.toStdString()});
    if (const auto& points = status.stability.points; !points.empty())
        rows.push_back({"Stability score", stabilityText(points.back().value, points.back().threshold)});
    if (status.stability.stopAt)
        rows.push_back({"Stable at", counted(*status.stability.stopAt, "label")});
    if (status.advice.stopAt)
        rows.push_back({"Stop advised at", counted(*status.advice.stopAt, "label")});
    printTable(rows);
    if (status.agreement)
        printLine(agreementText(*status.agreement).toStdString());
    if (status.guesses)
        printLine(guessScoreText(status).toStdString());
    if (status.advice.aimsAtF1)
        printLine("The gain is in the balanced score (macro-F1). " + readout.scoreChart.note.toStdString());
    if (!readout.stabilityChart.note.isEmpty())
        printLine(readout.stabilityChart.note.toStdString());
}

[[noreturn]] void followStatus(const Arguments& arguments)
{
    constexpr unsigned long pollMilliseconds = 100;
    yieldToWindow(Urgency::Soon);
    Watcher watcher(arguments.path(0));
    watcher.follow();
    QJsonObject printed;
    std::string failure;
    for (bool changed = true;;) {
        if (changed) {
            const QJsonObject now = watcher.pool() ? statusJson(*watcher.pool(), watcher.pool()->status())
                                                   : streamProjectJson(*watcher.stream());
            if (std::exchange(printed, now) != now)
                printJson(now);
            flushOutput();
        }
        QThread::msleep(pollMilliseconds);
        try {
            changed = watcher.follow();
            failure.clear();
        } catch (const Error& error) {
            changed = false;
            if (std::exchange(failure, error.what()) != error.what())
                printWarnings({failure});
        }
    }
}

void runStatus(const Arguments& arguments)
{
    if (arguments.has("--follow"))
        followStatus(arguments);
    if (projectKind(arguments.path(0)) == ProjectKind::Stream) {
        const StreamProject stream(arguments.path(0), Opening::Read);
        return arguments.json() ? printJson(streamProjectJson(stream)) : printStreamStatus(stream);
    }
    Project project(arguments.path(0), Opening::Read);
    catchUp(project);
    if (arguments.json())
        printJson(statusJson(project, project.status()));
    else
        printStatus(project, project.status());
}

} // namespace

Command statusCommand()
{
    return {"status",
            {"PROJECT"},
            "Report counts, accuracy, stability, and whether to stop.",
            "It first catches up on training. With --json it gives the curves too. It also works on a "
            "project that is open.",
            {{"Options",
              {{"--follow", "", "Print a line of JSON for each change, until Ctrl+C. It never writes."}}}},
            runStatus};
}

} // namespace plateau::cli
