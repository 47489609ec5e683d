#pragma once

#include "core/wording/Readout.h"

#include <QWidget>

namespace plateau {

class CurveChart;

/// The accuracy chart above the stability chart, on one axis of labels. Each is drawn as a card.
class CurvesPanel : public QWidget
{
    Q_OBJECT

public:
    explicit CurvesPanel(QWidget* parent = nullptr);

    void setReadout(const Readout& readout);

    /// What is shown, for askToExportChart() and exportChart().
    [[nodiscard]] const ChartData& accuracyData() const;
    [[nodiscard]] const ChartData& stabilityData() const;

private:
    CurveChart* m_accuracy;
    CurveChart* m_stability;
};

} // namespace plateau
