#pragma once

#include <QDialog>

namespace plateau {

/// The manual, from the guide on. It is not modal, and deletes itself when it is closed.
class GuideDialog final : public QDialog
{
    Q_OBJECT

public:
    explicit GuideDialog(QWidget* parent);
};

} // namespace plateau
