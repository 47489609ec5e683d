#pragma once

#include "ui/report/FlowPicture.h"
#include "ui/session/Job.h"

#include <QWidget>

#include <optional>

class QLabel;

namespace plateau {

class TextTable;
class Workspace;

/// The flow diagram of a search, and the counts of each export file. It is empty under the other goals.
class FlowPanel final : public QWidget
{
    Q_OBJECT

public:
    explicit FlowPanel(const Workspace& workspace);

    /// Counts again, in the background. Needs an open project.
    void refresh();
    /// With its headings; empty until the counting is done.
    [[nodiscard]] const QList<QStringList>& searches() const { return m_rows; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showFlow(const std::optional<Flow>& flow);

    const Workspace& m_workspace;
    Job m_counting;
    std::optional<FlowPicture> m_picture;
    QList<QStringList> m_rows;
    QWidget* m_canvas; ///< Keeps the room in which the diagram is painted.
    QLabel* m_failure;
    TextTable* m_searches;
};

} // namespace plateau
