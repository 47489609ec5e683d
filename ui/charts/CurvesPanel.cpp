#include "ui/charts/CurvesPanel.h"

#include "ui/widgets/Layouts.h"

#include <array>

namespace plateau {

CurvesPanel::CurvesPanel(QWidget* parent)
    : QWidget(parent)
    , m_accuracy(new CurveChart)
    , m_deciding(new CurveChart)
    , m_stability(new CurveChart)
{
    m_accuracy->setObjectName("accuracyChart");
    m_stability->setObjectName("stabilityChart");
    withLayout(this, vbox({{m_accuracy, 9}, {m_deciding, 8}, {m_stability, 9}}));
    // The first has the flags, and the last the title of the shared axis.
    m_accuracy->setCompact(CurveChart::Place::Above);
    m_deciding->setCompact(CurveChart::Place::Above);
    m_stability->setCompact(CurveChart::Place::Last);
    const std::array charts{m_accuracy, m_deciding, m_stability};
    for (CurveChart* chart : charts) {
        for (CurveChart* other : charts)
            connect(chart, &CurveChart::probed, other, &CurveChart::setProbe);
    }
    setReadout(readoutOf({}));
}

void CurvesPanel::setReadout(const Readout& readout)
{
    // One at a time, so that a key waits for one chart at most, and the next item's frame holds neither.
    m_accuracy->setData(readout.scoreChart, std::chrono::milliseconds(5));
    m_deciding->setVisible(readout.decidingChart.has_value());
    // The first chart names the stop, and the others only carry its line on.
    const auto withoutStopFlag = [&](ChartData chart) {
        for (ChartData::Marker& marker : chart.markers) {
            if (marker.strong && readout.scoreChart.bars.empty())
                marker.name.clear();
        }
        return chart;
    };
    m_deciding->setData(withoutStopFlag(readout.decidingChart.value_or(ChartData())),
                        std::chrono::milliseconds(15));
    const bool showsStability = !readout.stabilityChart.title.isEmpty();
    m_deciding->setCompact(showsStability ? CurveChart::Place::Above : CurveChart::Place::Last);
    m_stability->setVisible(showsStability);
    m_stability->setData(readout.stabilityChart, std::chrono::milliseconds(25));
}

} // namespace plateau
