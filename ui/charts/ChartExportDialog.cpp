#include "core/wording/ChartAxis.h"
#include "ui/charts/ChartExport.h"
#include "ui/session/Job.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"

#include <QDir>
#include <QDoubleValidator>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QSettings>
#include <QSpinBox>

namespace plateau {
namespace {

constexpr QSize chartPreviewSize(480, 330);

/// It remembers its value under its name, so that a paper's figures match.
QSpinBox* pointsBox(const char* name, int least, int most, int usual)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(Dialog::tr(" pt"));
    box->setValue(QSettings().value(name, usual).toInt());
    box->setKeyboardTracking(false);
    return box;
}

/// The two ends of an axis. One that is left empty follows the data.
struct AxisFields
{
    AxisFields(const QString& name, const QString& title)
    {
        for (QLineEdit* end : {low, high}) {
            end->setObjectName(name + (end == low ? "From" : "To"));
            end->setAccessibleName((end == low ? Dialog::tr("%1, from") : Dialog::tr("%1, to")).arg(title));
            end->setPlaceholderText(Dialog::tr("Automatic"));
            end->setValidator(new QDoubleValidator(end));
        }
    }

    [[nodiscard]] QLayout* row() const { return hbox({low, plainLabel(Dialog::tr("to")), high}); }

    /// @param unit what a typed 1 stands for.
    [[nodiscard]] std::optional<ChartData::Range> limits(ChartData::Range extent, double unit) const
    {
        const auto read = [unit](const QLineEdit* end, double& value) {
            bool isNumber = false;
            const double typed = QLocale().toDouble(end->text(), &isNumber);
            value = isNumber ? typed * unit : value;
            return isNumber;
        };
        const bool hasLow = read(low, extent.low);
        const bool hasHigh = read(high, extent.high);
        return (hasLow || hasHigh) && extent.low < extent.high ? std::optional(extent) : std::nullopt;
    }

    QLineEdit* low = new QLineEdit;
    QLineEdit* high = new QLineEdit;
};

QListWidget* stopsList(const ChartData& data)
{
    QStringList names;
    for (const ChartData::Line& line : data.lines) {
        if (line.style == ChartData::Style::Marks)
            names << line.name;
    }
    for (const ChartData::Marker& marker : data.markers)
        names << marker.name;
    names.removeDuplicates();
    names.removeAll(QString());
    auto* list = new QListWidget;
    list->setObjectName("chartStops");
    list->setMaximumHeight(6 * list->fontMetrics().lineSpacing());
    for (const QString& name : names)
        (new QListWidgetItem(name, list))->setCheckState(Qt::Checked);
    return list;
}

void hideUntickedStops(ChartData& chart, const QListWidget& stops)
{
    for (int row = 0; row < stops.count(); ++row) {
        if (stops.item(row)->checkState() == Qt::Checked)
            continue;
        const QString name = stops.item(row)->text();
        std::erase_if(chart.markers, [&](const ChartData::Marker& marker) { return marker.name == name; });
        std::erase_if(chart.lines, [&](const ChartData::Line& line) {
            return line.style == ChartData::Style::Marks && line.name == name;
        });
    }
}

} // namespace

QDialog* askToExportChart(QWidget* parent, const ChartData& data)
{
    auto* file =
        new PathField("chartPath", Dialog::tr("Export Chart"), PathField::Purpose::Save,
                      {Dialog::tr("PNG picture (*.png)"), Dialog::tr("SVG drawing (*.svg)"),
                       Dialog::tr("PDF document (*.pdf)"), Dialog::tr("The numbers, as CSV (*.csv)")});
    file->setPath(QDir(QSettings().value("lastFolder", QDir::homePath()).toString()).filePath("chart.png"));
    auto* title = new QLineEdit(data.title);
    title->setObjectName("chartTitle");
    title->setPlaceholderText(Dialog::tr("None"));
    QSpinBox* width = pointsBox("chartWidth", 200, 4000, 800);
    QSpinBox* height = pointsBox("chartHeight", 140, 4000, 450);
    QSpinBox* fontSize = pointsBox("chartFontSize", 6, 48, 13);
    const bool isPercent = data.yScale == ChartData::Scale::Percent;
    const QString upTitle = isPercent ? Dialog::tr("Up, in percent") : Dialog::tr("Up");
    const AxisFields across("chartX", Dialog::tr("Across"));
    const AxisFields up("chartY", upTitle);
    QListWidget* stops = stopsList(data);
    auto* preview = new QLabel;
    preview->setObjectName("chartPreview");
    preview->setAccessibleName(Dialog::tr("Preview"));
    preview->setFixedSize(chartPreviewSize);
    preview->setAlignment(Qt::AlignCenter);

    auto* form = new QFormLayout;
    auto* dialog = new Dialog(Dialog::tr("Export Chart"), 1000, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->body->addLayout(hbox({{form, 1}, preview}, 16));
    form->addRow(Dialog::tr("&File"), file);
    form->addRow(QString(), theme::quietLabel(
                                Dialog::tr("End the name in .png, .svg, .pdf or .csv. An inch is 72 pt.")));
    form->addRow(Dialog::tr("&Title"), title);
    form->addRow(Dialog::tr("&Width"), width);
    form->addRow(Dialog::tr("&Height"), height);
    form->addRow(Dialog::tr("Font &size"), fontSize);
    for (const auto& [text, row] : {std::pair(Dialog::tr("Across"), across.row()), {upTitle, up.row()}}) {
        form->addRow(text, row);
        form->setRowVisible(row, data.bars.empty());
    }
    form->addRow(Dialog::tr("St&ops"), stops);
    form->setRowVisible(stops, stops->count() > 0);
    dialog->addButtons(Dialog::tr("&Export"));

    const auto chosen = [=] {
        ChartData chart = data;
        if (std::exchange(chart.title, title->text()) != title->text())
            chart.subtitle.clear();
        hideUntickedStops(chart, *stops);
        const auto [xExtent, yExtent] = chartExtents(chart);
        if (const auto limits = across.limits(xExtent, 1))
            chart.xLimits = limits;
        if (const auto limits = up.limits(yExtent, isPercent ? 0.01 : 1);
            limits && (limits->low > 0 || chart.yScale != ChartData::Scale::Log))
            chart.yLimits = limits;
        return chart;
    };
    const auto showPreview = [=] {
        const QSize size(width->value(), height->value());
        QPixmap picture(size.scaled(chartPreviewSize, Qt::KeepAspectRatio) * preview->devicePixelRatio());
        QPainter painter(&picture);
        const double scale = double(picture.width()) / size.width();
        painter.scale(scale, scale);
        paintOnWhite(painter, size, chartDrawing(chosen(), size, fontSize->value()));
        painter.end();
        picture.setDevicePixelRatio(preview->devicePixelRatio());
        preview->setPixmap(picture);
    };
    for (const QLineEdit* field : {title, across.low, across.high, up.low, up.high})
        QObject::connect(field, &QLineEdit::textChanged, dialog, showPreview);
    for (const QSpinBox* box : {width, height, fontSize})
        QObject::connect(box, &QSpinBox::valueChanged, dialog, showPreview);
    QObject::connect(stops, &QListWidget::itemChanged, dialog, showPreview);
    showPreview();

    dialog->setCheck([=] {
        if (file->needsConsent())
            return Dialog::tr("There is a file of that name. Press Export again to replace it.");
        for (const QSpinBox* box : {width, height, fontSize})
            QSettings().setValue(box->objectName(), box->value());
        return failureOf([&] {
            exportChart(chosen(), file->path(), {width->value(), height->value()}, fontSize->value());
        });
    });
    dialog->open();
    return dialog;
}

} // namespace plateau
