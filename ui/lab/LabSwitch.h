#pragma once

#include <QPointer>
#include <QWidget>

class QAction;
class QStackedWidget;
class QToolButton;

namespace plateau {

class LabPage;

/// "Label | Lab", for the corner of the menu bar. It makes the Lab page when that is first wanted, and
/// goes back to whichever page was shown before.
class LabSwitch final : public QWidget
{
    Q_OBJECT

public:
    explicit LabSwitch(QStackedWidget& pages);

    /// Checked while the Lab is shown.
    [[nodiscard]] QAction* action() const { return m_action; }
    void showLab(bool shown);

private:
    void followPages();

    QStackedWidget& m_pages;
    QAction* m_action;
    QToolButton* m_label;
    QToolButton* m_lab;
    LabPage* m_page = nullptr;
    QPointer<QWidget> m_before;
};

} // namespace plateau
