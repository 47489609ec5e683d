#pragma once

#include "core/wording/Readout.h"

#include <QWidget>

class QLabel;

namespace plateau {

class CurveChart;
class TextTable;
class Workspace;

/// The figures behind the advice: scores by class, the confusion matrix, and every watched rule, or a goal's
/// bound. It does no work while it is hidden.
class DetailsPage final : public QWidget
{
    Q_OBJECT

public:
    explicit DetailsPage(Workspace& workspace, QWidget* parent = nullptr);

    /// The chart of the selected rule.
    [[nodiscard]] ChartData ruleData() const;

signals:
    /// The user wants the item back.
    void left();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void showRule();

    Workspace& m_workspace;
    Readout m_readout;
    QLabel* m_summary;
    QWidget* m_byClass;
    TextTable* m_errors;
    QWidget* m_byError;
    QLabel* m_description;
    TextTable* m_classes;
    TextTable* m_confusion;
    TextTable* m_pairs;
    TextTable* m_rules;
    CurveChart* m_chart;
    QLabel* m_blend;
    CurveChart* m_scatter;
};

} // namespace plateau
