#pragma once

#include "core/task/TaskTraits.h"
#include "core/wording/AdviceText.h"
#include "core/wording/ChartData.h"

#include <QJsonObject>

namespace plateau {

/// How good the model is, by one measure.
struct ScoreReadout
{
    Measure measure = accuracyMeasure;
    std::vector<MeasurePoint> curve; ///< Empty until something is measured.
    std::size_t sample = 0;          ///< The items behind the last point.
    bool testFile = false;           ///< They are rows of a test file, and not check items.

    /// Whether the last point rests on enough items to be stated as a number.
    [[nodiscard]] bool hasEvidence() const;
    /// "91.0% (95% interval 83.8% to 95.2%)". Needs a point.
    [[nodiscard]] QString text() const;
};

struct RuleReadout
{
    RuleCurve curve;
    QString title;
    QString description;
    ChartData chart;
};

/// Items in one state.
struct CountReadout
{
    QString key;    ///< In JSON.
    QString title;  ///< "In other shares".
    QString phrase; ///< "%1 in other shares".
    std::size_t count = 0;
    std::size_t copies = 0; ///< Those of them that are duplicates of others.

    /// " (3 are duplicates)"; empty if there are none.
    [[nodiscard]] QString aboutCopies() const;
    /// The phrase with its numbers.
    [[nodiscard]] QString text() const;
};

/// A next step that the advice offers: a button in the window, and a command in `status`.
struct Offer
{
    enum class Kind {
        UseKernel,
        SettleConflicts,
        Export,
        CheckMore,
        Search,
        RemoveClasses,
        FindAll,
        Results
    };

    Kind kind = Kind::Export;
    QString text;
};

/// All that is shown of a project's progress. The window, `status`, the report and the methods paragraph only
/// render it, so they cannot disagree. It is plain text, and names no flag or menu.
struct Readout
{
    AdviceText advice;
    std::vector<Offer> offers;
    double progress = 0;   ///< How near the stop is, from 0 to 1.
    bool isAtStop = false; ///< The advice is to stop, or nothing is left to ask.
    ScoreReadout score;
    ScoreReadout rest; ///< Of the predictions for the items that have no label. It has one point at most.
    Measure aim = accuracyMeasure; ///< What the advice speaks of.
    ChartData scoreChart;
    ChartData stabilityChart;
    std::vector<RuleReadout> rules;
    std::vector<CountReadout> counts; ///< "labeled" first and "left" last.
    /// The curve of the rule that gives the advice; nothing if that is the stability score.
    std::optional<ChartData> decidingChart;
    QString
        predictionQuality; ///< How right the model's predictions are likely to be, or that this is not known.

    /// For a goal other than training: its counts, and its part of the methods paragraph.
    QString goalTitle;
    std::vector<std::pair<QString, QString>> goalRows;
    QString goalMethods;
    QJsonObject goalFigures;
};

/// As Readout::counts.
[[nodiscard]] std::vector<CountReadout> countsOf(const Counts& counts);

[[nodiscard]] Readout readoutOf(const Status& status, const Settings& settings = {});

/// The measure's key, "low" and "high" of Readout::rest; null if it is not known.
[[nodiscard]] QJsonValue restJson(const Readout& readout);

/// One sentence, with the threshold that is in force.
[[nodiscard]] QString ruleDescription(std::string_view rule, const Measure& aim, const Settings& settings);
[[nodiscard]] QString predictionQualityOf(const ScoreReadout& score);

/// An empty chart over `labeled` items or a few more, so that its curves do not shift with every label.
[[nodiscard]] ChartData labelsChart(std::size_t labeled);
/// Gives `chart` the score's curve and band, and its latest value as the title.
void addScore(ChartData& chart, const ScoreReadout& score);

/// Of the class at that position. Each is a dash if it rests on too few check items.
[[nodiscard]] QString precisionText(const Status& status, std::size_t position);
[[nodiscard]] QString recallText(const Status& status, std::size_t position);
[[nodiscard]] QString f1Text(const Status& status, std::size_t position);
/// The check items that have it.
[[nodiscard]] std::size_t checksOfClass(const Status& status, std::size_t position);
/// For numbers: the latest model's predictions for the check items, against their labels.
[[nodiscard]] ChartData predictedAgainstGiven(const Status& status);

} // namespace plateau
