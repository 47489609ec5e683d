#include "ui/report/ResultsPage.h"

#include "core/wording/AgreementText.h"
#include "core/wording/GuessText.h"
#include "core/wording/MethodsText.h"
#include "core/wording/Readout.h"
#include "ui/charts/ChartPainter.h"
#include "ui/charts/CurveChart.h"
#include "ui/report/FlowPanel.h"
#include "ui/report/ProjectReport.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/TextTable.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMimeData>
#include <QScrollArea>

namespace plateau {
namespace {

QComboBox* resultsChooser(const char* name, const QString& accessibleName)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(14);
    return box;
}

/// A spreadsheet would run a pasted cell that starts as a formula does.
QString pastedName(const QString& name)
{
    return !name.isEmpty() && QString("=+-@").contains(name.front()) ? '\'' + name : name;
}

} // namespace

ResultsPage::ResultsPage(Workspace& workspace, QWidget* parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_headline(headingLabel({}, 1.4))
    , m_claim(plainLabel())
    , m_agreement(plainLabel())
    , m_guesses(plainLabel())
    , m_counts(theme::quietLabel())
    , m_flow(new FlowPanel(workspace))
    , m_found(new CurveChart)
    , m_confused(new TextTable(confusedTitle()))
    , m_column(resultsChooser("resultsColumn", tr("Column to split by")))
    , m_comparing(new QWidget)
    , m_first(resultsChooser("firstGroup", tr("First group")))
    , m_second(resultsChooser("secondGroup", tr("Second group")))
    , m_table(new TextTable(tr("Results")))
    , m_note(theme::quietLabel())
    , m_chart(new CurveChart)
    , m_methods(plainLabel())
    , m_included(new PageButton(tr("Export the included records…")))
    , m_save(new PageButton(tr("Export results…")))
{
    setObjectName("resultsPage");
    setFocusProxy(m_column);
    m_table->setObjectName("resultsTable");
    m_methods->setObjectName("methodsText");
    m_counts->setObjectName("goalCounts");
    m_agreement->setObjectName("agreement");
    m_guesses->setObjectName("guessScore");
    m_included->setObjectName("exportIncluded");
    m_found->setObjectName("foundChart");
    m_found->setFixedHeight(18 * fontMetrics().lineSpacing());
    for (QLabel* text : {m_claim, m_agreement, m_guesses, m_methods}) {
        text->setWordWrap(true);
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    auto* copyTable = new PageButton(tr("Copy table"));
    auto* copyMethods = new PageButton(tr("Copy methods"));
    auto* back = new KeyButton(tr("Back to labeling"), tr("Esc"));
    copyTable->setObjectName("copyTable");
    m_save->setObjectName("exportResults");
    theme::makePrimary(m_save);

    withLayout(
        m_comparing,
        hbox({labelFor(m_first, tr("&Compare")), m_first, labelFor(m_second, tr("&with")), m_second}, 8));
    m_confused->setObjectName("confusedPairs");
    QWidget* confused = withLayout(
        new QWidget, vbox({headingLabel(confusedTitle()), m_confused, theme::quietLabel(confusedNote())}, 8),
        {0, 4, 0, 12});
    QWidget* sheet =
        withLayout(new QWidget,
                   vbox({m_headline, m_claim, m_agreement, m_guesses, m_counts, m_flow, m_found, confused,
                         hbox({labelFor(m_column, tr("&Split by")), m_column, m_comparing, Stretch{1}}, 8),
                         m_table, m_note, m_chart, headingLabel(tr("Methods")), m_methods, Stretch{1}},
                        8),
                   {0, 0, 8, 0});
    withLayout(
        this,
        vbox({{scrolling(sheet), 1}, hbox({back, Stretch{1}, copyTable, copyMethods, m_included, m_save}, 8)},
             8),
        {16, 12, 16, 4});

    connect(m_column, &QComboBox::currentIndexChanged, this, &ResultsPage::refresh);
    for (const QComboBox* group : {m_first, m_second})
        connect(group, &QComboBox::activated, this, &ResultsPage::showResults);
    connect(copyTable, &QPushButton::clicked, this, &ResultsPage::copyTable);
    connect(copyMethods, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(m_methods->text()); });
    connect(m_save, &QPushButton::clicked, this, &ResultsPage::exportRequested);
    connect(m_included, &QPushButton::clicked, this, &ResultsPage::includedRequested);
    connect(&m_wording, &Job::failed, this, &ResultsPage::showMethods);
    connect(back, &QPushButton::clicked, this, &ResultsPage::left);
    connect(&m_splitting, &Job::failed, m_note, &QLabel::setText);
    connect(&workspace, &Workspace::projectChanged, this, &ResultsPage::listColumns);
    connect(&workspace, &Workspace::statusChanged, this, &ResultsPage::refresh);
}

void ResultsPage::listColumns()
{
    m_splitting.abandonAndWait();
    m_wording.abandonAndWait();
    m_pairing.abandonAndWait();
    showConfused({});
    m_methodsText.clear();
    const QSignalBlocker quiet(m_column);
    m_column->clear();
    m_column->addItem(tr("No column"));
    for (std::size_t at = 0; m_workspace.isOpen() && at < m_workspace.project().columns().size(); ++at) {
        const Column& column = m_workspace.project().columns()[at];
        if (!tellsAnswer(column.role) && column.role != Role::Image && column.role != Role::Vector)
            m_column->addItem(shortText(column.name, 60), qulonglong(at));
    }
}

void ResultsPage::refresh()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Readout readout = m_workspace.readout();
    m_headline->setText(readout.advice.headline);
    m_claim->setText(readout.advice.sentence);
    QStringList counts;
    for (const auto& [name, value] : readout.goalRows)
        counts << tr("%1: %2").arg(name, value);
    m_counts->setText(counts.join('\n'));
    m_counts->setVisible(!counts.isEmpty());
    m_flow->refresh();
    const Status& status = m_workspace.status();
    m_agreement->setText(status.agreement ? agreementText(*status.agreement) : QString());
    m_agreement->setVisible(status.agreement.has_value());
    m_guesses->setText(guessReport(status));
    m_guesses->setVisible(status.guesses.has_value());
    m_included->setVisible(status.search.has_value());
    m_found->setVisible(status.search.has_value());
    m_found->setData(status.search ? readout.scoreChart : ChartData());

    // The methods of a search name its sources, for which every record is read.
    m_wording.abandon();
    if (status.search)
        m_wording.run([snapshot = m_workspace.project().snapshot(),
                       status](const Progress&) { return methodsText(snapshot, status); },
                      [this](const QString& text) { showMethods(text); });
    else
        m_methodsText = methodsText(m_workspace.project().state(), status);

    m_pairing.run([snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner()](
                      const Progress& progress) { return confusedPairs(snapshot, *learner, progress); },
                  [this](std::vector<ConfusedPair> pairs) { showConfused(std::move(pairs)); });

    m_splitting.abandon();
    m_results = resultsOf(m_workspace.status());
    showResults();
    if (m_column->currentIndex() <= 0)
        return;
    m_note->setText(tr("Working out the groups…"));
    m_splitting.run(
        [results = m_results, snapshot = m_workspace.project().snapshot(), learner = m_workspace.learner(),
         column = std::size_t(m_column->currentData().toULongLong())](const Progress& progress) mutable {
            splitResults(results, snapshot, *learner, column, progress);
            return std::move(results);
        },
        [this](Results results) { takeGroups(std::move(results)); });
}

void ResultsPage::takeGroups(Results results)
{
    results.confused = std::move(m_results.confused);
    m_results = std::move(results);
    for (QComboBox* box : {m_first, m_second}) {
        const QString chosen = box->currentText();
        box->clear();
        for (const Group& group : m_results.groups)
            box->addItem(groupTitle(group));
        box->setCurrentIndex(box == m_first ? 0 : 1);
        box->setCurrentText(chosen);
    }
    showResults();
}

void ResultsPage::showResults()
{
    const bool hasChoice = m_results.groups.size() >= 2;
    m_comparing->setVisible(hasChoice);
    m_results.compared.reset();
    if (hasChoice && m_first->currentIndex() != m_second->currentIndex())
        m_results.compared = {std::size_t(m_first->currentIndex()), std::size_t(m_second->currentIndex())};

    const QList<QStringList> rows = resultsTable(m_results);
    QStringList names;
    for (const QStringList& row : rows.mid(1))
        names << shortText(row.front().toStdString(), 40);
    m_table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance('0') * 21);
    m_table->setContent(
        {names, rows.front().mid(1), [rows](int row, int column) { return rows[row + 1][column + 1]; }});
    m_table->setMinimumHeight(m_table->sizeHint().height());
    m_note->setText(resultsNote(m_results));
    const ChartData chart = resultsChart(m_results);
    m_chart->setFixedHeight(std::min(heightForBars(chart), 4000));
    m_chart->setData(chart);
    const bool isFlow = m_results.isFlow() && m_column->currentIndex() <= 0;
    for (QWidget* proportions : std::initializer_list<QWidget*>{m_table, m_note, m_chart})
        proportions->setVisible(!isFlow);
    m_save->setText(m_results.isFlow() ? tr("Export the diagram…") : tr("Export results…"));
    showMethods(m_methodsText);
}

void ResultsPage::showMethods(const QString& text)
{
    m_methodsText = text;
    m_methods->setText(text + groupsMethods(m_results));
}

void ResultsPage::showConfused(std::vector<ConfusedPair> pairs)
{
    m_confused->setRows(confusedTable(pairs));
    m_confused->setMinimumHeight(m_confused->sizeHint().height());
    m_confused->parentWidget()->setVisible(!pairs.empty());
    m_results.confused = std::move(pairs);
}

void ResultsPage::copyTable() const
{
    QString text;
    QList<QStringList> rows = m_results.isFlow() ? m_flow->searches() : resultsTable(m_results);
    if (rows.isEmpty())
        return;
    for (QString& title : rows.front())
        title = pastedName(title);
    for (QStringList& row : rows) {
        for (qsizetype at = 0; at < (m_results.isFlow() ? 2 : 1); ++at)
            row[at] = pastedName(row[at]);
        text += row.join('\t') + '\n';
    }
    auto* pasted = new QMimeData;
    pasted->setText(text);
    pasted->setHtml(tableHtml(rows));
    QApplication::clipboard()->setMimeData(pasted);
}

void ResultsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ResultsPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit left();
    else
        QWidget::keyPressEvent(event);
}

} // namespace plateau
