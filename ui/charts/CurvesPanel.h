#pragma once

#include "core/loop/Status.h"
#include "ui/charts/ChartData.h"

#include <QWidget>

namespace plateau {

class CurveChart;

/// One rule's value against its threshold, with its stop.
[[nodiscard]] ChartData ruleChart(const Status& status, const RuleCurve& rule);

/// The accuracy chart above the stability chart, on one axis of labels. Each is drawn as a card.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit CurvesPanel(QWidget* parent = nullptr);

    void setStatus(const Status& status);

    /// What is shown, for askToExportChart() and exportChart().
    [[nodiscard]] const ChartData& accuracyData() const;
    [[nodiscard]] const ChartData& stabilityData() const;

private:
    CurveChart* m_accuracy;
    CurveChart* m_stability;
};

} // namespace plateau
