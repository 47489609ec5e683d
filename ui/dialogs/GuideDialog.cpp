#include "ui/dialogs/GuideDialog.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QTextBrowser>

namespace plateau {

GuideDialog::GuideDialog(QWidget* parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Guide"));
    resize(860, 640);
    auto* page = new QTextBrowser;
    page->setObjectName("guide");
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(20);
    page->setSource(QUrl("qrc:/docs/guide.md"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* back = buttons->addButton(tr("&Back"), QDialogButtonBox::ResetRole);
    back->setEnabled(false);
    connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(back, &QPushButton::clicked, page, &QTextBrowser::backward);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(page);
    layout->addWidget(buttons);
}

} // namespace plateau
