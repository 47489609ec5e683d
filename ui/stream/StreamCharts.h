#pragma once

#include <QWidget>

#include <array>

namespace plateau {

class CurveChart;
struct StreamRecord;

/// A stream's four charts on one axis of items: margins, the share asked, accuracy and stability.
class StreamCharts final : public QWidget
{
    Q_OBJECT

public:
    explicit StreamCharts(QWidget* parent = nullptr);

    void setRecord(const StreamRecord& record);

private:
    std::array<CurveChart*, 4> m_charts{};
};

} // namespace plateau
