#pragma once

#include "ui/widgets/Banner.h"

namespace plateau {

class Workspace;

/// Says how far the encoder is, or why it is not in use. Hidden while there is nothing to say.
class EncoderBar final : public Banner
{
    Q_OBJECT

public:
    explicit EncoderBar(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QPushButton* m_start;
    QPushButton* m_cancel;
};

} // namespace plateau
