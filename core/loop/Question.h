#pragma once

#include "core/labels/Event.h"

namespace plateau {

/// An item to label, and why.
struct Question
{
    ItemId item = -1;
    Reason reason = Reason::Informative;

    bool operator==(const Question&) const = default;
};

} // namespace plateau
