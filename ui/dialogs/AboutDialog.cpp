#include "ui/dialogs/AboutDialog.h"

#include "core/io/Samples.h"
#include "ui/widgets/Theme.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QTextBrowser>

namespace plateau {

AboutDialog::AboutDialog(QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("About Plateau"));
    resize(600, 540);
    auto* icon = new QLabel;
    icon->setPixmap(theme::icon().pixmap(64));
    auto* name = new QLabel(tr("Plateau %1").arg(PLATEAU_VERSION));
    theme::makeHeading(name, 1.7);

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
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(20, 16, 20, 16);
    grid->setHorizontalSpacing(14);
    grid->addWidget(icon, 0, 0, 2, 1);
    grid->addWidget(name, 0, 1);
    grid->addWidget(theme::quietLabel(tr("Label the items that matter, and know when to stop.")), 1, 1);
    grid->addWidget(text, 2, 0, 1, 2);
    grid->addWidget(buttons, 3, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(2, 1);
}

} // namespace plateau
