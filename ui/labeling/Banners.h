#pragma once

#include "ui/widgets/Banner.h"

#include <QCoreApplication>

#include <functional>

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
    /// Says how far a chat model is, and how its run ended. `goOn` offers another.
    [[nodiscard]] static Banner* guesses(Workspace& workspace, const std::function<void()>& goOn);
};

} // namespace plateau
