#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/loop/Settings.h"

#include <map>
#include <string>

namespace plateau {

/// A struct as it is stored: a JSON object of named fields, and a blob for each list of numbers.
/// A field that is missing reads as its default, and one that is unknown is passed over.
struct StoredFields
{
    std::string json;
    std::map<std::string, std::string> vectors;
};

[[nodiscard]] StoredFields storeSummary(const RoundSummary& summary);
/// @throws Error if a field is not of its type.
[[nodiscard]] RoundSummary loadSummary(const StoredFields& stored);

/// Settings are all JSON.
[[nodiscard]] std::string storeSettings(const Settings& settings);
/// @throws Error if a field is not of its type.
[[nodiscard]] Settings loadSettings(const std::string& json);

/// Whether the change makes earlier rounds say nothing about stopping.
[[nodiscard]] bool needsRestart(const Settings& before, const Settings& after);

} // namespace plateau
