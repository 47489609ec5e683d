#include "ui/lab/ResultsView.h"

#include "core/experiment/Comparison.h"
#include "core/lab/CurveFigure.h"
#include "core/wording/AdviceText.h"
#include "core/wording/ChartAxis.h"
#include "ui/charts/CurveChart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SortedTable.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

/// Gives `box` these rows, and keeps its choice if it can.
void offerRows(QComboBox* box, QStringList rows)
{
    rows.removeDuplicates();
    bool same = rows.size() == box->count();
    for (int row = 0; same && row < box->count(); ++row)
        same = rows[row] == box->itemText(row);
    if (!same) {
        const QSignalBlocker quiet(box);
        const qsizetype kept = rows.indexOf(box->currentText());
        box->clear();
        box->addItems(rows);
        box->setCurrentIndex(std::max(0, int(kept)));
        box->view()->setMinimumWidth(std::min(700, box->view()->sizeHintForColumn(0) + 32));
    }
    box->setEnabled(rows.size() > 1);
}

QString stopName(const StopSummary& stop)
{
    if (stop.rule == hppRow)
        return ResultsView::tr("Best point");
    return stop.rule == "stable" ? ResultsView::tr("Stable") : ruleTitle(stop.rule);
}

/// Cuts the chart off a little after the last stop.
void zoomToStops(ChartData& chart)
{
    double last = 0;
    for (const ChartData::Line& line : chart.lines) {
        if (line.style == ChartData::Style::Marks)
            last = std::max(last, 1.2 * line.points.front().x());
    }
    if (last > 0 && last < chartExtents(chart).first.high)
        chart.xLimits = {0, last};
}

} // namespace

ResultsView::ResultsView(const LabSession& session)
    : m_session(session)
    , m_results(session.results())
    , m_data(new QComboBox)
    , m_curves(new QPushButton)
    , m_marked(new QComboBox)
    , m_zoom(new QCheckBox(tr("&Zoom to stops")))
    , m_chart(new CurveChart)
    , m_table(new SortedTable(tr("Stops, with 95% confidence intervals")))
    , m_verdict(plainLabel())
    , m_level(new QDoubleSpinBox)
    , m_standings(new SortedTable(tr("Methods, the best first")))
{
    const auto labeled = [this](QComboBox* box, const char* name, const QString& text) {
        box->setObjectName(name);
        box->setAccessibleName(QString(text).remove('&'));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(4);
        connect(box, &QComboBox::currentIndexChanged, this, &ResultsView::refresh);
        return labelFor(box, text);
    };
    m_curves->setMenu(new QMenu(m_curves));
    QLayout* choices = hbox({labeled(m_data, "labShownData", tr("Data")),
                             {m_data, 3},
                             m_curves,
                             labeled(m_marked, "labMarked", tr("Stops of")),
                             {m_marked, 6},
                             m_zoom});
    m_chart->setObjectName("labChart");
    m_table->setObjectName("labTable");

    m_standings->setObjectName("labStandings");
    m_verdict->setWordWrap(true);
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_level->setSpecialValueText(tr("Automatic"));
    m_level->setKeyboardTracking(false);
    QLayout* verdict = hbox({{m_verdict, 1}, labelFor(m_level, tr("Score to &reach")), m_level});
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(withLayout(new QWidget, vbox({verdict, m_standings}), {8, 6, 8, 6}), tr("Which is best"));
    tabs->addTab(m_table, tr("Stops"));
    connect(m_level, &QDoubleSpinBox::valueChanged, this, &ResultsView::refresh);

    withLayout(this, vbox({choices, {splitterOf(Qt::Vertical, m_chart, tabs, 66), 1}}));
    connect(m_zoom, &QCheckBox::toggled, this, &ResultsView::refresh);
    connect(&session, &LabSession::busyChanged, this, &ResultsView::refresh);
    connect(&session, &LabSession::resultsChanged, this, &ResultsView::refresh);
    refresh();
}

void ResultsView::refresh()
{
    QStringList sets;
    for (const GridData& set : m_results.grid.data)
        sets << QString::fromStdString(set.title());
    offerRows(m_data, sets);

    std::vector<const CellSummary*> cells = pointersTo(m_results.summary.cells);
    std::erase_if(cells, [this](const CellSummary* cell) {
        return std::cmp_not_equal(cell->cell.data, m_data->currentIndex());
    });
    std::ranges::stable_sort(cells, {}, [](const CellSummary* cell) { return isBaselineCell(cell->cell); });
    offerCurves(cells);
    std::erase_if(cells, [this](const CellSummary* cell) { return m_hidden.contains(titleOf(cell)); });
    showTable(cells);
    showComparison(cells);
    showChart(cells);
}

QString ResultsView::titleOf(const CellSummary* cell) const
{
    return QString::fromStdString(cellTitle(m_results.grid, cell->cell));
}

void ResultsView::offerCurves(const std::vector<const CellSummary*>& cells)
{
    QStringList titles;
    for (const CellSummary* cell : cells)
        titles << titleOf(cell);
    if (std::exchange(m_titles, titles) != titles) {
        m_hidden.clear();
        m_curves->menu()->clear();
        for (const QString& title : titles) {
            QAction* action = m_curves->menu()->addAction(QString(title).replace('&', "&&"));
            action->setCheckable(true);
            action->setChecked(true);
            connect(action, &QAction::toggled, this, [this, title](bool shown) {
                if (shown)
                    m_hidden.remove(title);
                else
                    m_hidden.insert(title);
                refresh();
            });
        }
    }
    m_curves->setText(tr("&Curves: %1 of %2").arg(titles.size() - m_hidden.size()).arg(titles.size()));
    m_curves->setEnabled(titles.size() > 1);
}

void ResultsView::showComparison(const std::vector<const CellSummary*>& cells)
{
    const bool isShare = sharedMeasure(cells).isShare;
    const QSignalBlocker quiet(m_level);
    if (m_level->suffix().isEmpty() == isShare) {
        m_level->setSuffix(isShare ? "%" : "");
        m_level->setValue(0);
    }
    m_level->setDecimals(isShare ? 1 : 4);
    m_level->setMaximum(isShare ? 100 : 1e9);
    const auto level =
        m_level->value() > 0 ? std::optional(m_level->value() / (isShare ? 100 : 1)) : std::nullopt;

    const std::vector<Comparison> comparisons = compareMethods(cells, level);
    QStringList verdicts;
    QString reached = tr("Labels needed");
    std::vector<SortedTable::Row> rows;
    for (const Comparison& comparison : comparisons) {
        verdicts << QString::fromStdString(verdictOf(m_results.grid, comparison));
        const auto table = standingsTable(m_results.grid, comparison);
        const auto text = [&](std::size_t row, std::size_t column) {
            return QString::fromStdString(table[row][column]);
        };
        reached = comparisons.size() == 1 || level ? text(0, 2) : reached;
        for (std::size_t row = 1; const MethodStanding& method : comparison.methods) {
            const auto number = [](const std::optional<MeanEstimate>& value) {
                return value ? std::optional(value->mean) : std::nullopt;
            };
            const QString needed =
                text(row, 2) + (reached == text(0, 2) ? QString() : " (" + text(0, 2).section(' ', -1) + ')');
            rows.push_back({{text(row, 0), {}},
                            {text(row, 1), method.area.mean},
                            {needed, number(method.labelsNeeded)},
                            {text(row, 3), number(method.behind)},
                            {text(row, 4), {}}});
            ++row;
        }
    }
    m_verdict->setText(verdicts.join(' ').trimmed());
    m_standings->setContent(
        {{tr("Method"), tr("Each goal’s methods are compared among themselves.")},
         {tr("Area under the curve"), tr("The mean score over the labels at which every run has a model, ± "
                                         "its 95% confidence interval.")},
         {reached, tr("Where a run first reaches that score.")},
         {tr("Behind the best"), tr("The difference in area, paired on the same splits.")},
         {tr("Result"), tr("Worse, if the interval of that difference is clear of zero.")}},
        rows);
}

void ResultsView::showChart(const std::vector<const CellSummary*>& cells)
{
    QStringList names;
    for (const CellSummary* cell : cells)
        names << titleOf(cell);
    const QString allMethods = tr("All methods");
    offerRows(m_marked, names.size() > 1 ? names << allMethods : names);

    const Measure measure = sharedMeasure(cells);
    const bool rmse = !measure.isShare;
    ChartData chart;
    chart.title = QString::fromUtf8(measure.title);
    if (m_data->count() > 1)
        chart.title = tr("%1 on %2").arg(chart.title, m_data->currentText());
    chart.xTitle = tr("Labels");
    chart.yScale = rmse ? ChartData::Scale::Linear : ChartData::Scale::Percent;
    chart.legend = true;
    chart.emptyText =
        m_session.running()
            ? tr("The curves appear as the first runs end.")
            : tr("Press Run to replay labeling on the data. Mean curves grow here, beside random "
                 "sampling, with a mark where each rule would stop.");
    for (const CellSummary* cell : cells) {
        ChartData::Line& line = chart.lines.emplace_back(methodLine(m_results.grid, *cell));
        if (measure.key != cell->measure.key)
            line.name += " (" + QString::fromUtf8(cell->measure.name) + ')';
    }
    for (const CellSummary* cell : cells) {
        if (cell->runs == 0 || !QStringList{titleOf(cell), allMethods}.contains(m_marked->currentText()))
            continue;
        addStopMarks(chart, m_results.grid, *cell, stopName);
        chart.subtitle =
            (showsBand(*cell) ? tr("mean and 95% interval of %1 repeats") : tr("mean; repeats: %1"))
                .arg(cell->runs);
        if (cell->cell.goal != GridCell().goal)
            chart.subtitle += tr("; the best point is where the target was truly met");
    }
    if (m_zoom->isChecked())
        zoomToStops(chart);
    m_chart->setData(std::move(chart));
}

void ResultsView::showTable(const std::vector<const CellSummary*>& cells)
{
    const bool rmse = std::ranges::any_of(cells, &CellSummary::isRmse);
    std::vector<SortedTable::Row> rows;
    for (const CellSummary* cell : cells) {
        const auto estimate = [&](const MeanEstimate& value, double scale, int decimals) {
            QString text = locale().toString(value.mean * scale, 'f', decimals);
            if (cell->runs > 1)
                text += " ± " + locale().toString(value.margin * scale, 'f', decimals);
            return SortedTable::Cell{text, value.mean};
        };
        for (const StopSummary& stop : cell->stops) {
            // An error gets three digits, whatever its unit.
            const double magnitude = std::floor(std::log10(std::max(stop.score.mean, 1e-6)));
            const int decimals = rmse ? std::max(0, 2 - int(magnitude)) : 1;
            const double scale = rmse ? 1 : 100;
            const SortedTable::Cell none{"–", {}};
            const SortedTable::Cell fired{QString("%1/%2").arg(stop.fired).arg(cell->runs),
                                          double(stop.fired) / double(cell->runs)};
            rows.push_back(
                {{titleOf(cell), {}},
                 {stop.rule == allRow && m_results.grid.isStream() ? tr("end of stream") : stopName(stop),
                  {}},
                 stop.rule == hppRow || stop.rule == allRow ? none : fired,
                 estimate(stop.labels, 1, 0),
                 estimate(stop.score, scale, decimals),
                 estimate(stop.deltaSize, 1, 0),
                 estimate(stop.deltaAcc, scale, decimals),
                 estimate(stop.saved, 100, 1),
                 stop.seconds ? estimate(*stop.seconds, 1000, 1) : none});
        }
    }
    m_table->setContent(
        {{tr("Method"), tr("The model and the sampler, or the stream learner.")},
         {tr("Stop"), tr("A rule, the first point with the best score, or the end of the data.")},
         {tr("Fired"), tr("In so many repeats. In the others, the rule counts as stopping at the end.")},
         {tr("Labels"), tr("At the stop: the mean ± its 95% confidence interval, as in every column.")},
         {rmse ? tr("RMSE") : QString::fromUtf8(sharedMeasure(cells).title) + " %", tr("At the stop.")},
         {tr("ΔSize"), tr("Labels beyond the best point.")},
         {rmse ? tr("ΔRMSE") : tr("ΔAcc"),
          rmse ? tr("Error above the best point.") : tr("Points below the best point.")},
         {tr("Saved %"), tr("The share of the items that needed no label.")},
         {tr("CPU ms"), tr("Processor time up to the stop.")}},
        rows);
}

} // namespace plateau
