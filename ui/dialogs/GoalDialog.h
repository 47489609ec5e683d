#pragma once

#include "core/loop/Settings.h"

#include <QDialog>

namespace plateau {

class GoalChooser;
class Project;

/// Changes the goal of a project.
class GoalDialog final : public QDialog
{
    Q_OBJECT

public:
    /// @param offered the goal to show at first; empty for the project's.
    GoalDialog(const Project& project, std::string_view offered, QWidget* parent);

    [[nodiscard]] Settings applied(Settings settings) const;

private:
    GoalChooser* m_chooser;
};

} // namespace plateau
