#pragma once

#include "ui/widgets/Controls.h"
#include "ui/widgets/Notice.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include <functional>

namespace plateau {

/// What dialogs share: a column of content, and below it a notice and the buttons.
class Dialog : public QDialog
{
    Q_OBJECT

public:
    Dialog(const QString& title, int minimumWidth, QWidget* parent);

    /// Adds an empty form to the body.
    QFormLayout* addForm();
    /// Adds a tick box or a radio button to the body, over a line that explains it.
    void addChoice(QAbstractButton* choice, const QString& help);
    /// Ends the body with the notice and these buttons. Call it last, as Tab follows that order.
    QDialogButtonBox* addButtonBox(QDialogButtonBox::StandardButtons buttons);
    /// The same with Cancel, and a button that accepts, as Ctrl+Enter does too. @return that button.
    QPushButton* addButtons(const QString& action = {});
    /// `check` gives what is still wrong, if anything. accept() then says so, and the dialog stays open.
    void setCheck(std::function<QString()> check) { m_check = std::move(check); }

    void accept() override;

    QVBoxLayout* const body;
    Notice* const notice;

private:
    std::function<QString()> m_check;
};

} // namespace plateau
