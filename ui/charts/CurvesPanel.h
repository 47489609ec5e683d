#pragma once

#include "core/wording/Readout.h"

#include <QWidget>

namespace plateau {

class CurveChart;

/// The measure that the advice speaks of, the curve that decides, and the stability score, on one axis of
/// labels. Each is drawn as a card.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit CurvesPanel(QWidget* parent = nullptr);

    void setReadout(const Readout& readout);

    /// What is shown, for askToExportChart() and exportChart().
    [[nodiscard]] const ChartData& accuracyData() const;
    [[nodiscard]] const ChartData& stabilityData() const;
    [[nodiscard]] const ChartData& decidingData() const;

private:
    CurveChart* m_accuracy;
    CurveChart* m_deciding;
    CurveChart* m_stability;
};

} // namespace plateau
