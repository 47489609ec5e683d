#pragma once

#include "core/labels/Event.h"

namespace plateau {

// Every claim is worked out from the log. This table says what each kind of event does to each claim.

enum class Impact {
    Keeps,   ///< The claim is as it was.
    Revises, ///< It is worked out again from the labels as they stand, and may be stronger, weaker or lost.
    Voids    ///< What came before the event proves nothing, so the evidence is gathered afresh.
};

struct Impacts
{
    Impact model;  ///< On what is claimed of a model: the advice to stop, and the audit's certificate.
    Impact recall; ///< On the bound on what is left to find.
};

/// An undo or a redo has the impact of the action that it takes back, or that it restores.
[[nodiscard]] Impacts impactsOf(const Event& event);

/// Why a claim that may have stood no longer does.
enum class Setback {
    None,
    Corrections,  ///< Many of the labels that the model had learned from were changed.
    WiderClass,   ///< Another class was merged into the one to find.
    OtherClass,   ///< Another class is to be found.
    NewItems,     ///< Items were added, which the reading so far says nothing of.
    Contradicted, ///< More of the audit's kept predictions were overruled than it allows to be wrong.
};

} // namespace plateau
