#pragma once

#include "ui/lab/LabSession.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace plateau {

class CurveChart;
class SortedTable;

/// The mean curves of one data set and model, with one method's stops, over a table of every method's.
class ResultsView final : public QWidget
{
    Q_OBJECT

public:
    explicit ResultsView(const LabSession& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void showChart(const std::vector<const CellSummary*>& cells);
    void showTable(const std::vector<const CellSummary*>& cells);

    const LabSession& m_session;
    const LabSession::Results& m_results;
    QComboBox* m_data;
    QComboBox* m_model;
    QLabel* m_modelLabel = nullptr;
    QComboBox* m_marked;
    QCheckBox* m_zoom;
    CurveChart* m_chart;
    SortedTable* m_table;
};

} // namespace plateau
