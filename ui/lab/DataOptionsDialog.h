#pragma once

#include "core/experiment/ExperimentGrid.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QListWidget;

namespace plateau {

struct Source;

/// Shows how one data set of a grid is read, and changes its name, its label column, the columns that are
/// learned from and its η. The file is read in the background.
class DataOptionsDialog final : public Dialog
{
    Q_OBJECT

public:
    DataOptionsDialog(GridData data, QWidget* parent);

    /// What the user did not touch stays as it was given.
    [[nodiscard]] GridData chosen() const;

private:
    void showColumns(const Source& source);
    void hideLabelColumn();

    GridData m_data;
    QLabel* m_summary;
    QLineEdit* m_name;
    QComboBox* m_label;
    QListWidget* m_columns;
    QDoubleSpinBox* m_eta;
};

} // namespace plateau
