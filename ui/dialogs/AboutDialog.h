#pragma once

#include <QDialog>

namespace plateau {

/// The version, the licence, the papers behind the methods, and the samples' credits.
class AboutDialog : public QDialog
{
    Q_OBJECT

public:
    explicit AboutDialog(QWidget* parent = nullptr);
};

} // namespace plateau
