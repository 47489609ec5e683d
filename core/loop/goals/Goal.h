#pragma once

#include "core/loop/Catalog.h"
#include "core/loop/Status.h"

namespace plateau {

/// Why someone labels, which decides what is asked and when to stop. A goal is one file and a row in
/// Goal.cpp.
struct Goal
{
    Method method;
    /// The model, sampler and rules that serve it.
    Settings (*defaults)(Task);
    /// Whether items are held back from the sampler to be asked as check items.
    bool asksChecks;
    /// Gives the advice. The counts and curves of `status` are filled in already.
    Advice (*advise)(const Labels&, std::span<const RoundSummary> history, const Settings&,
                     const Status& status);
};

extern const Goal trainGoal;

[[nodiscard]] std::vector<Method> goalCatalog();
/// @throws Error listing the known names.
[[nodiscard]] const Goal& goalNamed(std::string_view name);

} // namespace plateau
