#pragma once

#include "core/loop/Registry.h"

namespace plateau::test {

using Rounds = std::vector<RoundSummary>;

/// A checkpoint of a sound model, with items left to ask.
inline RoundSummary checkpointAt(std::size_t labels)
{
    return {.labels = labels,
            .labeled = labels,
            .pool = 1000,
            .fitted = true,
            .allClasses = true,
            .checkpoint = true,
            .learning = true};
}

/// Checkpoints at 10, 20, ... labels, in which `field` takes these values.
template <typename Field>
Rounds roundsWith(Field RoundSummary::* field, std::initializer_list<std::type_identity_t<Field>> values)
{
    Rounds rounds;
    for (const Field& value : values) {
        rounds.push_back(checkpointAt(10 * (rounds.size() + 1)));
        rounds.back().*field = value;
    }
    return rounds;
}

inline Verdict verdictOf(std::string_view rule, const Rounds& rounds, const Settings& settings = {})
{
    return ruleNamed(rule).create(settings)->evaluate(rounds);
}

} // namespace plateau::test
