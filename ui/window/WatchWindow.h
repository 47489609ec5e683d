#pragma once

#include <QMainWindow>

class QHBoxLayout;

namespace plateau {

/// Shows projects that others are labeling, side by side. It changes nothing.
class WatchWindow final : public QMainWindow
{
    Q_OBJECT

public:
    explicit WatchWindow(const QStringList& projects, QWidget* parent = nullptr);

    void add(const QStringList& projects);

private:
    void askToAdd();

    QHBoxLayout* m_row;
};

} // namespace plateau
