#pragma once

#include "ui/widgets/Banner.h"

namespace plateau {

class Autoplay;

/// Says that a replay is on, and offers pause, speed and the way out.
class AutoplayBar final : public Banner
{
    Q_OBJECT

public:
    explicit AutoplayBar(Autoplay& autoplay, QWidget* parent = nullptr);
};

} // namespace plateau
