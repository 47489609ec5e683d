#pragma once

#include "core/wording/ResultsText.h"
#include "ui/session/Job.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace plateau {

class CurveChart;
class FlowPanel;
class TextTable;
class Workspace;

/// What the user came for, ready to hand in: the goal's claim and counts, the proportions as a table and a
/// chart, and the methods paragraph. It does no work while it is hidden.
class ResultsPage final : public QWidget
{
    Q_OBJECT

public:
    explicit ResultsPage(Workspace& workspace, QWidget* parent = nullptr);

    /// As they are shown.
    [[nodiscard]] const Results& results() const { return m_results; }

signals:
    void exportRequested();
    void includedRequested();
    /// The user wants the item back.
    void left();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listColumns();
    void refresh();
    void takeGroups(Results results);
    void showResults();
    void showMethods(const QString& text);
    void showConfused(std::vector<ConfusedPair> pairs);
    void copyTable() const;

    Workspace& m_workspace;
    Results m_results;
    Job m_splitting;
    Job m_wording;
    Job m_pairing;
    QString m_methodsText; ///< Without what it says of the groups.
    QLabel* m_headline;
    QLabel* m_claim;
    QLabel* m_agreement;
    QLabel* m_guesses;
    QLabel* m_counts;
    FlowPanel* m_flow;
    CurveChart* m_found;
    TextTable* m_confused;
    QComboBox* m_column;
    QWidget* m_comparing;
    QComboBox* m_first;
    QComboBox* m_second;
    TextTable* m_table;
    QLabel* m_note;
    CurveChart* m_chart;
    QLabel* m_methods;
    QPushButton* m_included;
    QPushButton* m_save;
};

} // namespace plateau
