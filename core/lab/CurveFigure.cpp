#include "core/lab/CurveFigure.h"

#include "core/experiment/ReportTable.h"
#include "core/wording/ChartAxis.h"
#include "core/wording/ChartLooks.h"

#include <QRectF>

#include <algorithm>
#include <array>
#include <cmath>

namespace plateau {
namespace {

constexpr std::array<QRgb, 8> methodColours{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                            0xe69f00, 0x56b4e9, 0x7a4fb5, 0x8c6d31};
constexpr QRgb baselineColour = 0x8a919c;

double heightAt(const QList<QPointF>& curve, double x)
{
    const auto after = std::ranges::lower_bound(curve, x, {}, &QPointF::x);
    if (after == curve.begin() || after == curve.end())
        return (after == curve.begin() ? curve.front() : curve.back()).y();
    const QPointF before = *(after - 1);
    return std::lerp(before.y(), after->y(), (x - before.x()) / (after->x() - before.x()));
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

std::string svgMark(QPointF centre, int look, QRgb colour)
{
    const MarkShape shape = shapeOf(look);
    std::string corners;
    for (const QPointF corner : shape.outline)
        corners += fmt::format("{:.1f},{:.1f} ", centre.x() + 5 * corner.x(), centre.y() + 5 * corner.y());
    return fmt::format("<polygon points='{}' fill='#{:06x}' stroke='#{:06x}' stroke-width='1.5'/>\n", corners,
                       shape.isFilled ? colour : 0xffffff, colour);
}

std::string latexLook(const ChartData::Line& line)
{
    if (line.style == ChartData::Style::Marks)
        return fmt::format("only marks, mark size=3pt, mark={}", shapeOf(line.look).latex);
    std::string dashes;
    for (bool isOn = false; const qreal length : dashesOf(line.look)) {
        isOn = !isOn;
        dashes += fmt::format("{}{} {}pt", dashes.empty() ? "" : " ", isOn ? "on" : "off", length);
    }
    return dashes.empty() ? "solid" : "dash pattern=" + dashes;
}

} // namespace

bool isBaselineCell(const GridCell& cell)
{
    return cell.sampler == "random" || cell.model == "random";
}

ChartData::Line methodLine(const ExperimentGrid& grid, const CellSummary& cell)
{
    const std::string title = cellTitle(grid, cell.cell);
    std::vector<GridCell> methods = cellsOf(grid);
    std::erase_if(methods, [&](const GridCell& each) { return each.data != cell.cell.data; });
    const auto baselines = std::ranges::stable_partition(methods, std::not_fn(isBaselineCell));
    const auto place = std::size_t(
        std::ranges::find(methods, title, [&](const GridCell& each) { return cellTitle(grid, each); }) -
        methods.begin());
    const bool isGrey = baselines.size() == 1 && isBaselineCell(cell.cell);
    ChartData::Line line{.name = QString::fromStdString(title),
                         .colour = isGrey ? baselineColour : methodColours.at(place % methodColours.size()),
                         .look = int(place)};
    for (const auto& [labels, score] : cell.curve) {
        line.points.append({labels, score.mean});
        if (showsBand(cell))
            line.band.push_back(
                {std::max(score.low(), 0.0), cell.isRmse ? score.high() : std::min(score.high(), 1.0)});
    }
    return line;
}

void addStopMarks(ChartData& chart, const ExperimentGrid& grid, const CellSummary& cell,
                  const std::function<QString(const StopSummary&)>& nameOf)
{
    const ChartData::Line curve = methodLine(grid, cell);
    for (const StopSummary& stop : cell.stops) {
        if (curve.points.isEmpty() || stop.rule == allRow || (stop.rule != hppRow && stop.fired == 0))
            continue;
        ChartData::Line mark{.name = nameOf(stop),
                             .points = {QPointF(stop.labels.mean, heightAt(curve.points, stop.labels.mean))},
                             .style = ChartData::Style::Marks,
                             .colour = curve.colour};
        for (const ChartData::Line& other : chart.lines) {
            if (other.style != mark.style)
                continue;
            mark.look = other.name == mark.name ? other.look : std::max(mark.look, other.look + 1);
            if (other.name == mark.name)
                break;
        }
        chart.lines.push_back(std::move(mark));
    }
}

ChartData cellChart(const ExperimentGrid& grid, const CellSummary& cell, const CellSummary* baseline)
{
    ChartData chart = scoreChart(cell.measure);
    chart.lines.emplace_back(methodLine(grid, cell)).name = QString::fromStdString(cell.cell.method());
    if (baseline)
        chart.lines.emplace_back(methodLine(grid, *baseline)).name = "random";
    addStopMarks(chart, grid, cell,
                 [](const StopSummary& stop) { return QString::fromStdString(stop.rule); });
    return chart;
}

ChartData overlayChart(const ExperimentGrid& grid, std::span<const CellSummary* const> cells)
{
    ChartData chart = scoreChart(sharedMeasure(cells));
    for (const CellSummary* cell : cells)
        chart.lines.push_back(methodLine(grid, *cell));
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
        const QRgb colour = line.colour.rgb() & RGB_MASK;
        const auto [points, band] = outlinesOf(line, place);
        if (!band.empty())
            svg += fmt::format("<polygon points='{}' fill='#{:06x}' fill-opacity='0.14'/>\n", band, colour);
        if (line.style == ChartData::Style::Marks) {
            const QPointF stop = line.points.front();
            svg += svgMark({pixelX(stop.x()), pixelY(stop.y())}, line.look, colour) +
                   svgMark(key + QPointF(15, 0), line.look, colour);
        } else {
            std::string dashes;
            for (const qreal length : dashesOf(line.look))
                dashes += fmt::format("{} ", 2 * length);
            svg += fmt::format("<path d='M{}M{} {}h30' fill='none' stroke='#{:06x}' stroke-width='2' "
                               "stroke-dasharray='{}'/>\n",
                               points, key.x(), key.y(), colour, dashes.empty() ? "none" : dashes);
        }
        svg += figureText(key.x() + 36, key.y() + 4, "start", line.name);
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
    const bool hasStops = chart.lines.back().style == ChartData::Style::Marks;
    std::string text = fmt::format(
        "\\begin{{tikzpicture}}\n\\begin{{axis}}[width={}, xmin=0, xlabel=Labels, ylabel={{{}{}}}, "
        "ymajorgrids, legend cell align=left]\n",
        hasStops ? "13cm, height=6.5cm, legend pos=outer north east"
                 : "15cm, height=8cm, legend style={at={(0,-0.2)}, anchor=north west}",
        latexText(chart.yTitle.toStdString()), isShare ? ", \\%" : "");
    for (const ChartData::Line& line : chart.lines) {
        const QRgb rgb = line.colour.rgb();
        const std::string colour =
            fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", qRed(rgb), qGreen(rgb), qBlue(rgb));
        const auto [points, band] = outlinesOf(line, place);
        if (!band.empty())
            text += fmt::format(
                "\\addplot[draw=none, fill={}, fill opacity=0.14, forget plot] coordinates {{{}}};\n", colour,
                band);
        text += fmt::format("\\addplot[thick, color={}, {}] coordinates {{{}}};\n\\addlegendentry{{{}}}\n",
                            colour, latexLook(line), points, latexText(line.name.toStdString()));
    }
    return text + "\\end{axis}\n\\end{tikzpicture}\n";
}

} // namespace plateau
