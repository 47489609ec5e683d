#include "ui/lab/ResultsView.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/stream/StreamOptions.h"
#include "ui/charts/CurveChart.h"
#include "ui/lab/ChoiceList.h"
#include "ui/widgets/SortedTable.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QRegularExpression>
#include <QSplitter>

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

bool isBaselineCell(const GridCell& cell)
{
    return cell.sampler == "random" || cell.model == "random";
}

/// Empty for a stream, whose learners share one chart.
QString modelOfCell(const GridCell& cell)
{
    if (cell.sampler.empty())
        return {};
    QString title = methodTitle(modelCatalog(), cell.model);
    if (cell.encoder != builtInEncoder)
        title += ", " + encoderTitle(cell.encoder);
    return cell.kernel == "linear" ? title : title + " (" + QString::fromStdString(cell.kernel) + ')';
}

QString curveOfCell(const GridCell& cell)
{
    const QString title = cell.sampler.empty() ? methodTitle(streamLearnerCatalog(), cell.model)
                                               : methodTitle(samplerCatalog(), cell.sampler);
    // The form and the table know it by its short name.
    const QString name = QString::fromStdString(cell.sampler.empty() ? cell.model : cell.sampler);
    return title.contains(QRegularExpression("\\b" + name + "\\b", QRegularExpression::CaseInsensitiveOption))
               ? title
               : title + " (" + name + ')';
}

QString stopName(const StopSummary& stop)
{
    return stop.rule == hppRow ? ResultsView::tr("HPP") : QString::fromStdString(stop.rule);
}

/// Rules that never fired share one flag at the end of the pool, as do rules that stop together.
std::vector<ChartData::Marker> stopMarkers(const CellSummary& cell, ClassId firstColour)
{
    std::vector<ChartData::Marker> markers;
    for (const StopSummary& stop : cell.stops) {
        if (stop.rule == hppRow)
            markers.insert(markers.begin(),
                           {stopName(stop), stop.labels.mean, true, QColor(0x5b, 0x64, 0x72)});
        if (stop.rule == hppRow || stop.rule == allRow)
            continue;
        const QColor colour = theme::classColour(firstColour++);
        const bool fired = stop.fired > 0;
        const auto twin = std::ranges::find_if(markers, [&](const ChartData::Marker& marker) {
            return marker.strong == fired && marker.x == stop.labels.mean;
        });
        if (twin != markers.end())
            twin->name += ", " + stopName(stop);
        else if (fired)
            markers.push_back({stopName(stop), stop.labels.mean, true, colour});
        else
            markers.push_back(
                {ResultsView::tr("never: %1").arg(stopName(stop)), stop.labels.mean, false, colour});
    }
    return markers;
}

/// Cuts the chart off a little after the last rule that fired.
void zoomToStops(ChartData& chart)
{
    double last = 0;
    for (const ChartData::Marker& marker : chart.markers)
        last = std::max(last, marker.strong ? marker.x * 1.2 : 0);
    if (last == 0)
        return;
    std::erase_if(chart.markers, [last](const ChartData::Marker& marker) { return marker.x > last; });
    for (ChartData::Line& line : chart.lines) {
        line.points.removeIf([last](const QPointF& point) { return point.x() > last; });
        line.band.resize(std::min(line.band.size(), std::size_t(line.points.size())));
    }
}

} // namespace

ResultsView::ResultsView(const LabSession& session)
    : m_session(session)
    , m_results(session.results())
    , m_data(new QComboBox)
    , m_model(new QComboBox)
    , m_marked(new QComboBox)
    , m_zoom(new QCheckBox(tr("&Zoom to stops")))
    , m_chart(new CurveChart)
    , m_table(new SortedTable(tr("Stops, with 95% confidence intervals")))
{
    auto* choices = new QHBoxLayout;
    const auto addChoice = [&](QComboBox* box, const char* name, const QString& text, int stretch) {
        auto* label = new QLabel(text);
        label->setBuddy(box);
        box->setObjectName(name);
        box->setAccessibleName(QString(text).remove('&'));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(4);
        choices->addWidget(label);
        choices->addWidget(box, stretch);
        choices->addSpacing(6);
        connect(box, &QComboBox::currentIndexChanged, this, &ResultsView::refresh);
        return label;
    };
    addChoice(m_data, "labShownData", tr("Data"), 3);
    m_modelLabel = addChoice(m_model, "labShownModel", tr("&Model"), 4);
    addChoice(m_marked, "labMarked", tr("Stops of"), 6);
    choices->addWidget(m_zoom);
    m_zoom->setObjectName("labZoom");
    m_chart->setObjectName("labChart");
    m_table->setObjectName("labTable");

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(10);
    splitter->addWidget(m_chart);
    splitter->addWidget(m_table);
    splitter->setSizes({5800, 4200});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addLayout(choices);
    layout->addWidget(splitter, 1);
    connect(m_zoom, &QCheckBox::toggled, this, &ResultsView::refresh);
    connect(&session, &LabSession::busyChanged, this, &ResultsView::refresh);
    connect(&session, &LabSession::resultsChanged, this, &ResultsView::refresh);
    refresh();
}

void ResultsView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void ResultsView::refresh()
{
    QStringList sets;
    for (const GridData& set : m_results.grid.data)
        sets << QString::fromStdString(set.title());
    offerRows(m_data, sets);

    std::vector<const CellSummary*> cells;
    QStringList models;
    for (const CellSummary& cell : m_results.summary.cells) {
        if (std::cmp_equal(cell.cell.data, m_data->currentIndex())) {
            cells.push_back(&cell);
            models << modelOfCell(cell.cell);
        }
    }
    offerRows(m_model, models);
    m_model->setVisible(!m_results.grid.isStream());
    m_modelLabel->setVisible(!m_results.grid.isStream());
    std::ranges::stable_sort(cells, {}, [](const CellSummary* cell) { return isBaselineCell(cell->cell); });
    showTable(cells);
    std::erase_if(
        cells, [this](const CellSummary* cell) { return modelOfCell(cell->cell) != m_model->currentText(); });
    showChart(cells);
}

void ResultsView::showChart(const std::vector<const CellSummary*>& cells)
{
    QStringList names;
    for (const CellSummary* cell : cells)
        names << curveOfCell(cell->cell);
    offerRows(m_marked, names);

    const bool rmse = std::ranges::any_of(cells, &CellSummary::isRmse);
    ChartData chart;
    chart.title = rmse ? tr("Test error (RMSE)") : tr("Test accuracy");
    if (m_results.grid.goal != ExperimentGrid().goal)
        chart.title = m_results.grid.goal == "find" ? tr("Share found") : tr("Accuracy of the whole set");
    if (m_data->count() > 1)
        chart.title = tr("%1 on %2").arg(chart.title, m_data->currentText());
    chart.xTitle = tr("Labels");
    chart.yScale = rmse ? ChartData::Scale::Linear : ChartData::Scale::Percent;
    chart.legend = true;
    chart.emptyText =
        m_session.running()
            ? tr("The curves appear as the first runs end.")
            : tr("Press Run to replay labeling on the data. Mean curves grow here, beside random "
                 "sampling, with a flag where each rule would stop.");
    const auto coloured = ClassId(
        std::ranges::count_if(cells, [](const CellSummary* cell) { return !isBaselineCell(cell->cell); }));
    ClassId colours = 0;
    for (const CellSummary* cell : cells) {
        ChartData::Line line;
        line.name = curveOfCell(cell->cell);
        // The first curve takes the palette's own blue, which suits dark windows too.
        if (isBaselineCell(cell->cell))
            line.colour = QColor(0x8a, 0x91, 0x9c);
        else if (const ClassId colour = colours++; colour > 0)
            line.colour = theme::classColour(colour);
        else
            line.colour = theme::colour(theme::Tone::Accent, palette());
        line.style = isBaselineCell(cell->cell) ? ChartData::Style::Dashed : ChartData::Style::Solid;
        for (const MeanPoint& point : cell->curve) {
            line.points.append({point.labels, point.score.mean});
            // From two repeats, the interval is so wide that it would flatten every curve.
            if (cell->runs > 2)
                line.band.push_back({std::max(point.score.low(), 0.0),
                                     rmse ? point.score.high() : std::min(point.score.high(), 1.0)});
        }
        if (line.name == m_marked->currentText() && cell->runs > 0) {
            chart.markers = stopMarkers(*cell, std::max<ClassId>(1, coloured));
            const QString shown =
                cell->runs > 2 ? tr("mean and 95% interval of %1 repeats") : tr("mean; repeats: %1");
            chart.subtitle = (m_results.grid.goal == ExperimentGrid().goal
                                  ? tr("%1. HPP is the highest performance point.")
                                  : tr("%1. HPP is where the target was truly met."))
                                 .arg(shown.arg(cell->runs));
        }
        chart.lines.push_back(std::move(line));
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
                {{QString::fromStdString(cell->cell.method()), {}},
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
         {tr("Stop"), tr("A rule, the highest performance point (HPP), or the end of the data.")},
         {tr("Fired"), tr("In so many repeats. In the others, the rule counts as stopping at the end.")},
         {tr("Labels"), tr("At the stop: the mean ± its 95% confidence interval, as in every column.")},
         {rmse                            ? tr("RMSE")
          : m_results.grid.goal == "find" ? tr("Recall %")
                                          : tr("Accuracy %"),
          tr("At the stop.")},
         {tr("ΔSize"), tr("Labels beyond HPP.")},
         {rmse ? tr("ΔRMSE") : tr("ΔAcc"),
          rmse ? tr("Error above HPP.") : tr("Points of accuracy below HPP.")},
         {tr("Saved %"), tr("The share of the items that needed no label.")},
         {tr("CPU ms"), tr("Processor time up to the stop.")}},
        rows);
}

} // namespace plateau
