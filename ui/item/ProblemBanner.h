#pragma once

#include "ui/widgets/Banner.h"

namespace plateau {

class Workspace;

/// Shows Workspace::problem() for as long as there is one, with the ways out.
class ProblemBanner final : public Banner
{
    Q_OBJECT

public:
    explicit ProblemBanner(Workspace& workspace);

signals:
    /// The banner may go now, so the page should take the keyboard back.
    void retrying();
    void saveAsRequested();
};

} // namespace plateau
