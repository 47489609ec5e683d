#include "ui/lab/DataOptionsDialog.h"

#include "core/lab/GridSources.h"
#include "ui/session/Job.h"
#include "ui/widgets/Dialog.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>

#include <algorithm>

namespace plateau {

namespace {

/// Fills the two controls, and keeps `data` in step with them.
void offerColumns(const std::vector<Column>& columns, QComboBox* label, QListWidget* list,
                  const std::shared_ptr<GridData>& data)
{
    for (const Column& column : columns) {
        const QString name = QString::fromStdString(column.name);
        label->addItem(name);
        auto* item = new QListWidgetItem(name, list);
        // A grid may name a column by its position.
        const bool ignored = std::ranges::count(data->ignoredColumns, column.name) > 0 ||
                             std::ranges::count(data->ignoredColumns, std::to_string(list->count())) > 0;
        item->setCheckState(ignored || column.role == Role::Ignored ? Qt::Unchecked : Qt::Checked);
        if (column.role == Role::Ignored) {
            item->setFlags(Qt::NoItemFlags);
            item->setText(Dialog::tr("%1 (an id, or nothing to learn from)").arg(name));
        }
        if (column.role == Role::Label)
            label->setCurrentIndex(label->count() - 1);
        item->setHidden(column.role == Role::Label);
    }
    label->setEnabled(true);

    const auto takeColumns = [=] {
        data->ignoredColumns.clear();
        for (int row = 0; row < list->count(); ++row) {
            QListWidgetItem* item = list->item(row);
            item->setHidden(row == label->currentIndex());
            if (!item->isHidden() && item->flags() != Qt::NoItemFlags && item->checkState() == Qt::Unchecked)
                data->ignoredColumns.push_back(label->itemText(row).toStdString());
        }
    };
    QObject::connect(list, &QListWidget::itemChanged, list, takeColumns);
    QObject::connect(label, &QComboBox::currentIndexChanged, list, [=] {
        data->labelColumn = label->currentText().toStdString();
        takeColumns();
    });
}

} // namespace

void askForDataOptions(QWidget* parent, const GridData& data, const std::function<void(const GridData&)>& use)
{
    const auto edited = std::make_shared<GridData>(data);
    auto* summary = new QLabel(Dialog::tr("Reading…"));
    auto* name = new QLineEdit(QString::fromStdString(data.title()));
    auto* label = new QComboBox;
    label->setObjectName("labLabelColumn");
    label->setPlaceholderText(Dialog::tr("None found"));
    label->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    label->setEnabled(false);
    auto* columns = new QListWidget;
    columns->setObjectName("labColumns");
    auto* eta = new QDoubleSpinBox;
    eta->setObjectName("labEta");
    eta->setDecimals(3);
    eta->setRange(0, 1e6);
    eta->setSingleStep(0.1);
    eta->setSpecialValueText(Dialog::tr("Not set"));
    eta->setToolTip(Dialog::tr(
        "The threshold of the ms rule. If neither this nor the grid file sets it, each run tunes it."));
    eta->setValue(data.eta.value_or(0));
    QObject::connect(eta, &QDoubleSpinBox::valueChanged, eta, [edited](double value) {
        edited->eta = value > 0 ? std::optional(value) : std::nullopt;
    });

    auto* dialog = new Dialog(Dialog::tr("Data Set Options"), 460, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QFormLayout* form = dialog->addForm();
    form->addRow(summary);
    form->addRow(Dialog::tr("&Name"), name);
    form->addRow(Dialog::tr("&Label column"), label);
    form->addRow(Dialog::tr("Learn &from"), columns);
    form->addRow(Dialog::tr("Stability &threshold (η)"), eta);
    dialog->addButtons();
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        if (const std::string typed = name->text().trimmed().toStdString(); typed != edited->title())
            edited->name = typed;
        use(*edited);
    });

    // Read with every column, so that one that is ignored now shows what it would be.
    GridData whole = data;
    whole.ignoredColumns.clear();
    whole.embeddings.clear();
    const auto read = [whole](const Progress& progress) { return readGridSource(whole, progress).table; };
    const Job* job = Job::start(dialog, read, [=](const Table& table) {
        summary->setText(
            Dialog::tr("Items: %1. Columns: %2.").arg(countText(table.rowCount())).arg(table.columns.size()));
        offerColumns(table.columns, label, columns, edited);
    });
    QObject::connect(job, &Job::failed, dialog, [=](const QString& message) {
        summary->hide();
        dialog->notice->say(message);
    });
    dialog->open();
}

} // namespace plateau
