#include "core/io/Samples.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/Layouts.h"

#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QTextBrowser>
#include <QTreeWidget>

namespace plateau {

QDialog* Dialogs::about(QWidget* parent)
{
    auto* dialog = new Dialog(tr("About Plateau"), 0, parent);
    dialog->resize(600, 540);
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon().pixmap(64));

    QString html =
        "<h3>" + tr("Licence") + "</h3><p>" +
        tr("Plateau is free software under the GNU General Public License, version 3. It comes with "
           "no warranty. It is built with Qt %1, Eigen and SQLite.")
            .arg(qVersion()) +
        "</p><h3>" + tr("Papers") +
        "</h3>"
        "<p>Yexun Zhang, Wenbin Cai, Wenquan Wang and Ya Zhang (2017). Stopping Criterion for Active "
        "Learning with Model Stability. <i>ACM Transactions on Intelligent Systems and Technology</i> "
        "9(2). <a href='https://doi.org/10.1145/3125645'>doi:10.1145/3125645</a></p>"
        "<p>Dehua Liu, Peng Zhang and Qinghua Zheng (2015). An efficient online active learning "
        "algorithm for binary classification. <i>Pattern Recognition Letters</i>.</p>"
        "<h3>" +
        tr("Samples") + "</h3>";
    for (const Sample& sample : samples())
        html +=
            QString("<p><b>%1.</b> %2</p>").arg(sample.title.toHtmlEscaped(), sample.credit.toHtmlEscaped());
    auto* text = new QTextBrowser;
    text->setAccessibleName(tr("Licence and credits"));
    text->setOpenExternalLinks(true);
    text->document()->setDocumentMargin(14);
    text->setHtml(html);

    QLayout* words = vbox({headingLabel(tr("Plateau %1").arg(PLATEAU_VERSION), 1.7),
                           theme::quietLabel(tr("Label the items that matter, and know when to stop."))});
    dialog->body->addLayout(hbox({icon, {words, 1}}));
    dialog->body->addWidget(text, 1);
    dialog->addButtonBox(QDialogButtonBox::Close);
    return dialog;
}

QDialog* Dialogs::guide(QWidget* parent)
{
    auto* dialog = new Dialog(tr("Guide"), 0, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(860, 640);
    auto* page = new QTextBrowser;
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(20);
    page->setSource(QUrl("qrc:/docs/guide.md"));

    dialog->body->addWidget(page);
    QPushButton* back =
        dialog->addButtonBox(QDialogButtonBox::Close)->addButton(tr("&Back"), QDialogButtonBox::ResetRole);
    back->setEnabled(false);
    QObject::connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(back, &QPushButton::clicked, page, &QTextBrowser::backward);
    return dialog;
}

QDialog* Dialogs::shortcuts(QWidget* parent, const QMenuBar& menus)
{
    auto* dialog = new Dialog(tr("Keyboard Shortcuts"), 0, parent);
    dialog->resize(620, 620);
    auto* list = new QTreeWidget;
    list->setAccessibleName(dialog->windowTitle());
    list->setHeaderLabels({tr("Action"), tr("Keys")});
    list->setRootIsDecorated(false);
    list->setItemsExpandable(false);
    list->setHeaderHidden(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    // The rows come first, and then those actions of the menu that are on show and have a key.
    const auto addGroup = [&](const QString& title, std::optional<int> menu, QList<QStringList> rows = {}) {
        for (const QAction* action :
             menu ? menus.actions().at(*menu)->menu()->actions() : QList<QAction*>()) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts())
                keys.append(key.toString(QKeySequence::NativeText));
            keys.removeDuplicates();
            if (action->isVisible() && !keys.isEmpty())
                rows.append({action->iconText().remove(QChar(0x2026)), keys.join(tr(" or "))});
        }
        auto* heading = new QTreeWidgetItem(list, {title});
        heading->setFont(0, scaledFont(list->font(), 1, QFont::DemiBold));
        heading->setSizeHint(0, {0, list->fontMetrics().height() + 20});
        for (const QStringList& row : rows)
            (new QTreeWidgetItem(heading, row))->setSizeHint(0, {0, list->fontMetrics().height() + 8});
    };
    addGroup(tr("Label"), 2,
             {{tr("Label the item"), tr("Its class’s key; or several keys, or a number, then Enter")},
              {tr("Accept a guess that is on show"), tr("F2, or Enter")},
              {tr("Say why a record was excluded"), tr("The reason’s digit, after the class’s key")},
              {tr("Scroll a long item"), tr("Arrows, Page Up, Page Down")},
              {tr("Move a zoomed picture"), tr("Arrows")}});
    addGroup(tr("Edit"), 1);
    addGroup(tr("Review"), std::nullopt,
             {{tr("Select several"), tr("Shift+Arrows, Ctrl+A")},
              {tr("Keep a doubted label"), tr("Enter")},
              {tr("List again"), tr("F5")},
              {tr("Clear the filters, then leave"), tr("Esc")}});
    addGroup(tr("View"), 3);
    addGroup(tr("File"), 0);
    addGroup(tr("Elsewhere"), 4,
             {{tr("Run, cancel or resume in the Lab"), tr("Ctrl+R")},
              {tr("Pause or leave a replay"), tr("Space, Esc")}});
    list->expandAll();
    dialog->body->addWidget(list);
    dialog->addButtonBox(QDialogButtonBox::Close);
    return dialog;
}

} // namespace plateau
