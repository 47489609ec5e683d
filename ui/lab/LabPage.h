#pragma once

#include "ui/lab/LabSession.h"
#include "ui/widgets/PathField.h"

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;

namespace plateau {

class GridForm;
class Notice;
class ProgressBar;

/// Compares methods on fully labeled data: a grid on the left, its results on the right. It needs no
/// project, and goes on running while another page is shown.
class LabPage final : public QWidget
{
    Q_OBJECT

public:
    LabPage();

    [[nodiscard]] LabSession& session() { return *m_session; }
    [[nodiscard]] GridForm& form() { return *m_form; }

    /// Failures are shown on the page.
    void openGrid(const QString& path);
    void saveGrid(const QString& path);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QWidget* makeCard();
    [[nodiscard]] QLayout* makeFileButtons();
    void ask(const QString& title, PathField::Purpose purpose, const QStringList& filters,
             std::function<void(const QString&)> use);
    void attempt(const std::function<void()>& step);
    void runOrCancel();
    void refresh();

    LabSession* m_session;
    GridForm* m_form;
    Notice* m_notice;
    QPushButton* m_run;
    ProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_open = nullptr;
    QPushButton* m_export = nullptr;
    QAction* m_saveResults = nullptr;
    bool m_cancelling = false;
    QString m_stage; ///< What is being done before the runs begin.
    double m_stageDone = 0;
};

} // namespace plateau
