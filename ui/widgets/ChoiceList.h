#pragma once

#include "core/loop/Catalog.h"

#include <QWidget>

#include <string>

class QCheckBox;
class QGridLayout;

namespace plateau {

/// A check box for each method, under a heading unless that is empty. A box is named "<name>-<method>".
class ChoiceList final : public QWidget
{
    Q_OBJECT

public:
    ChoiceList(const QString& name, const QString& title, const std::vector<Method>& methods, int columns);

    /// Names, in the catalog's order.
    [[nodiscard]] std::vector<std::string> chosen() const;
    void choose(const std::vector<std::string>& names);

    /// Shows only the methods that suit `task`; the others no longer count as chosen.
    void offerFor(Task task);
    /// Once choose() has ticked this method, the user cannot untick it.
    void insist(std::string_view name, const QString& reason);

signals:
    /// By the user.
    void edited();

private:
    struct Choice
    {
        Method method;
        QCheckBox* box = nullptr;
        bool fixed = false;
    };

    std::vector<Choice> m_choices;
    QGridLayout* m_grid;
    int m_columns;
    Task m_task{};
};

} // namespace plateau
