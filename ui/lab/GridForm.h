#pragma once

#include "core/experiment/ExperimentGrid.h"

#include <QWidget>

class QComboBox;
class QListWidget;
class QSpinBox;

namespace plateau {

class ChoiceList;

/// Edits a grid. What it has no control for, such as the seed, stays as it was given.
class GridForm final : public QWidget
{
    Q_OBJECT

public:
    GridForm();

    /// Exactly what setGrid() was given, until the user edits it; from then on it has the random baseline.
    [[nodiscard]] const ExperimentGrid& grid() const { return m_grid; }
    void setGrid(ExperimentGrid grid);
    /// Files or folders. One that is listed already is left out.
    void addData(const QStringList& paths);

signals:
    void changed();

private:
    [[nodiscard]] QLayout* makeData();
    void askForData(bool folder);
    void editData();
    void removeData();
    void takeKind();
    void takeChoices();

    ExperimentGrid m_grid;
    QListWidget* m_data;
    QComboBox* m_kind;
    QSpinBox* m_repeats;
    ChoiceList* m_goals;
    ChoiceList* m_models;
    ChoiceList* m_kernels;
    ChoiceList* m_encoders;
    ChoiceList* m_samplers;
    ChoiceList* m_rules;
    ChoiceList* m_learners;
};

/// `grid`, with `random` among its samplers or stream learners.
[[nodiscard]] ExperimentGrid withBaseline(ExperimentGrid grid);

} // namespace plateau
