#include "ui/dialogs/ClassesDialog.h"

#include "ui/dialogs/Notice.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace plateau {

ClassesDialog::ClassesDialog(const std::vector<LabelClass>& classes, QWidget* parent)
    : QDialog(parent)
    , m_list(new QListWidget)
    , m_name(new QLineEdit)
    , m_notice(new Notice)
{
    setWindowTitle(tr("Classes"));
    resize(440, 420);
    m_list->setAccessibleName(tr("Classes"));
    m_name->setObjectName("newClass");
    m_name->setAccessibleName(tr("Name of a new class"));
    m_name->setPlaceholderText(tr("Name of a new class"));
    auto* addButton = new QPushButton(tr("&Add"));
    auto* renameButton = new QPushButton(tr("&Rename"));
    renameButton->setAutoDefault(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(20, 16, 20, 16);
    grid->addWidget(theme::quietLabel(tr("A renamed class keeps its labels and its key.")), 0, 0, 1, 2);
    grid->addWidget(m_list, 1, 0);
    grid->addWidget(renameButton, 1, 1, Qt::AlignTop);
    grid->addWidget(m_name, 2, 0);
    grid->addWidget(addButton, 2, 1);
    grid->addWidget(m_notice, 3, 0, 1, 2);
    grid->addWidget(buttons, 4, 0, 1, 2);
    addButton->setDefault(true);

    connect(addButton, &QPushButton::clicked, this, &ClassesDialog::add);
    connect(renameButton, &QPushButton::clicked, this, [this] {
        if (m_list->currentItem())
            m_list->editItem(m_list->currentItem());
    });
    connect(m_list, &QListWidget::itemChanged, this,
            [this](QListWidgetItem* item) { rename(m_list->row(item)); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setClasses(classes);
    m_list->setCurrentRow(0);
    m_name->setFocus();
}

void ClassesDialog::setClasses(const std::vector<LabelClass>& classes)
{
    // The typed name stays until it has really been saved.
    if (classes.size() > m_classes.size())
        m_name->clear();
    m_classes = classes;
    refresh();
}

void ClassesDialog::showError(const QString& message)
{
    m_notice->say(message);
}

void ClassesDialog::refresh()
{
    // Items are reused, as this can run inside an item's own change signal.
    const QSignalBlocker blocker(m_list);
    while (m_list->count() > std::ssize(m_classes))
        delete m_list->takeItem(m_list->count() - 1);
    for (int row = 0; row < std::ssize(m_classes); ++row) {
        QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(QString::fromStdString(m_classes[row].name));
        item->setData(Qt::DecorationRole, theme::classColour(m_classes[row].id));
        item->setSizeHint({0, fontMetrics().height() + 16});
    }
}

bool ClassesDialog::acceptsName(const QString& name)
{
    const bool taken = std::ranges::count(m_classes, name.toStdString(), &LabelClass::name) > 0;
    if (name.isEmpty())
        showError(tr("Type a name for the class."));
    else
        showError(taken ? tr("There is already a class called “%1”.").arg(name) : QString());
    return !name.isEmpty() && !taken;
}

void ClassesDialog::add()
{
    if (const QString name = m_name->text().trimmed(); acceptsName(name))
        emit addRequested(name);
}

void ClassesDialog::rename(int row)
{
    const QString name = m_list->item(row)->text().trimmed();
    if (name.toStdString() != m_classes[row].name && acceptsName(name))
        emit renameRequested(m_classes[row].id, name);
    refresh();
}

} // namespace plateau
