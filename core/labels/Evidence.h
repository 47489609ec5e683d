#pragma once

#include "core/labels/Event.h"

namespace plateau {

// Every claim is worked out from the log. This table says what each kind of event does to each claim.

enum class Impact {
    Keeps,   ///< The claim is as it was.
    Revises, ///< It is worked out again from the labels as they stand, and may be stronger, weaker or lost.
    Voids    ///< What came before the event proves nothing, so the evidence is gathered afresh.
};

/// Why a claim that may have stood no longer does.
enum class Setback {
    None,
    Corrections,  ///< Labels that the claim rested on were changed.
    Undecided,    ///< Items were put off, cleared or disputed.
    Discards,     ///< So many items were discarded that fewer errors are allowed.
    LaterFind,    ///< A find turned up after the test had been passed.
    Contradicted, ///< More of the audit's kept predictions were overruled than it allows to be wrong.
    Classes,      ///< A class was added, merged or removed.
    WiderClass,   ///< Another class was merged into the one to find.
    OtherClass,   ///< Another class is to be found.
    OtherModel,   ///< The model, or what it learns from, was changed.
    NewItems,     ///< Items were added, which the evidence so far says nothing of.
    Undone,       ///< A change of classes or items was undone or redone.
    Divided,      ///< The items were divided into shares, each of which needs evidence of its own.
};

struct Impacts
{
    Impact model;  ///< On what is claimed of a model: the advice to stop, and the audit's certificate.
    Impact recall; ///< On the bound on what is left to find.
    Impact sample; ///< On the proportions. They rest on a random order, which no event voids.
    Setback cause = Setback::None; ///< What to tell the annotator where it voids a claim.
};

/// An undo or a redo has the impact of the action that it takes back, or that it restores.
[[nodiscard]] Impacts impactsOf(const Event& event);

} // namespace plateau
