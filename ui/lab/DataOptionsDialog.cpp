#include "ui/lab/DataOptionsDialog.h"

#include "core/lab/GridSources.h"
#include "ui/session/Job.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>

#include <algorithm>

namespace plateau {

DataOptionsDialog::DataOptionsDialog(GridData data, QWidget* parent)
    : Dialog(tr("Data Set Options"), 460, parent)
    , m_data(std::move(data))
    , m_summary(new QLabel(tr("Reading…")))
    , m_name(new QLineEdit(QString::fromStdString(m_data.title())))
    , m_label(new QComboBox)
    , m_columns(new QListWidget)
    , m_eta(new QDoubleSpinBox)
{
    m_label->setObjectName("labLabelColumn");
    m_label->setPlaceholderText(tr("None found"));
    m_label->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_label->setEnabled(false);
    m_columns->setObjectName("labColumns");
    m_eta->setObjectName("labEta");
    m_eta->setDecimals(3);
    m_eta->setRange(0, 1e6);
    m_eta->setSingleStep(0.1);
    m_eta->setSpecialValueText(tr("Not set"));
    m_eta->setToolTip(
        tr("The threshold of the ms rule. If neither this nor the grid file sets it, each run tunes it."));
    m_eta->setValue(m_data.eta.value_or(0));
    connect(m_eta, &QDoubleSpinBox::valueChanged, this,
            [this](double eta) { m_data.eta = eta > 0 ? std::optional(eta) : std::nullopt; });

    QFormLayout* form = addForm();
    form->addRow(m_summary);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Label column"), m_label);
    form->addRow(tr("Learn &from"), m_columns);
    form->addRow(tr("&Threshold η"), m_eta);
    addButtons();

    // Read with every column, so that one that is ignored now shows what it would be.
    GridData whole = m_data;
    whole.ignoredColumns.clear();
    whole.embeddings.clear();
    const Job* job = Job::start(
        this, [whole](const Progress& progress) { return readGridSource(whole, progress); },
        [this](const Source& source) { showColumns(source); });
    connect(job, &Job::failed, this, [this](const QString& message) {
        m_summary->hide();
        notice->say(message);
    });
}

void DataOptionsDialog::showColumns(const Source& source)
{
    const std::vector<Column>& columns = source.table.columns;
    m_summary->setText(
        tr("Items: %1. Columns: %2.").arg(countText(source.table.rowCount())).arg(columns.size()));
    for (const Column& column : columns) {
        const QString name = QString::fromStdString(column.name);
        m_label->addItem(name);
        auto* item = new QListWidgetItem(name, m_columns);
        // A grid may name a column by its position.
        const bool ignored =
            std::ranges::count(m_data.ignoredColumns, column.name) > 0 ||
            std::ranges::count(m_data.ignoredColumns, std::to_string(m_columns->count())) > 0;
        item->setCheckState(ignored || column.role == Role::Ignored ? Qt::Unchecked : Qt::Checked);
        if (column.role == Role::Ignored) {
            item->setFlags(Qt::NoItemFlags);
            item->setText(tr("%1 (an id, or nothing to learn from)").arg(name));
        }
        if (column.role == Role::Label)
            m_label->setCurrentIndex(m_label->count() - 1);
    }
    m_label->setEnabled(true);
    hideLabelColumn();

    const auto takeColumns = [this] {
        m_data.ignoredColumns.clear();
        for (int row = 0; row < m_columns->count(); ++row) {
            const QListWidgetItem* item = m_columns->item(row);
            if (!item->isHidden() && item->flags() != Qt::NoItemFlags && item->checkState() == Qt::Unchecked)
                m_data.ignoredColumns.push_back(m_label->itemText(row).toStdString());
        }
    };
    connect(m_columns, &QListWidget::itemChanged, this, takeColumns);
    connect(m_label, &QComboBox::currentIndexChanged, this, [this, takeColumns] {
        m_data.labelColumn = m_label->currentText().toStdString();
        hideLabelColumn();
        takeColumns();
    });
}

void DataOptionsDialog::hideLabelColumn()
{
    for (int row = 0; row < m_columns->count(); ++row)
        m_columns->setRowHidden(row, row == m_label->currentIndex());
}

GridData DataOptionsDialog::chosen() const
{
    GridData edited = m_data;
    if (const std::string name = m_name->text().trimmed().toStdString(); name != m_data.title())
        edited.name = name;
    return edited;
}

} // namespace plateau
