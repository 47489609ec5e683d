#pragma once

#include "core/base/Progress.h"
#include "core/encoders/EncoderCatalog.h"

namespace plateau {

/// Puts the encoder's files into `folder`, from huggingface.co or else HF_ENDPOINT, through the system's
/// proxy. Sound files that are there stay, and one that was cut short is continued. A file gets its name only
/// once its checksum is right. Nothing is sent but the names of the files. May run on any thread.
/// @throws Error, Cancelled.
void downloadEncoder(const KnownEncoder& encoder, const QString& folder, const Progress& progress = {});

/// The same into the user's cache, if it is one of the catalog and is not here.
void fetchEncoder(std::string_view encoder, const Progress& progress = {});

} // namespace plateau
