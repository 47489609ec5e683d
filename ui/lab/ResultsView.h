#pragma once

#include "ui/lab/LabSession.h"

#include <QSet>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;

namespace plateau {

class CurveChart;
class SortedTable;

/// Any of one data set's mean curves, with one method's stops, over which is best and a table of all stops.
class ResultsView final : public QWidget
{
    Q_OBJECT

public:
    explicit ResultsView(const LabSession& session);

private:
    void refresh();
    void offerCurves(const std::vector<const CellSummary*>& cells);
    void showComparison(const std::vector<const CellSummary*>& cells);
    [[nodiscard]] QString titleOf(const CellSummary* cell) const;
    void showChart(const std::vector<const CellSummary*>& cells);
    void showTable(const std::vector<const CellSummary*>& cells);

    const LabSession& m_session;
    const LabSession::Results& m_results;
    QComboBox* m_data;
    QPushButton* m_curves;
    QStringList m_titles;   ///< Of the curves on offer.
    QSet<QString> m_hidden; ///< Those that the user has unticked.
    QComboBox* m_marked;
    QCheckBox* m_zoom;
    CurveChart* m_chart;
    SortedTable* m_table;
    QLabel* m_verdict;
    QDoubleSpinBox* m_level;
    SortedTable* m_standings;
};

} // namespace plateau
