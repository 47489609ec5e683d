#include "ui/charts/CurveChart.h"

#include "ui/charts/ChartExport.h"
#include "ui/charts/ChartPainter.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QToolTip>

#include <set>

namespace plateau {

CurveChart::CurveChart(QWidget* parent)
    : QFrame(parent)
    , m_painter(std::make_unique<ChartPainter>())
{
    setFrameShape(StyledPanel);
    setMouseTracking(true);
    // A click must not take the keys away from labeling.
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_lateFrame.setSingleShot(true);
    connect(&m_lateFrame, &QTimer::timeout, this, [this] { repaint(); });
}

CurveChart::~CurveChart() = default;

void CurveChart::setData(ChartData data, std::chrono::milliseconds delay)
{
    m_data = std::move(data);
    m_stale = true;
    setAccessibleName(QString("%1 %2").arg(m_data.title, m_data.subtitle).trimmed());
    setToolTip(m_data.explanation.isEmpty() ? QString() : "<qt>" + m_data.explanation.toHtmlEscaped());
    QStringList markers;
    for (const ChartData::Marker& marker : m_data.markers)
        markers.append(marker.name);
    for (const ChartData::Line& line : m_data.lines) {
        if (line.points.isEmpty() || line.style == ChartData::Style::Points)
            continue;
        const auto place = [this](QPointF point) {
            return tr("%1 at %2").arg(chartNumber(point.y(), m_data.yScale), chartNumber(point.x()));
        };
        markers.append(line.points.size() == 1
                           ? tr("%1: %2").arg(line.name, place(line.points.front()))
                           : tr("%1 goes from %2 to %3")
                                 .arg(line.name, place(line.points.front()), place(line.points.back())));
    }
    for (const ChartData::Bar& bar : m_data.bars)
        markers.append(QString("%1 %2: %3").arg(bar.name, bar.series, bar.text));
    markers << m_data.note << m_data.explanation;
    markers.removeAll(QString());
    setAccessibleDescription(m_data.isEmpty() ? m_data.emptyText : markers.join(", "));
    if (delay.count() == 0)
        update();
    else if (!m_lateFrame.isActive())
        m_lateFrame.start(delay);
}

void CurveChart::setProbe(std::optional<double> x)
{
    if (std::exchange(m_probe, x) != x)
        update();
}

QString CurveChart::probeText()
{
    // A chart above another has no title on its axis.
    const QString axis = m_place == Place::Above ? m_data.xTitle + ": " : QString();
    return m_probe ? axis + prepared().valuesAt(*m_probe).join('\n') : QString();
}

void CurveChart::moveProbe(std::optional<double> x)
{
    setProbe(x);
    emit probed(x);
}

ChartPainter& CurveChart::prepared()
{
    if (std::exchange(m_stale, false)) {
        ChartData shown = m_data;
        shown.legend = shown.legend && m_place == Place::Alone;
        if (m_place == Place::Above)
            shown.xTitle.clear();
        m_painter->prepare(shown, size(), palette(), font());
    }
    return *m_painter;
}

bool CurveChart::event(QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::PaletteChange || type == QEvent::FontChange)
        m_stale = true;
    else if (type == QEvent::Leave || type == QEvent::FocusOut)
        moveProbe(std::nullopt);
    else if (type == QEvent::FocusIn)
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), toolTip(), this);
    return QFrame::event(event);
}

void CurveChart::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    prepared().paint(painter);
    if (m_probe && m_painter->valuesAt(*m_probe).size() > 1)
        m_painter->paintValues(painter, *m_probe);
    if (hasFocus()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette().highlight(), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 9, 9);
    }
}

void CurveChart::mouseMoveEvent(QMouseEvent* event)
{
    const bool inside = prepared().plot().adjusted(-8, -8, 8, 8).contains(event->position());
    moveProbe(inside ? m_painter->snap(event->position().x()) : std::nullopt);
}

void CurveChart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key != Qt::Key_Left && key != Qt::Key_Right && key != Qt::Key_Home && key != Qt::Key_End) {
        QFrame::keyPressEvent(event);
        return;
    }
    std::set<double> stops;
    for (const ChartData::Line& line : prepared().shown().lines) {
        for (const QPointF& point : line.points)
            stops.insert(point.x());
    }
    if (stops.empty())
        return;
    auto stop = stops.end();
    if (key == Qt::Key_Home) {
        stop = stops.begin();
    } else if (m_probe && key == Qt::Key_Right) {
        stop = stops.upper_bound(*m_probe);
    } else if (m_probe && key == Qt::Key_Left) {
        stop = stops.lower_bound(*m_probe);
        if (stop != stops.begin())
            --stop;
    }
    moveProbe(stop == stops.end() ? *stops.rbegin() : *stop);
}

void CurveChart::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QAction* action = menu->addAction(tr("&Export Chart…"), this, [this] { askToExportChart(this, m_data); });
    action->setEnabled(!m_data.isEmpty());
    menu->popup(event->globalPos());
}

} // namespace plateau
