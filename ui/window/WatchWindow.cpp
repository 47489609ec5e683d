#include "ui/window/WatchWindow.h"

#include "ui/labeling/WatchPanel.h"
#include "ui/widgets/PathField.h"

#include <QBoxLayout>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>

namespace plateau {

WatchWindow::WatchWindow(const QStringList& projects, QWidget* parent)
    : QMainWindow(parent)
    , m_row(new QHBoxLayout(new QWidget))
{
    setWindowTitle(tr("Watching — Plateau"));
    m_row->setContentsMargins(16, 8, 16, 8);
    m_row->setSpacing(16);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_row->parentWidget());
    setCentralWidget(scroll);

    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("Watch &More Projects…"), QKeySequence::Open, this, &WatchWindow::askToAdd);
    menu->addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this, &QWidget::close);
    add(projects);
    resize(QSize(200 + 440 * int(projects.size()), 820).boundedTo(screen()->availableSize() - QSize(0, 32)));
}

void WatchWindow::add(const QStringList& projects)
{
    for (const QString& project : projects)
        m_row->addWidget(new WatchPanel(project), 1);
}

void WatchWindow::askToAdd()
{
    QFileDialog* dialog = fileDialog(this, tr("Watch More Projects"), PathField::Purpose::Open,
                                     {tr("Plateau projects (*.plateau)")});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &WatchWindow::add);
    dialog->open();
}

} // namespace plateau
