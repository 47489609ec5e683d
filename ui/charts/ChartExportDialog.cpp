#include "ui/charts/ChartExportDialog.h"

#include "core/base/Error.h"
#include "ui/charts/ChartExport.h"
#include "ui/widgets/Notice.h"
#include "ui/widgets/PathField.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace plateau {
namespace {

/// It remembers its value under its name, so that a paper's figures match.
QSpinBox* pointsBox(const char* name, int least, int most, int usual)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(ChartExportDialog::tr(" pt"));
    box->setValue(QSettings().value(name, usual).toInt());
    return box;
}

} // namespace

ChartExportDialog::ChartExportDialog(ChartData data, QWidget* parent)
    : QDialog(parent)
    , m_data(std::move(data))
    , m_path(new PathField("chartPath", tr("Export Chart"), PathField::Purpose::Save,
                           {tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)"),
                            tr("The numbers, as CSV (*.csv)")}))
    , m_title(new QLineEdit(m_data.title))
    , m_width(pointsBox("chartWidth", 200, 4000, 800))
    , m_height(pointsBox("chartHeight", 140, 4000, 450))
    , m_fontSize(pointsBox("chartFontSize", 6, 48, 13))
    , m_notice(new Notice)
{
    setWindowTitle(tr("Export Chart"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(540);
    m_path->setPath(QDir(QSettings().value("lastFolder", QDir::homePath()).toString()).filePath("chart.png"));
    m_title->setObjectName("chartTitle");
    m_title->setPlaceholderText(tr("None"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Export"));
    connect(buttons, &QDialogButtonBox::accepted, this, &ChartExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->setSpacing(10);
    form->addRow(tr("&File"), m_path);
    form->addRow(QString(),
                 theme::quietLabel(tr("End the name in .png, .svg, .pdf or .csv. An inch is 72 pt.")));
    form->addRow(tr("&Title"), m_title);
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(tr("Font &size"), m_fontSize);
    form->addRow(m_notice);
    form->addRow(buttons);
}

void ChartExportDialog::accept()
{
    const QString path = m_path->path();
    if (QFileInfo::exists(path) && std::exchange(m_agreedToReplace, path) != path)
        return m_notice->say(tr("There is a file of that name. Press Export again to replace it."));
    ChartData titled = m_data;
    if (std::exchange(titled.title, m_title->text()) != m_title->text())
        titled.subtitle.clear();
    try {
        exportChart(titled, path, {m_width->value(), m_height->value()}, m_fontSize->value());
    } catch (const Error& error) {
        return m_notice->say(QString::fromUtf8(error.what()));
    }
    for (const QSpinBox* box : {m_width, m_height, m_fontSize})
        QSettings().setValue(box->objectName(), box->value());
    QDialog::accept();
}

} // namespace plateau
