#include "core/lab/CurveFigure.h"

#include "core/experiment/ReportTable.h"
#include "core/wording/ChartAxis.h"

#include <QRectF>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

/// One look in each of the two languages.
struct FigureLook
{
    const char* svg;
    const char* latex;
};

// Curves and stops differ in their dashes and shapes as well as in colour, for print.
constexpr std::array<QRgb, 7> figureColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                            0xe69f00, 0x56b4e9, 0x7a4fb5};
constexpr std::array<FigureLook, 3> figureDashes{{{"none", "solid"}, {"7 3", "dashed"}, {"2 3", "dotted"}}};
constexpr std::array<FigureLook, 4> figureShapes{{{"m-5 -5h10v10h-10z", "square"},
                                                  {"m0 -7l6 11h-12z", "triangle"},
                                                  {"m0 -7l7 7l-7 7l-7 -7z", "diamond"},
                                                  {"m0 7l6 -11h-12z", "o"}}};

struct FigureStyle
{
    QRgb colour;
    FigureLook look; ///< A curve's dashes, or a stop's shape.
};

FigureStyle styleOf(const ChartData::Line& line, std::size_t at)
{
    const QRgb colour = figureColours[at % figureColours.size()];
    if (line.style != ChartData::Style::Points)
        return {colour, figureDashes[at % figureDashes.size()]};
    if (line.name == hppRow)
        return {0x000000, {"m-6 -6l12 12m0 -12l-12 12", "x"}};
    return {colour, figureShapes[at % figureShapes.size()]};
}

ChartData scoreChart(const Measure& measure)
{
    return {.yTitle = QString::fromUtf8(measure.title),
            .yScale = measure.isShare ? ChartData::Scale::Percent : ChartData::Scale::Linear,
            .xRange = ChartData::Range()};
}

/// The points of a line and the outline of its band, as `write` writes a point.
template <typename Write>
std::pair<std::string, std::string> outlinesOf(const ChartData::Line& line, const Write& write)
{
    std::string points;
    std::string band;
    for (qsizetype at = 0; at < line.points.size(); ++at) {
        const double x = line.points[at].x();
        points += write(x, line.points[at].y());
        if (!line.band.empty())
            band = write(x, line.band[at].low) + band + write(x, line.band[at].high);
    }
    return {points, band};
}

std::string figureText(double x, double y, std::string_view anchor, QString text)
{
    std::ranges::replace_if(text, [](QChar letter) { return letter < u' '; }, u' ');
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                       text.toHtmlEscaped().toStdString());
}

} // namespace

ChartData::Line meanLine(const CellSummary& cell, bool withBand)
{
    ChartData::Line line;
    for (const auto& [labels, score] : cell.curve) {
        line.points.append({labels, score.mean});
        if (withBand)
            line.band.push_back(
                {std::max(score.low(), 0.0), cell.isRmse ? score.high() : std::min(score.high(), 1.0)});
    }
    return line;
}

ChartData cellChart(const CellSummary& cell, const CellSummary* baseline)
{
    ChartData chart = scoreChart(cell.measure);
    chart.lines.emplace_back(meanLine(cell, true)).name = QString::fromStdString(cell.cell.method());
    if (baseline)
        chart.lines.emplace_back(meanLine(*baseline, false)).name = "random";
    for (const StopSummary& stop : cell.stops) {
        if (stop.rule != allRow)
            chart.lines.push_back({.name = QString::fromStdString(stop.rule),
                                   .points = {QPointF(stop.labels.mean, stop.score.mean)},
                                   .style = ChartData::Style::Points});
    }
    return chart;
}

ChartData overlayChart(const ExperimentGrid& grid, std::span<const CellSummary* const> cells)
{
    ChartData chart = scoreChart(sharedMeasure(cells));
    for (const CellSummary* cell : cells)
        chart.lines.emplace_back(meanLine(*cell, showsBand(*cell))).name =
            QString::fromStdString(cellTitle(grid, cell->cell));
    return chart;
}

std::string chartSvg(std::string_view title, const ChartData& chart)
{
    const QRectF plot(70, 50, 620, 320);
    const auto [across, up] = chartExtents(chart);
    const ChartAxis x = makeAxis(across, 8, ChartData::Scale::Linear, true, QLocale::c());
    const ChartAxis y = makeAxis(up, 8, chart.yScale, true, QLocale::c());
    const auto pixelX = [&](double value) { return plot.left() + x.share(value) * plot.width(); };
    const auto pixelY = [&](double value) { return plot.bottom() - y.share(value) * plot.height(); };
    const auto place = [&](double labels, double score) {
        return fmt::format("{:.1f},{:.1f} ", pixelX(labels), pixelY(score));
    };

    std::string svg = figureText(360, 22, "middle", QString::fromUtf8(title)) +
                      figureText(plot.center().x(), 410, "middle", "Labels") +
                      figureText(20, 38, "start", chart.yTitle);
    for (const auto& [value, text] : x.ticks)
        svg += figureText(pixelX(value), plot.bottom() + 20, "middle", text);
    for (const auto& [value, text] : y.ticks)
        svg += fmt::format("<path d='M{}H{}' stroke='#ddd'/>\n", place(x.low, value), plot.right()) +
               figureText(plot.left() - 8, pixelY(value) + 4, "end", text);

    // The legend runs in rows under the plot.
    QPointF key(plot.left(), 432);
    for (std::size_t at = 0; at < chart.lines.size(); ++at) {
        const ChartData::Line& line = chart.lines[at];
        const double width = 50 + 7.5 * double(line.name.size());
        if (at > 0 && key.x() + width > plot.right())
            key = {plot.left(), key.y() + 20};
        const auto [colour, look] = styleOf(line, at);
        const auto [points, band] = outlinesOf(line, place);
        if (!band.empty())
            svg += fmt::format("<polygon points='{}' fill='#{:06x}' fill-opacity='0.14'/>\n", band, colour);
        const bool isStop = line.style == ChartData::Style::Points;
        const char* shape = isStop ? look.svg : "";
        svg += fmt::format("<path d='M{}{}M{} {}{}' fill='none' stroke='#{:06x}' stroke-width='2' "
                           "stroke-dasharray='{}'/>\n",
                           points, shape, key.x() + 15, key.y(), isStop ? shape : "m-15 0h30", colour,
                           isStop ? "none" : look.svg) +
               figureText(key.x() + 36, key.y() + 4, "start", line.name);
        key.rx() += width;
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{0}' viewBox='0 0 720 {0}' "
        "font-family='sans-serif' font-size='13'>\n<rect width='720' height='{0}' fill='#fff'/>\n{1}</svg>\n",
        key.y() + 18, svg);
}

std::string chartLatex(const ChartData& chart)
{
    const bool isShare = chart.yScale == ChartData::Scale::Percent;
    const auto place = [&](double labels, double score) {
        return fmt::format("({:g},{:.5g})", labels, isShare ? 100 * score : score);
    };

    // The names of stops are short, and those of methods may be long.
    const bool hasStops = chart.lines.back().style == ChartData::Style::Points;
    std::string text = fmt::format(
        "\\begin{{tikzpicture}}\n\\begin{{axis}}[width={}, xmin=0, xlabel=Labels, ylabel={{{}{}}}, "
        "ymajorgrids, legend cell align=left]\n",
        hasStops ? "13cm, height=6.5cm, legend pos=outer north east"
                 : "15cm, height=8cm, legend style={at={(0,-0.2)}, anchor=north west}",
        latexText(chart.yTitle.toStdString()), isShare ? ", \\%" : "");
    for (std::size_t at = 0; at < chart.lines.size(); ++at) {
        const ChartData::Line& line = chart.lines[at];
        const auto [rgb, look] = styleOf(line, at);
        const std::string colour =
            fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", qRed(rgb), qGreen(rgb), qBlue(rgb));
        const auto [points, band] = outlinesOf(line, place);
        if (!band.empty())
            text += fmt::format(
                "\\addplot[draw=none, fill={}, fill opacity=0.14, forget plot] coordinates {{{}}};\n", colour,
                band);
        text += fmt::format("\\addplot[thick, color={}, {}{}] coordinates {{{}}};\n\\addlegendentry{{{}}}\n",
                            colour,
                            line.style == ChartData::Style::Points ? "only marks, mark size=3pt, mark=" : "",
                            look.latex, points, latexText(line.name.toStdString()));
    }
    return text + "\\end{axis}\n\\end{tikzpicture}\n";
}

} // namespace plateau
