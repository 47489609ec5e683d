#include "ui/report/FlowPanel.h"

#include "ui/session/Workspace.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/TextTable.h"

#include <QPainter>

namespace plateau {

FlowPanel::FlowPanel(const Workspace& workspace)
    : m_workspace(workspace)
    , m_canvas(new QWidget)
    , m_failure(plainLabel())
    , m_searches(new TextTable(tr("Counts for each search")))
{
    m_canvas->setObjectName("flowDiagram");
    m_canvas->setAccessibleName(tr("PRISMA 2020 flow diagram"));
    m_failure->setWordWrap(true);
    withLayout(this, vbox({m_failure, m_canvas, m_searches}, 8));
    showFlow(std::nullopt);
    connect(&m_counting, &Job::failed, this, [this](const QString& message) {
        showFlow(std::nullopt);
        m_failure->setText(message);
        m_failure->show();
    });
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_counting.abandonAndWait();
        showFlow(std::nullopt);
    });
}

void FlowPanel::refresh()
{
    if (!screensRecords(m_workspace.project().settings())) {
        m_counting.abandon();
        return showFlow(std::nullopt);
    }
    m_counting.run([snapshot = m_workspace.project().snapshot()](
                       const Progress& progress) { return flowOf(snapshot, progress); },
                   [this](const std::optional<Flow>& flow) { showFlow(flow); });
}

void FlowPanel::showFlow(const std::optional<Flow>& flow)
{
    m_failure->hide();
    m_canvas->setVisible(flow.has_value());
    m_searches->setVisible(flow.has_value());
    m_rows = flow ? searchesTable(*flow) : QList<QStringList>();
    m_picture.reset();
    update();
    if (!flow)
        return;
    const FlowDiagram diagram = flowDiagram(*flow);
    const int fontPixels = fontInfo().pixelSize();
    m_picture.emplace(diagram, 62 * fontPixels, fontPixels);
    m_canvas->setMinimumSize(m_picture->size());
    m_canvas->setAccessibleDescription(flowLines(diagram).join('\n'));

    const QList<QStringList>& rows = m_rows;
    QStringList names;
    for (const QStringList& row : rows.mid(1))
        names << row.front();
    m_searches->setContent(
        {names, rows.front().mid(1), [rows](int row, int column) { return rows[row + 1][column + 1]; }});
    m_searches->setMinimumHeight(m_searches->sizeHint().height());
}

void FlowPanel::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_picture)
        return;
    QPainter painter(this);
    painter.translate(m_canvas->pos());
    m_picture->paint(painter, palette());
}

} // namespace plateau
