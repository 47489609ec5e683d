#pragma once

#include "core/loop/Settings.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;

namespace plateau {

/// Asks "What do you want to get?", and for what the chosen goal needs to know.
class GoalChooser final : public QWidget
{
    Q_OBJECT

public:
    explicit GoalChooser(QWidget* parent = nullptr);

    /// Offers only the goals that fit. The one that is chosen stays if it does.
    void setTask(Task task);
    /// The class to find stays chosen if it is still among them.
    void setClasses(const QStringList& names);
    /// Chooses that goal, unless the user has chosen one, or it does not fit.
    void suggest(const QString& goal);
    void load(const Settings& settings);
    void store(Settings& settings) const;

signals:
    void goalChosen();

private:
    void showGoal();

    QComboBox* m_goal;
    QComboBox* m_class;
    QDoubleSpinBox* m_target;
    QLineEdit* m_description;
    QLabel* m_about;
    bool m_goalChosen = false;
    bool m_classChosen = false;
};

} // namespace plateau
