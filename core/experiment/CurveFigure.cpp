#include "core/experiment/CurveFigure.h"
#include "core/experiment/ReportTable.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace plateau {
namespace {

/// Maps values to pixels, between round numbers that enclose them.
struct FigureAxis
{
    FigureAxis(double least, double most, double firstPixel, double lastPixel)
        : from(firstPixel)
        , to(lastPixel)
    {
        const double rough = (most > least ? most - least : 1) / 6;
        const double power = std::pow(10, std::floor(std::log10(rough)));
        step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2);
        low = step * std::floor(least / step);
        steps = std::max(1, int(std::ceil((most - low) / step - 1e-9)));
    }

    [[nodiscard]] double tick(int index) const { return low + index * step; }
    [[nodiscard]] double pixel(double value) const
    {
        return from + (to - from) * (value - low) / (steps * step);
    }

    double from;
    double to;
    double step = 1;
    double low = 0;
    int steps = 1;
};

std::string figureText(double x, double y, std::string_view anchor, std::string_view text)
{
    std::string escaped;
    for (const char letter : text) {
        if (letter == '<' || letter == '>' || letter == '&')
            escaped += fmt::format("&#{};", int(letter));
        else
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor, escaped);
}

/// Markers differ in shape as well as colour, for print.
std::string figureMarker(double x, double y, std::size_t index, bool isHpp)
{
    constexpr std::array colours{"#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a4fb5", "#8c564b"};
    constexpr std::array shapes{"m-5 -5h10v10h-10z", "m0 -7l6 11h-12z", "m0 -7l7 7l-7 7l-7 -7z",
                                "m0 7l6 -11h-12z"};
    return fmt::format("<path d='M{:.1f} {:.1f}{}' fill='none' stroke='{}' stroke-width='2'/>\n", x, y,
                       isHpp ? "m-6 -6l12 12m0 -12l-12 12" : shapes[index % shapes.size()],
                       isHpp ? "#000" : colours[index % colours.size()]);
}

/// As plotted: accuracy in percent, and within what is possible, which a band need not be.
double figureScore(const CellSummary& cell, double score)
{
    return cell.isRmse ? std::max(score, 0.0) : 100 * std::clamp(score, 0.0, 1.0);
}

/// Writes a number of labels and a score as one point of a line.
using PointWriter = std::function<std::string(double, double)>;

std::string meanPoints(const CellSummary& cell, const PointWriter& place)
{
    std::string points;
    for (const MeanPoint& point : cell.curve)
        points += place(point.labels, point.score.mean);
    return points;
}

std::string bandPoints(const CellSummary& cell, const PointWriter& place)
{
    std::string band;
    for (const MeanPoint& point : cell.curve)
        band += place(point.labels, point.score.high());
    for (const MeanPoint& point : std::views::reverse(cell.curve))
        band += place(point.labels, point.score.low());
    return band;
}

std::string figureLine(std::string_view points, std::string_view style)
{
    return fmt::format("<polyline points='{}' fill='none' stroke-width='2' {}/>\n", points, style);
}

/// The beginning of a picture, with its titles and axes.
std::string figureFrame(std::string_view title, std::string_view scoreTitle, const FigureAxis& x,
                        const FigureAxis& y, std::size_t height)
{
    std::string svg = fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='{0}' viewBox='0 0 720 {0}' "
        "font-family='sans-serif' font-size='13'>\n<rect width='720' height='{0}' fill='#fff'/>\n",
        height);
    svg += figureText(360, 22, "middle", title) + figureText((x.from + x.to) / 2, 410, "middle", "Labels") +
           figureText(20, 38, "start", scoreTitle);
    for (int at = 0; at <= x.steps; ++at)
        svg += figureText(x.pixel(x.tick(at)), 390, "middle", fmt::format("{:g}", x.tick(at)));
    for (int at = 0; at <= y.steps; ++at) {
        svg += fmt::format("<path d='M70 {:.1f}H{}' stroke='#ddd'/>\n", y.pixel(y.tick(at)), x.to);
        svg += figureText(62, y.pixel(y.tick(at)) + 4, "end", fmt::format("{:g}", y.tick(at)));
    }
    return svg;
}

constexpr std::array overlayColours{"0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9", "7a4fb5"};

/// From two repeats, an interval is so wide that it would flatten every curve.
bool showsBand(const CellSummary& cell)
{
    return cell.runs > 2;
}

} // namespace

std::string curveFigure(std::string_view title, const CellSummary& cell, const CellSummary* baseline)
{
    const auto bounded = [&](double score) { return figureScore(cell, score); };
    std::vector<double> scores;
    double labels = cell.curve.back().labels;
    for (const MeanPoint& point : cell.curve)
        scores.insert(scores.end(), {bounded(point.score.low()), bounded(point.score.high())});
    for (const StopSummary& stop : cell.stops)
        scores.push_back(bounded(stop.score.mean));
    for (const MeanPoint& point : baseline ? baseline->curve : cell.curve) {
        scores.push_back(bounded(point.score.mean));
        labels = std::max(labels, point.labels);
    }
    const FigureAxis x(0, labels, 70, 590);
    const FigureAxis y(std::ranges::min(scores), std::ranges::max(scores), 370, 50);
    const auto place = [&](double count, double score) {
        return fmt::format("{:.1f},{:.1f} ", x.pixel(count), y.pixel(bounded(score)));
    };
    const auto line = [&](const CellSummary& of, std::string_view style) {
        return figureLine(meanPoints(of, place), style);
    };

    std::string svg = figureFrame(title, cell.scoreTitle("%"), x, y, 420);
    svg += fmt::format("<polygon points='{}' fill='#d6e8f3'/>\n", bandPoints(cell, place)) +
           line(cell, "stroke='#0072b2'");
    if (baseline) {
        constexpr std::string_view dashed = "stroke='#777' stroke-dasharray='5 3'";
        svg += line(*baseline, dashed) + fmt::format("<path d='M603 36h18' stroke-width='2' {}/>\n", dashed) +
               figureText(628, 40, "start", "random");
    }
    for (std::size_t at = 0; at < cell.stops.size(); ++at) {
        const StopSummary& stop = cell.stops[at];
        if (stop.rule == allRow)
            continue;
        const double row = 56 + 20 * double(at);
        svg += figureMarker(x.pixel(stop.labels.mean), y.pixel(bounded(stop.score.mean)), at,
                            stop.rule == hppRow);
        svg += figureMarker(612, row, at, stop.rule == hppRow) + figureText(628, row + 4, "start", stop.rule);
    }
    return svg + "</svg>\n";
}

std::string curvePlot(const CellSummary& cell, const CellSummary* baseline)
{
    const auto place = [&](double labels, double score) {
        return fmt::format("({:g},{:.5g})", labels, figureScore(cell, score));
    };
    const auto means = [&](const CellSummary& of) { return meanPoints(of, place); };
    const std::string band = bandPoints(cell, place);

    std::string text = fmt::format("\\begin{{tikzpicture}}\n\\begin{{axis}}[width=13cm, height=6.5cm, "
                                   "xmin=0, xlabel=Labels, ylabel={{{}}}, "
                                   "ymajorgrids, legend pos=outer north east, legend cell align=left]\n"
                                   "\\addplot[draw=none, fill=blue!15, forget plot] coordinates {{{}}};\n",
                                   cell.scoreTitle("\\%"), band);
    const auto plot = [&](std::string_view style, std::string_view points, std::string_view name) {
        text += fmt::format("\\addplot[thick, {}] coordinates {{{}}};\n\\addlegendentry{{{}}}\n", style,
                            points, latexText(name));
    };
    plot("blue", means(cell), cell.cell.method());
    if (baseline)
        plot("gray, dashed", means(*baseline), "random");
    constexpr std::array colours{"red", "teal", "magenta", "orange", "cyan", "violet", "brown"};
    constexpr std::array shapes{"square", "triangle", "diamond", "o"};
    for (std::size_t at = 0; at < cell.stops.size(); ++at) {
        const StopSummary& stop = cell.stops[at];
        const bool isHpp = stop.rule == hppRow;
        if (stop.rule != allRow)
            plot(fmt::format("only marks, mark size=3pt, {}, mark={}",
                             isHpp ? "black" : colours[at % colours.size()],
                             isHpp ? "x" : shapes[at % shapes.size()]),
                 place(stop.labels.mean, stop.score.mean), stop.rule);
    }
    return text + "\\end{axis}\n\\end{tikzpicture}\n";
}

std::string overlayFigure(std::string_view title, const ExperimentGrid& grid,
                          std::span<const CellSummary* const> cells)
{
    const CellSummary& first = *cells.front();
    std::vector<double> scores;
    double labels = 0;
    for (const CellSummary* cell : cells) {
        for (const auto& [count, score] : cell->curve)
            scores.insert(scores.end(), {figureScore(first, showsBand(*cell) ? score.low() : score.mean),
                                         figureScore(first, showsBand(*cell) ? score.high() : score.mean)});
        labels = std::max(labels, cell->curve.back().labels);
    }
    const FigureAxis x(0, labels, 70, 690);
    const FigureAxis y(std::ranges::min(scores), std::ranges::max(scores), 370, 50);
    const auto place = [&](double count, double score) {
        return fmt::format("{:.1f},{:.1f} ", x.pixel(count), y.pixel(figureScore(first, score)));
    };
    std::string svg = figureFrame(
        title, CellSummary{.isRmse = first.isRmse, .measure = sharedMeasure(cells)}.scoreTitle("%"), x, y,
        430 + 20 * cells.size());
    for (std::size_t at = 0; at < cells.size(); ++at) {
        constexpr std::array dashes{"none", "7 3", "2 3"};
        const char* colour = overlayColours[at % overlayColours.size()];
        const std::string style =
            fmt::format("stroke='#{}' stroke-dasharray='{}'", colour, dashes[at % dashes.size()]);
        if (showsBand(*cells[at]))
            svg += fmt::format("<polygon points='{}' fill='#{}' fill-opacity='0.12'/>\n",
                               bandPoints(*cells[at], place), colour);
        const double row = 432 + 20 * double(at);
        svg += figureLine(meanPoints(*cells[at], place), style) +
               figureLine(fmt::format("70,{0} 100,{0}", row), style) +
               figureText(108, row + 4, "start", cellTitle(grid, cells[at]->cell));
    }
    return svg + "</svg>\n";
}

std::string overlayPlot(const ExperimentGrid& grid, std::span<const CellSummary* const> cells)
{
    const CellSummary& first = *cells.front();
    const auto place = [&](double labels, double score) {
        return fmt::format("({:g},{:.5g})", labels, figureScore(first, score));
    };
    std::string text;
    for (std::size_t at = 0; at < overlayColours.size(); ++at)
        text += fmt::format("\\definecolor{{curve{}}}{{HTML}}{{{:06X}}}\n", at,
                            std::stoul(overlayColours[at], nullptr, 16));
    text +=
        fmt::format("\\begin{{tikzpicture}}\n\\begin{{axis}}[width=15cm, height=8cm, xmin=0, xlabel=Labels, "
                    "ylabel={{{}}}, ymajorgrids, "
                    "legend style={{at={{(0,-0.2)}}, anchor=north west}}, legend cell align=left]\n",
                    CellSummary{.isRmse = first.isRmse, .measure = sharedMeasure(cells)}.scoreTitle("\\%"));
    for (std::size_t at = 0; at < cells.size(); ++at) {
        constexpr std::array dashes{"solid", "dashed", "dotted"};
        const std::size_t colour = at % overlayColours.size();
        if (showsBand(*cells[at]))
            text += fmt::format(
                "\\addplot[draw=none, fill=curve{}, fill opacity=0.12, forget plot] coordinates {{{}}};\n",
                colour, bandPoints(*cells[at], place));
        text += fmt::format("\\addplot[thick, curve{}, {}] coordinates {{{}}};\n\\addlegendentry{{{}}}\n",
                            colour, dashes[at % dashes.size()], meanPoints(*cells[at], place),
                            latexText(cellTitle(grid, cells[at]->cell)));
    }
    return text + "\\end{axis}\n\\end{tikzpicture}\n";
}

} // namespace plateau
