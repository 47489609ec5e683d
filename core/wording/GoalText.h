#pragma once

#include "core/project/Learner.h"
#include "core/wording/Readout.h"

#include <QCoreApplication>

namespace plateau {

struct ClaimLoss;

struct Goals
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Goals)
};

/// What a goal adds to an export of labels.
struct GoalColumns
{
    std::vector<ItemId> unread = {};                         ///< These follow the other items, in this order.
    std::vector<std::optional<Prediction>> modelLabels = {}; ///< By item, for those that have no label.
    bool ranks = false;
    bool labelsAll = false;
    std::vector<std::string> warnings = {};
};

/// How a Goal is shown and exported. The defaults are those of training a model. Each other goal has a file
/// in goals/, and a row in GoalText.cpp.
struct GoalText
{
    QString targetPrefix = Goals::tr("at least ");
    QString targetUnit = {};  ///< Follows the target's number.
    QString exportTitle = {}; ///< Of the export that has `columns`.

    /// Names the claim that stands at its stop.
    QString (*claim)(const Status&) = [](const Status&) { return Goals::tr("the advice that you can stop"); };

    /// Puts in its own advice, charts, counts and figures.
    void (*describe)(Readout&, const Status&) = [](Readout&, const Status&) {};

    /// Null if it has no export of its own.
    GoalColumns (*columns)(const Snapshot&, Learner&, const Progress&) = nullptr;
};

[[nodiscard]] GoalText findText();
[[nodiscard]] GoalText completeText();
[[nodiscard]] GoalText measureText();
[[nodiscard]] const GoalText& goalText(std::string_view goal);

/// Says why the evidence for a claim is being gathered again, and how many answers that will take.
[[nodiscard]] QString setbackText(const Status& status);

/// Names the claim that an action takes away, the cause and the cost. It suits before the action and after
/// it.
[[nodiscard]] QString lossText(const ClaimLoss& loss);

/// Rounded down, as it follows "at least".
[[nodiscard]] QString leastPercent(double share, int decimals);

/// Puts the goal's bound, falling to what its target allows, in the place of the stopping rules.
/// @return an empty chart with the same axis.
ChartData showBound(Readout& readout, const RuleCurve& curve);

} // namespace plateau
