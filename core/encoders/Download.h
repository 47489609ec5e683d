#pragma once

#include "core/base/Progress.h"
#include "core/encoders/EncoderCatalog.h"

namespace plateau {

/// Puts the encoder's files into `folder`, from huggingface.co or else HF_ENDPOINT. Sound files that are
/// there stay, and one that was cut short is continued. A file gets its name only once its checksum is right.
/// None of the user's data is sent. May run on any thread.
/// @throws Error, Cancelled.
void downloadEncoder(const KnownEncoder& encoder, const QString& folder, const Progress& progress = {});

/// The same into the user's cache, if it is one of the catalog.
void fetchEncoder(std::string_view encoder, const Progress& progress = {});

} // namespace plateau
