#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/data/Metrics.h"
#include "core/labels/LabelLog.h"
#include "core/labels/Labels.h"
#include "core/loop/Proportions.h"
#include "core/loop/Settings.h"
#include "core/task/TaskTraits.h"

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace plateau {

/// In RoundSummary::checkPredictions, for an item that was added after the round.
inline constexpr float noPrediction = std::numeric_limits<float>::infinity();

/// A score that rests on fewer items is not stated as a number.
inline constexpr std::size_t fewestChecksToShow = 12;

struct Counts
{
    std::size_t items = 0;
    std::size_t labeled = 0; ///< Items with a label of their own, check items included.
    std::size_t shared = 0;  ///< Exact duplicates that take the label of a labeled item.
    std::size_t checks = 0;
    std::size_t later = 0;
    std::size_t excluded = 0;
    std::size_t conflicts = 0; ///< Items that annotators disagree on, until that is settled.
    std::size_t elsewhere = 0; ///< Unlabeled items in other annotators' shares.
    std::size_t left = 0;      ///< The other items with no label, own or shared, that are not excluded.
    std::vector<std::size_t> perClass; ///< Of `labeled`, in the order of Labels::classes().
    std::size_t conflictCopies = 0;    ///< The duplicates of `conflicts`, which are settled with them.
    std::size_t leftCopies = 0; ///< Those of `left` that are duplicates of others, and so are never asked.
};

/// How well annotators agreed on the items that more than one of them labeled independently.
struct Agreement
{
    std::size_t overlap = 0;
    std::size_t agreed = 0; ///< Before any conflict was settled.
    std::optional<double>
        kappa;                 ///< Cohen's. Nothing without an overlap, for numbers, or with only one class.
    std::size_t conflicts = 0; ///< Those that are still to be settled.
};

/// Every curve shares one axis: the number of labeled items, check items included.
struct AccuracyPoint
{
    std::size_t labeled = 0;
    Interval accuracy;
};

struct MeasurePoint
{
    std::size_t labeled = 0;
    Interval value;
};

struct RulePoint
{
    std::size_t labeled = 0;
    double value = 0;
    double threshold = 0;
};

/// One stopping rule's view of the project.
struct RuleCurve
{
    std::string name; ///< As in ruleCatalog().
    std::vector<RulePoint> points;
    std::optional<std::size_t> stopAt; ///< Where it first said stop.
    std::size_t outdated = 0;          ///< The first so many points are from before the last change of basis.

    [[nodiscard]] std::span<const RulePoint> current() const { return std::span(points).subspan(outdated); }
};

struct LabelRange
{
    std::size_t low = 0;
    std::size_t high = 0;
};

struct Advice
{
    enum class Kind {
        Starting,     ///< Fewer than two classes have a label, so there is no model.
        MissingClass, ///< `missingClasses` have no label to learn from.
        OneClass,     ///< The model puts every item in one class.
        NotLearning,  ///< Many labels, and the model still does no better than chance.
        KeepGoing,
        Stop,
        Finished ///< No item is left.
    };

    Kind kind = Kind::Starting;
    std::optional<std::size_t> stopAt; ///< Where the stop was first advised.
    std::string rule;                  ///< The rule that advised it, or that is nearest to doing so.
    double progress = 0;               ///< How near the stop is, from 0 to 1.
    std::vector<std::string> missingClasses;
    /// What the remaining items would still add, in points; known from the second checkpoint on.
    std::optional<double> gain;
    bool kernelBetter = false; ///< The labels show that an RBF kernel would do clearly better.
    bool aimsAtF1 = false;     ///< A class is rare, so the points are of macro-F1, not of accuracy.
    std::optional<LabelRange> labelsToGo; ///< Until the stop.
    bool waitsForClasses = false;         ///< The rule is met, and only `missingClasses` hold the stop back.

    [[nodiscard]] bool advisesStop() const { return kind == Kind::Stop || kind == Kind::Finished; }
};

/// A point from which the curves and the advice start afresh.
struct BasisChange
{
    enum class Kind { Settings, Features, Classes, Data };

    std::size_t labeled = 0;
    Kind kind = Kind::Settings;
    std::string encoder; ///< For new features; empty if they have none.
};

/// One person's own reading in a search, by their own decisions.
struct Screener
{
    std::string name;
    std::size_t read = 0;
    std::vector<std::size_t> finds; ///< For each, how many items had been read with it.
};

/// For the goal of finding all of a class. Exact duplicates count once.
struct SearchState
{
    std::string className;
    double target = 0;
    std::size_t read = 0;
    std::size_t unread = 0;
    std::vector<std::size_t> finds; ///< For each, how many items had been read with it.
    std::size_t undecided = 0;      ///< Put off or cleared. Each counts as one that may be left.
    std::size_t atMostLeft = 0;
    std::size_t disputed = 0; ///< Those of `read` that are in conflict, and so are not among `finds`.
    /// Those of them whose first answer was a find. The test goes by that answer until they are settled.
    std::size_t disputedFinds = 0;
    std::vector<Screener> screeners = {}; ///< Empty unless the work of several people was merged.

    /// The least that the test allows.
    [[nodiscard]] double recall() const
    {
        const std::size_t found = finds.size() + disputedFinds;
        return found == 0 ? 0 : double(found) / double(found + atMostLeft);
    }
};

struct AuditState
{
    std::size_t frozen = 0; ///< The predictions that the sample was drawn from.
    std::size_t size = 0;
    std::size_t answered = 0;
    std::size_t errors = 0;
    std::size_t allowedErrors = 0;
    std::size_t kept = 0;             ///< The surest so many stand, once the audit is answered.
    std::optional<std::size_t> toAsk; ///< The others that have no label yet; known from then on.
    bool contradicted = false;        ///< Too many kept predictions have been overruled, so none is kept.
};

/// For the goal of labeling the whole set.
struct WholeSetState
{
    double target = 0;
    std::size_t items = 0;           ///< That the claim speaks of.
    std::size_t errorBound = 0;      ///< At most so many final labels would disagree with the annotator.
    std::vector<RulePoint> expected; ///< The accuracy that the model expects of them, unproven.
    std::optional<AuditState> audit;
    std::optional<double> certified; ///< The accuracy, once it is proven.
};

/// The task's Measure of the predictions for the items that have no label.
struct RestScore
{
    Interval value;
    std::size_t sample = 0; ///< The answers that it rests on.
};

/// How right another model's guesses are.
struct GuessScore
{
    /// How often a guess of one class was answered with another.
    struct Mixup
    {
        std::size_t guessed = 0; ///< A position in Status::classNames, as is the next.
        std::size_t given = 0;
        std::size_t count = 0;
    };

    /// The share of all guesses that are exactly right; for numbers, their RMSE. Nothing unless some random
    /// items, or all items, have a label.
    std::optional<Interval> value;
    std::size_t sample = 0;    ///< The answers that it rests on.
    std::size_t compared = 0;  ///< All the labeled items that have a guess. They are no fair sample.
    std::size_t agreed = 0;    ///< Of those.
    std::vector<Mixup> mixups; ///< Among those, commonest first.
    std::size_t accepted = 0;  ///< The labels that were given by accepting a guess on show.
};

/// More check items, which would tell Status::rest more closely.
struct Narrowing
{
    std::size_t answers = 0;
    std::optional<Interval> expected; ///< Status::rest then, if they turn out like those so far.
    bool isUnderWay = false;          ///< They are the next questions already.
};

/// The figures of a project. Readout turns them into words and charts.
struct Status
{
    Task task = {}; ///< For numbers, gains are in the labels' units.
    Counts counts;
    std::size_t accuracySample = 0; ///< Check items, or rows of the test file, behind `accuracy`.
    std::vector<AccuracyPoint>
        accuracy;                 ///< Empty until there are a model and a check label, and for numbers.
    RuleCurve stability;          ///< Zhang's score against η, whichever rules give the advice.
    std::vector<RuleCurve> rules; ///< Those of the settings.
    bool allRules = false;        ///< As in the settings.
    Advice advice;
    bool testFile = false;               ///< A test file takes the place of check items.
    std::size_t etaTunedAt = 0;          ///< The training labels from which η was tuned; 0 if it was not.
    std::vector<std::string> classNames; ///< In the order of Labels::classes().
    Confusion confusion{0};           ///< Of the last point of `accuracy`, in that order too. Empty for sets.
    std::vector<MeasurePoint> rmse;   ///< For numbers, in place of `accuracy`.
    std::vector<BasisChange> changes; ///< Only those that came after a model.
    std::optional<double> secondsPerLabel; ///< The annotator's recent pace.
    std::vector<float> memberWeights;      ///< As Model::memberWeights().
    bool lacksLabelsInTurn = false; ///< Most labels were chosen by the annotator, so no gain can be forecast.
    std::vector<MeasurePoint> macroF1;      ///< As `accuracy`, but only while the advice speaks of it.
    std::vector<CheckedPrediction> checked; ///< Behind the last point of the score.

    std::optional<RestScore> rest;
    std::optional<Narrowing> narrowing; ///< Only at the stop.
    std::string rarestClass;            ///< By the model's predictions; empty unless each item has one class.
    Proportions proportions;

    RuleCurve goalCurve; ///< The bound that decides the stop of a goal with a target.
    std::optional<SearchState> search;
    std::optional<WholeSetState> wholeSet;
    /// Each class against the rest (row 1 has it), on the items of `checked`, in the order of `classNames`.
    std::vector<Confusion> byClass;

    Setback setback = Setback::None; ///< Why the goal's evidence is being gathered again.
    std::size_t answersToRegain = 0; ///< After a setback, about how many more answers the stop will take.
    std::string goal = Settings().goal;
    std::optional<Agreement> agreement = {}; ///< Only after a merge.
    std::optional<GuessScore> guesses = {};  ///< Only if there are guesses.
};

/// The curve of the task's own Measure.
[[nodiscard]] std::vector<MeasurePoint> measured(const Status& status);
/// The Measure whose gain the advice forecasts.
[[nodiscard]] Measure aimOf(const Status& status);

[[nodiscard]] Counts countLabels(const Labels& labels);

/// What the labels and the rounds show. statusOf() adds what takes the log.
/// @param testLabels the labels of the test file, if one takes the reserve's place.
[[nodiscard]] Status assess(const Labels& labels, std::span<const RoundSummary> history,
                            const Settings& settings, std::span<const Label> testLabels);

[[nodiscard]] std::vector<BasisChange> basisChanges(const LabelLog& log,
                                                    std::span<const RoundSummary> history);

/// The median time between the latest answers, pauses aside; nothing if they are few, or came from a script.
[[nodiscard]] std::optional<double> labelingPace(const LabelLog& log);

} // namespace plateau
