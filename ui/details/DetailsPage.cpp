#include "ui/details/DetailsPage.h"

#include "core/wording/ConfusedPairs.h"
#include "core/wording/Readout.h"
#include "ui/charts/ChartExport.h"
#include "ui/charts/CurveChart.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/TextTable.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QKeyEvent>

#include <array>

namespace plateau {
namespace {

double itemsOf(const Confusion& confusion, std::size_t truth)
{
    double sum = 0;
    for (std::size_t predicted = 0; predicted < confusion.classCount(); ++predicted)
        sum += confusion.count(truth, predicted);
    return sum;
}

QStringList classHeaders(const Status& status)
{
    QStringList names;
    for (const std::string& name : status.classNames)
        names << shortText(name, 24);
    return names;
}

/// Counts stand in for shares that too few items would back.
QList<QStringList> classCountRows(const Status& status)
{
    QList<QStringList> rows{{{},
                             DetailsPage::tr("Labeled"),
                             status.testFile ? DetailsPage::tr("Test items") : DetailsPage::tr("Check items"),
                             DetailsPage::tr("Of those, right")}};
    for (std::size_t at = 0; at < status.classNames.size(); ++at)
        rows.append(
            {shortText(status.classNames[at], 40), countText(status.counts.perClass[at]),
             countText(checksOfClass(status, at)),
             countText(at < status.byClass.size() ? std::size_t(status.byClass[at].count(1, 1)) : 0)});
    return rows;
}

TextTable::Content classContent(const Status& status)
{
    const auto text = [known = std::make_shared<const Status>(status)](int row, int column) {
        const auto index = std::size_t(row);
        const std::array cells{precisionText(*known, index), recallText(*known, index), f1Text(*known, index),
                               countText(checksOfClass(*known, index)),
                               countText(known->counts.perClass[index])};
        return cells.at(std::size_t(column));
    };
    return {classHeaders(status),
            {DetailsPage::tr("Precision"), DetailsPage::tr("Recall"), DetailsPage::tr("F1"),
             status.testFile ? DetailsPage::tr("Test items") : DetailsPage::tr("Check items"),
             DetailsPage::tr("Labeled")},
            text};
}

TextTable::Content confusionContent(const Status& status)
{
    const auto confusion = std::make_shared<const Confusion>(status.confusion);
    const auto text = [confusion](int row, int column) {
        return countText(std::size_t(confusion->count(row, column)));
    };
    const auto tint = [confusion](int row, int column) {
        QColor colour = theme::colour(row == column ? theme::Tone::Good : theme::Tone::Danger);
        const double count = confusion->count(row, column);
        colour.setAlphaF(count > 0 ? float(0.1 + 0.3 * count / itemsOf(*confusion, row)) : 0);
        return colour;
    };
    return {classHeaders(status), classHeaders(status), text, tint};
}

TextTable::Content errorContent(const ScoreReadout& score)
{
    const std::vector<MeasurePoint> points(score.curve.rbegin(), score.curve.rend());
    QStringList titles;
    for (const MeasurePoint& point : points)
        titles << DetailsPage::tr("%1 labeled").arg(countText(point.labeled));
    return {titles,
            {QString::fromUtf8(score.measure.name), DetailsPage::tr("Low"), DetailsPage::tr("High")},
            [points](int row, int column) {
                const Interval& error = points[std::size_t(row)].value;
                return chartNumber(QList{error.value, error.low, error.high}.at(column));
            }};
}

TextTable::Content ruleContent(const Status& status)
{
    QStringList titles;
    QList<QStringList> cells;
    for (const RuleCurve& rule : status.rules) {
        titles << ruleTitle(rule.name);
        const bool known = !rule.points.empty();
        cells.append({known ? chartNumber(rule.points.back().value) : "–",
                      known ? chartNumber(rule.points.back().threshold) : "–",
                      rule.stopAt ? DetailsPage::tr("at %1").arg(countText(*rule.stopAt))
                                  : DetailsPage::tr("not yet")});
    }
    return {titles,
            {DetailsPage::tr("Value"), DetailsPage::tr("Threshold"), DetailsPage::tr("Stop")},
            [cells](int row, int column) { return cells[row][column]; }};
}

QString summaryText(const Status& status)
{
    if (status.checked.empty())
        return DetailsPage::tr("Filled in once there is a model, and items to score it on.");
    if (!readoutOf(status).score.hasEvidence())
        return DetailsPage::tr(
            "Too few items have been checked for figures. A dash stands where there are too few.");
    if (traitsOf(status.task).hasSets)
        return DetailsPage::tr("Micro-F1 is %1. A dash stands where items are too few.")
            .arg(readoutOf(status).score.text());
    const QString text =
        status.testFile ? DetailsPage::tr("Accuracy %1 and macro-F1 %2 on the test file.")
        : !hasClassShares(status)
            ? DetailsPage::tr("Accuracy %1 and macro-F1 %2 on the check items.")
            : DetailsPage::tr(
                  "Accuracy %1 and macro-F1 %2 on the check items. A dash stands where items are too few.");
    return text.arg(shareText(status.confusion.accuracy()), shareText(status.confusion.macroF1()));
}

QString blendText(const Status& status)
{
    const std::vector<float>& weights = status.memberWeights;
    if (weights.empty())
        return {};
    return DetailsPage::tr("The model is a blend, weighted by how well each part predicts your labels: "
                           "linear %1, kernel %2, trees %3.")
        .arg(percentText(weights[0]), percentText(weights[1]), percentText(weights[2]));
}

void addSection(QBoxLayout* column, QLabel* note, TextTable* table)
{
    auto* heading = new QLabel(table->accessibleName());
    theme::makeHeading(heading);
    column->setSpacing(6);
    column->addSpacing(6);
    column->addWidget(heading);
    column->addWidget(note);
    column->addWidget(table, 1);
}

/// The table's parent, by which the section is hidden.
QWidget* sectionOf(QLabel* note, TextTable* table)
{
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins({});
    addSection(column, note, table);
    column->parentWidget()->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    return column->parentWidget();
}

} // namespace

DetailsPage::DetailsPage(Workspace& workspace, QWidget* parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_summary(theme::quietLabel())
    , m_byClass(new QWidget)
    , m_errors(new TextTable(tr("Error")))
    , m_byError(new QWidget)
    , m_description(theme::quietLabel())
    , m_classes(new TextTable(tr("Classes")))
    , m_confusion(new TextTable(tr("Confusion matrix")))
    , m_pairs(new TextTable(confusedTitle()))
    , m_rules(new TextTable(tr("Stopping rules")))
    , m_chart(new CurveChart)
    , m_blend(theme::quietLabel())
    , m_scatter(new CurveChart)

{
    setObjectName("detailsPage");
    m_confusion->setObjectName("confusionTable");
    m_rules->setObjectName("rulesTable");
    m_rules->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_chart->setObjectName("ruleChart");
    setFocusProxy(m_rules);

    auto* errors = new QVBoxLayout(m_byError);
    errors->setContentsMargins({});
    addSection(errors,
               theme::quietLabel(tr("The root mean squared error on items that the model did not learn from, "
                                    "in the labels’ units, with its 95% interval. Latest first.")),
               m_errors);
    errors->addWidget(m_scatter, 2);
    m_scatter->setObjectName("scatterChart");
    m_blend->setObjectName("blendWeights");
    auto* scores = new QVBoxLayout(m_byClass);
    scores->setContentsMargins({});

    scores->addWidget(sectionOf(m_summary, m_classes));
    scores->addWidget(sectionOf(
        theme::quietLabel(tr("Rows are the labels; columns are the model’s predictions.")), m_confusion));
    scores->addWidget(
        sectionOf(theme::quietLabel(tr("Among the items above. Results counts all the labels.")), m_pairs));
    scores->addWidget(m_blend);
    scores->addStretch();
    auto* rules = new QVBoxLayout;
    rules->setSpacing(6);
    rules->addWidget(sectionOf(
        theme::quietLabel(tr("Select one to see its curve. Add others in Edit > Project Settings.")),
        m_rules));
    rules->addWidget(m_description);
    rules->addWidget(m_chart, 3);

    auto* back = new KeyButton(tr("Back to labeling"), tr("Esc"));
    auto* exportChart = new PageButton(tr("Export chart…"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 6, 16, 4);
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(8);
    grid->addWidget(m_byClass, 0, 0);
    grid->addWidget(m_byError, 0, 0);
    m_byError->hide();
    grid->addLayout(rules, 0, 1);
    grid->addWidget(back, 1, 0, Qt::AlignLeft);
    grid->addWidget(exportChart, 1, 1, Qt::AlignRight);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(back, &QPushButton::clicked, this, &DetailsPage::left);
    connect(exportChart, &QPushButton::clicked, this, [this] { askToExportChart(this, ruleData()); });
    connect(m_rules->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &DetailsPage::showRule);
    connect(&workspace, &Workspace::statusChanged, this, &DetailsPage::refresh);
}

ChartData DetailsPage::ruleData() const
{
    return m_chart->chartData();
}

void DetailsPage::refresh()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Status& status = m_workspace.status();
    m_readout = readoutOf(status, m_workspace.project().settings());
    const bool hasClasses = traitsOf(status.task).hasClasses;
    m_byClass->setVisible(hasClasses);
    m_byError->setVisible(!hasClasses);
    if (!hasClasses)
        m_errors->setContent(errorContent(m_readout.score));
    m_scatter->setData(hasClasses ? ChartData() : predictedAgainstGiven(status));
    m_blend->setText(blendText(status));
    m_summary->setText(summaryText(status));
    if (hasClassShares(status))
        m_classes->setContent(classContent(status));
    else
        m_classes->setRows(classCountRows(status));
    const bool hasGoal = !m_readout.goalTitle.isEmpty();
    m_rules->parentWidget()->setVisible(!hasGoal);
    setFocusProxy(hasGoal ? static_cast<QWidget*>(m_chart) : m_rules);
    // A goal asks no check items, but it may have a test file.
    const bool hasScores = !hasGoal || !status.checked.empty();
    m_classes->parentWidget()->setVisible(hasScores);
    const bool fitsMatrix = status.confusion.classCount() <= mostClassesInMatrix;
    m_confusion->parentWidget()->setVisible(hasScores && fitsMatrix && status.confusion.classCount() > 0);
    if (fitsMatrix && status.confusion.classCount() > 0)
        m_confusion->setContent(confusionContent(status));
    const std::vector<ConfusedPair> pairs = confusedPairs(status.confusion, status.classNames);
    m_pairs->parentWidget()->setVisible(hasScores && !fitsMatrix && !pairs.empty());
    m_pairs->setRows(confusedTable(pairs));
    m_rules->setContent(ruleContent(status));
    if (!m_rules->selectionModel()->hasSelection())
        m_rules->selectRow(0);
    showRule();
}

void DetailsPage::showRule()
{
    if (m_readout.rules.empty()) {
        m_chart->setData(m_readout.decidingChart.value_or(ChartData()));
        m_description->setText(m_chart->chartData().explanation);
        return;
    }
    const int row = std::clamp(m_rules->currentIndex().row(), 0, int(m_readout.rules.size()) - 1);
    m_description->setText(m_readout.rules[std::size_t(row)].description);
    m_chart->setData(m_readout.rules[std::size_t(row)].chart);
}

void DetailsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void DetailsPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit left();
    else
        QWidget::keyPressEvent(event);
}

} // namespace plateau
