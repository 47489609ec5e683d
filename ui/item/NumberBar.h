#pragma once

#include "core/base/Ids.h"

#include <QWidget>

#include "core/labels/Label.h"
#include <optional>

class QLabel;
class QLineEdit;

namespace plateau {

class Workspace;

/// Takes the place of the class buttons where labels are numbers. Enter gives the number; a number far
/// outside the range so far needs a second Enter. Until something is typed, the page's keys keep working.
class NumberBar final : public QWidget
{
    Q_OBJECT

public:
    explicit NumberBar(const Workspace& workspace, QWidget* parent = nullptr);

    /// Empties the field if the item has changed. @param answer of a replay, to show in it.
    void showItem(ItemId item, std::optional<double> answer);
    /// Takes the keyboard, and `text` as if it had been typed.
    void type(const QString& text);

signals:
    void entered(const plateau::Label& number);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void submit();
    void say(const QString& doubt);

    const Workspace& m_workspace;
    QLineEdit* m_field;
    QLabel* m_hint;
    ItemId m_item = -1;
    bool m_typed = false; ///< For this item. One Backspace too many must not undo a label.
    std::optional<double> m_queried;
};

} // namespace plateau
