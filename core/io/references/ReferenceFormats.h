#pragma once

#include "core/io/Formats.h"

// The formats of bibliographic records. Each reader fills a RecordTable.
namespace plateau {

[[nodiscard]] Match sniffRis(const Probe& probe);
/// For each other taggedFormat().
[[nodiscard]] Match sniffTagged(const Probe& probe, std::string_view format);
void readTagged(Source& source, const ReadOptions& options, const Progress& progress);

[[nodiscard]] Match sniffBibtex(const Probe& probe);
void readBibtex(Source& source, const ReadOptions& options, const Progress& progress);

[[nodiscard]] Match sniffEndNoteXml(const Probe& probe);
[[nodiscard]] Match sniffPubMedXml(const Probe& probe);
void readReferenceXml(Source& source, const ReadOptions& options, const Progress& progress);

/// A folder of exports in any of these formats, or in tables. A record is an item, and never a whole file.
[[nodiscard]] Match sniffReferenceFolder(const Probe& probe);
void readReferenceFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// A record a row, with the label in a note; for two classes, also in the note that ASReview reads. A column
/// that RIS has no tag for is a note too.
std::vector<std::string> writeRis(const QString& path, const Output& output, const WriteOptions& options,
                                  const Progress& progress);

} // namespace plateau
