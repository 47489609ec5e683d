#pragma once

#include "ui/labeling/Banner.h"

namespace plateau {

class Replay;

/// Says that a replay is on, and offers pause, speed and the way out.
class ReplayBar final : public Banner
{
    Q_OBJECT

public:
    explicit ReplayBar(Replay& replay, QWidget* parent = nullptr);
};

} // namespace plateau
