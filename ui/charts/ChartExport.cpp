#include "ui/charts/ChartExport.h"

#include "core/base/Error.h"
#include "core/io/Output.h"
#include "core/io/files/AtomicFile.h"
#include "ui/charts/ChartPainter.h"
#include "ui/session/Job.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/PathField.h"

#include <QApplication>
#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>
#include <QPainter>
#include <QPdfWriter>
#include <QSettings>
#include <QSpinBox>
#include <QSvgGenerator>

#include <array>
#include <cmath>

namespace plateau {

namespace {

void paintOnWhite(QPaintDevice& device, QSize size, const Drawing& draw)
{
    QPalette palette(Qt::white, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x4b5563));
    palette.setColor(QPalette::Highlight, QColor(0x2563eb));
    QPainter painter(&device);
    painter.fillRect(QRect({}, size), Qt::white);
    draw(painter, palette);
}

/// It remembers its value under its name, so that a paper's figures match.
QSpinBox* pointsBox(const char* name, int least, int most, int usual)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(Dialog::tr(" pt"));
    box->setValue(QSettings().value(name, usual).toInt());
    return box;
}

Output chartTable(const ChartData& data)
{
    const auto number = [](double value) { return std::isfinite(value) ? fmt::format("{}", value) : ""; };
    Output output;
    output.table.columns = {{"series", Role::Label},
                            {"x", Role::Numeric},
                            {"y", Role::Numeric},
                            {"low", Role::Numeric},
                            {"high", Role::Numeric}};
    for (const ChartData::Line& line : data.lines) {
        const bool banded = std::ssize(line.band) == line.points.size();
        for (qsizetype i = 0; i < line.points.size(); ++i) {
            output.table.append(std::array<std::string, 5>{
                line.name.toStdString(), number(line.points[i].x()), number(line.points[i].y()),
                banded ? number(line.band[i].low) : "", banded ? number(line.band[i].high) : ""});
        }
    }
    for (const ChartData::Bar& bar : data.bars)
        output.table.append(std::array<std::string, 5>{(bar.name + ' ' + bar.series).trimmed().toStdString(),
                                                       "", number(bar.value.value_or(NAN)),
                                                       number(bar.range.low), number(bar.range.high)});
    for (const ChartData::Marker& marker : data.markers)
        output.table.append(std::array<std::string, 5>{marker.name.toStdString(), number(marker.x)});
    return output;
}

} // namespace

QByteArray renderPicture(const ChartData& data, const QString& extension, QSize size, int fontSize)
{
    QFont font = QApplication::font();
    // A unit of the drawing is a point on the page, but a pixel to the screen that measures the text.
    if (fontSize > 0)
        font.setPointSizeF(fontSize * 72.0 / QWidget().logicalDpiY());
    return renderPicture(data.title, extension, size, [&](QPainter& painter, const QPalette& palette) {
        ChartPainter chart;
        chart.prepare(data, size, palette, font);
        chart.paint(painter);
    });
}

/// Goes through memory because Qt's SVG and PDF writers do not report a failed write.
QByteArray renderPicture(const QString& title, const QString& extension, QSize size, const Drawing& draw)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == "png") {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintOnWhite(image, size, draw);
        image.save(&buffer, "PNG");
    } else if (extension == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle("Plateau");
        svg.setDescription({});
        paintOnWhite(svg, size, draw);
        // Qt writes its own name for the usual font, which other programs do not know.
        return QByteArray(buffer.data())
            .replace(R"(font-family="Sans Serif")", R"(font-family="sans-serif")");
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(title);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintOnWhite(pdf, size, draw);
    }
    return buffer.data();
}

void exportChart(const ChartData& data, const QString& path, QSize size, int fontSize)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    if (extension == "csv") {
        writeOutput(path, chartTable(data), {.format = "csv"});
        return;
    }
    if (extension != "png" && extension != "svg" && extension != "pdf")
        throw Error("Cannot write a chart to {}. End the name in .png, .svg, .pdf or .csv.",
                    path.toStdString());

    writeFile(path, renderPicture(data, extension, size, fontSize));
}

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

    auto* dialog = new Dialog(Dialog::tr("Export Chart"), 540, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QFormLayout* form = dialog->addForm();
    form->addRow(Dialog::tr("&File"), file);
    form->addRow(QString(), theme::quietLabel(
                                Dialog::tr("End the name in .png, .svg, .pdf or .csv. An inch is 72 pt.")));
    form->addRow(Dialog::tr("&Title"), title);
    form->addRow(Dialog::tr("&Width"), width);
    form->addRow(Dialog::tr("&Height"), height);
    form->addRow(Dialog::tr("Font &size"), fontSize);
    dialog->addButtons(Dialog::tr("&Export"));
    dialog->setCheck([=] {
        if (file->needsConsent())
            return Dialog::tr("There is a file of that name. Press Export again to replace it.");
        ChartData titled = data;
        if (std::exchange(titled.title, title->text()) != title->text())
            titled.subtitle.clear();
        for (const QSpinBox* box : {width, height, fontSize})
            QSettings().setValue(box->objectName(), box->value());
        return failureOf(
            [&] { exportChart(titled, file->path(), {width->value(), height->value()}, fontSize->value()); });
    });
    dialog->open();
    return dialog;
}

} // namespace plateau
