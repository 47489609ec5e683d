#pragma once

#include "core/io/Source.h"
#include "core/io/json/JsonNode.h"

namespace plateau {

/// The records in a file's only value: those of {"data": [...]} and the like, of a frame as pandas writes
/// it, or else the value itself. @throws UnchosenSheet if unlike lists could each be the items.
[[nodiscard]] std::vector<JsonNode> unwrapJson(JsonNode root, Source& source, const ReadOptions& options);

/// Whether the text starts with an object that is laid out over many lines.
[[nodiscard]] bool isSpreadJson(std::string_view text);

} // namespace plateau
