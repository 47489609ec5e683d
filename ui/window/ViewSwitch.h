#pragma once

#include <QWidget>

class QAction;

namespace plateau {

enum class View { Label, Review, Lab };

/// "Label | Review | Lab", for the corner of the menu bar. Its actions() are for the View menu.
class ViewSwitch final : public QWidget
{
    Q_OBJECT

public:
    ViewSwitch();

    /// Does not emit chosen().
    void setCurrent(View view);
    void setAvailable(View view, bool available);

signals:
    void chosen(plateau::View view);
};

} // namespace plateau
