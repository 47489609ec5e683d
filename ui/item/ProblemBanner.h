#pragma once

#include "ui/widgets/Banner.h"

namespace plateau {

class Session;

/// Shows Session::problem() for as long as there is one, with the ways out.
class ProblemBanner final : public Banner
{
    Q_OBJECT

public:
    explicit ProblemBanner(Session& session);

signals:
    /// The banner may go now, so the page should take the keyboard back.
    void retrying();
    void saveAsRequested();
};

} // namespace plateau
