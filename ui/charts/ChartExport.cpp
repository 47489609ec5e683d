#include "ui/charts/ChartExport.h"

#include "core/base/Error.h"
#include "core/io/Output.h"
#include "core/io/files/AtomicFile.h"
#include "ui/charts/ChartPainter.h"

#include <QApplication>
#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <QWidget>
#include <array>
#include <cmath>

namespace plateau {

namespace {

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

void paintOnWhite(QPainter& painter, QSize size, const Drawing& draw)
{
    QPalette palette(Qt::white, Qt::white);
    palette.setColor(QPalette::PlaceholderText, QColor(0x4b5563));
    palette.setColor(QPalette::Highlight, QColor(0x2563eb));
    painter.fillRect(QRect({}, size), Qt::white);
    draw(painter, palette);
}

Drawing chartDrawing(const ChartData& data, QSize size, int fontSize)
{
    QFont font = QApplication::font();
    // A unit of the drawing is a point on the page, but a pixel to the screen that measures the text.
    if (fontSize > 0)
        font.setPointSizeF(fontSize * 72.0 / QWidget().logicalDpiY());
    return [=](QPainter& painter, const QPalette& palette) {
        ChartPainter chart;
        chart.prepare(data, size, palette, font);
        chart.paint(painter);
    };
}

QByteArray renderPicture(const ChartData& data, const QString& extension, QSize size, int fontSize)
{
    return renderPicture(data.title, extension, size, chartDrawing(data, size, fontSize));
}

/// Goes through memory because Qt's SVG and PDF writers do not report a failed write.
QByteArray renderPicture(const QString& title, const QString& extension, QSize size, const Drawing& draw)
{
    const auto paint = [&](QPaintDevice& device) {
        QPainter painter(&device);
        paintOnWhite(painter, size, draw);
    };
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (extension == "png") {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paint(image);
        image.save(&buffer, "PNG");
    } else if (extension == "svg") {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle("Plateau");
        svg.setDescription({});
        paint(svg);
        // Qt writes its own name for the usual font, which other programs do not know.
        return QByteArray(buffer.data())
            .replace(R"(font-family="Sans Serif")", R"(font-family="sans-serif")");
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(title);
        pdf.setResolution(72);
        pdf.setPageSize(QPageSize(size, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paint(pdf);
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

} // namespace plateau
