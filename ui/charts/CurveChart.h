#pragma once

#include "core/wording/ChartData.h"

#include <QFrame>
#include <QTimer>

#include <chrono>
#include <memory>

namespace plateau {

class ChartPainter;

/// Shows a ChartData as a card. The pointer, or the arrow keys, read values off it; its context menu
/// exports it.
class CurveChart : public QFrame
{
    Q_OBJECT

public:
    explicit CurveChart(QWidget* parent = nullptr);
    ~CurveChart() override;

    /// Cheap: the work is done once, at the next paint.
    /// @param delay if not zero, that paint comes so much later, and in a frame of its own.
    void setData(ChartData data, std::chrono::milliseconds delay = {});
    [[nodiscard]] const ChartData& chartData() const { return m_data; }

    /// Alone, or in a stack of charts, which does without legends and names its shared axis once.
    enum class Place { Alone, Above, Last };
    void setCompact(Place place) { m_place = place; }

    /// Shows the values at `x`, or none. Does not emit probed().
    void setProbe(std::optional<double> x);
    /// The values on show, one a line.
    [[nodiscard]] QString probeText();

    [[nodiscard]] QSize sizeHint() const override { return {420, 250}; }
    [[nodiscard]] QSize minimumSizeHint() const override
    {
        return {260, m_place == Place::Alone ? 150 : 110};
    }

signals:
    /// The user moved the probe.
    void probed(std::optional<double> x);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    ChartPainter& prepared();
    void moveProbe(std::optional<double> x);

    ChartData m_data;
    std::unique_ptr<ChartPainter> m_painter;
    bool m_stale = true;
    Place m_place = Place::Alone;
    QTimer m_lateFrame;
    std::optional<double> m_probe;
};

} // namespace plateau
