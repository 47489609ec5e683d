#pragma once

#include "ui/widgets/Banner.h"

#include <QCoreApplication>

namespace plateau {

class Autoplay;
class Workspace;

/// The Label page's banners that show and hide themselves.
class Banners
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Banners)

public:
    /// Says that a replay is on, and offers pause, speed and the way out.
    [[nodiscard]] static Banner* replay(Autoplay& autoplay);
    /// Says how far the encoder is, or why it is not in use.
    [[nodiscard]] static Banner* encoder(Workspace& workspace);
};

} // namespace plateau
