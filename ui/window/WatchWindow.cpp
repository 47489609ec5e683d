#include "ui/window/WatchWindow.h"

#include "ui/labeling/WatchPanel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"

#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>

namespace plateau {

void openWatchWindow(const QStringList& projects, QWidget* parent)
{
    auto* window = new QMainWindow(parent);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(WatchPanel::tr("Watching — Plateau"));
    QBoxLayout* row = hbox({}, 16);
    window->setCentralWidget(scrolling(withLayout(new QWidget, row, {16, 8, 16, 8})));

    const auto add = [row](const QStringList& paths) {
        for (const QString& path : paths)
            row->addWidget(new WatchPanel(path), 1);
    };
    QMenu* menu = window->menuBar()->addMenu(WatchPanel::tr("&File"));
    menu->addAction(WatchPanel::tr("Watch &More Projects…"), QKeySequence::Open, window, [=] {
        QFileDialog* dialog = fileDialog(window, WatchPanel::tr("Watch More Projects"),
                                         PathField::Purpose::Open, projectFilters());
        dialog->setFileMode(QFileDialog::ExistingFiles);
        QObject::connect(dialog, &QFileDialog::filesSelected, window, add);
        dialog->open();
    });
    menu->addAction(WatchPanel::tr("&Close"), Qt::CTRL | Qt::Key_W, window, &QWidget::close);

    add(projects);
    window->resize(QSize(200 + 440 * int(projects.size()), 820)
                       .boundedTo(window->screen()->availableSize() - QSize(0, 32)));
    window->show();
}

} // namespace plateau
