#pragma once

#include <QWidget>

namespace plateau {

class CurveChart;
struct StreamRecord;

/// The charts that only a stream has: its margins, and the share of items that were asked.
class StreamCharts final : public QWidget
{
    Q_OBJECT

public:
    explicit StreamCharts(QWidget* parent = nullptr);

    void setRecord(const StreamRecord& record);

private:
    CurveChart* m_margins;
    CurveChart* m_asked;
};

} // namespace plateau
