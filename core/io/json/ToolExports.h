#pragma once

#include "core/io/json/JsonRows.h"

#include <span>

namespace plateau {

/// Turns a labeling tool's records into rows, with what people answered in the column `label`. See
/// JudgmentSettler.
using ToolReader = void (*)(Source& source, std::span<const JsonRecord> records, JsonRows& rows);

/// The reader for a file that starts with this record; null if it is an ordinary one.
[[nodiscard]] ToolReader toolReaderFor(const JsonNode& first);

void readLabelStudioTasks(Source& source, std::span<const JsonRecord> records, JsonRows& rows);
void readLabelStudioMin(Source& source, std::span<const JsonRecord> records, JsonRows& rows);
void readProdigy(Source& source, std::span<const JsonRecord> records, JsonRows& rows);

/// In a table that ASReview exported, reads the decisions 1.0, 0.0 and -1 as 1, 0 and unseen.
void mendAsreviewLabels(Table& table);

} // namespace plateau
