#pragma once

#include "core/experiment/ExperimentGrid.h"

#include <functional>

class QWidget;

namespace plateau {

/// Shows how one data set of a grid is read, and changes its name, its label column, the columns that are
/// learned from and its η. The file is read in the background. What the user does not touch stays as given.
void askForDataOptions(QWidget* parent, const GridData& data,
                       const std::function<void(const GridData&)>& use);

} // namespace plateau
