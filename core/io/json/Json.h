#pragma once

#include "core/io/Formats.h"
#include "core/io/json/JsonNode.h"

namespace plateau {

[[nodiscard]] Match sniffJsonLines(const Probe& probe);
[[nodiscard]] Match sniffJson(const Probe& probe);
[[nodiscard]] Match sniffLabelStudio(const Probe& probe);

/// Reads JSON Lines, arrays and wrapped arrays alike, and recognises the exports of labeling tools.
void readJson(Source& source, const ReadOptions& options, const Progress& progress);

/// Reads records that another format holds, in the same way. `produce` hands them one by one to its argument.
void readRecords(Source& source, const ReadOptions& options,
                 const std::function<void(const std::function<void(JsonNode)>& add)>& produce);

/// A folder of JSON files is one table, as Label Studio's storage is.
[[nodiscard]] Match sniffJsonFolder(const Probe& probe);
void readJsonFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// An object a line, with the keys `text` and `label` that doccano looks for.
std::vector<std::string> writeJsonLines(const QString& path, const Output& output,
                                        const WriteOptions& options, const Progress& progress);

/// An array of tasks, and beside it the labeling config: NAME.config.xml for NAME.json.
std::vector<std::string> writeLabelStudio(const QString& path, const Output& output,
                                          const WriteOptions& options, const Progress& progress);

/// An object a line, as Prodigy saves the answers to a choice among `options`.
std::vector<std::string> writeProdigy(const QString& path, const Output& output, const WriteOptions& options,
                                      const Progress& progress);

} // namespace plateau
