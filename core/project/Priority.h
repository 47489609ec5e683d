#pragma once

namespace plateau {

enum class Urgency { Soon, Whenever };

/// For a thread that works beside an annotator: it must give up its core at once when their window needs it.
void yieldToWindow(Urgency urgency);

} // namespace plateau
