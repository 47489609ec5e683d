#pragma once

#include "core/wording/Readout.h"
#include "ui/charts/CurveChart.h"

namespace plateau {

/// The measure that the advice speaks of, the curve that decides, and the stability score, on one axis of
/// labels. Each is drawn as a card.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit CurvesPanel(QWidget* parent = nullptr);

    void setReadout(const Readout& readout);

    /// What is shown, for askToExportChart() and exportChart().
    [[nodiscard]] const ChartData& accuracyData() const { return m_accuracy->chartData(); }
    [[nodiscard]] const ChartData& stabilityData() const { return m_stability->chartData(); }
    [[nodiscard]] const ChartData& decidingData() const { return m_deciding->chartData(); }

private:
    CurveChart* m_accuracy;
    CurveChart* m_deciding;
    CurveChart* m_stability;
};

} // namespace plateau
