#include "ui/charts/CurvesPanel.h"

#include "ui/charts/CurveChart.h"

#include <QBoxLayout>

namespace plateau {

CurvesPanel::CurvesPanel(QWidget* parent)
    : QWidget(parent)
    , m_accuracy(new CurveChart)
    , m_stability(new CurveChart)
{
    m_accuracy->setObjectName("accuracyChart");
    m_stability->setObjectName("stabilityChart");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_accuracy, 1);
    layout->addWidget(m_stability, 1);
    connect(m_accuracy, &CurveChart::probed, m_stability, &CurveChart::setProbe);
    connect(m_stability, &CurveChart::probed, m_accuracy, &CurveChart::setProbe);
    setReadout(readoutOf({}));
}

void CurvesPanel::setReadout(const Readout& readout)
{
    // One at a time, so that a key waits for one chart at most, and the next item's frame holds neither.
    m_accuracy->setData(readout.scoreChart, std::chrono::milliseconds(5));
    m_stability->setData(readout.stabilityChart, std::chrono::milliseconds(20));
}

const ChartData& CurvesPanel::accuracyData() const
{
    return m_accuracy->chartData();
}

const ChartData& CurvesPanel::stabilityData() const
{
    return m_stability->chartData();
}

} // namespace plateau
