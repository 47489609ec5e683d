#pragma once

#include "core/data/Table.h"

#include <QString>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// An encoder is named as in Settings::encoder: by a name of the catalog, or by the absolute path of its
// folder.

namespace plateau {

struct HubFile
{
    std::string_view name;
    std::int64_t bytes = 0;
    std::string_view sha256;
};

/// A pretrained encoder that Plateau can download, pinned to one revision.
struct KnownEncoder
{
    std::string_view name;
    std::string_view reads; ///< "English text".
    Role role = Role::Text;
    std::string_view repository;
    std::string_view revision;
    std::string_view licence;
    std::size_t layers = 0;
    std::size_t window = 0; ///< The tokens that it was trained to read at once.
    std::string_view prefix;
    std::vector<HubFile> files; ///< The weights come last.

    [[nodiscard]] int megabytes() const;
};

[[nodiscard]] std::span<const KnownEncoder> knownEncoders();
/// Null if the catalog has none of that name.
[[nodiscard]] const KnownEncoder* findEncoder(std::string_view name);

/// Where its files are, or will be: for one of the catalog, in the user's cache.
[[nodiscard]] QString encoderFolder(std::string_view encoder);
/// A quick look, which reads no file.
[[nodiscard]] bool encoderIsHere(std::string_view encoder);
/// Reads the whole file, unless this program has done so since the file last changed.
[[nodiscard]] bool hasChecksum(const QString& path, const HubFile& expected);
/// The path of the first of its files that is missing or damaged; empty if all are sound.
[[nodiscard]] QString firstUnsoundFile(const KnownEncoder& encoder, const QString& folder);
/// Its name, or that of its folder.
[[nodiscard]] QString encoderTitle(std::string_view encoder);

/// Turns what a user typed into the name of an encoder; "builtin" and "auto" stay as they are.
/// @param base what a relative path starts from.
/// @throws Error if it is neither known nor a folder.
[[nodiscard]] std::string encoderNamed(const std::string& typed, const QString& base = ".");

} // namespace plateau
