#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/encoders/network/Layers.h"

#include <memory>
#include <span>
#include <string>

namespace plateau {

struct KnownEncoder;
struct ModelFolder;

/// A pretrained model, from its input to one vector. Read-only, so threads can share it.
class Network
{
public:
    virtual ~Network() = default;

    /// A row for each input, of any length. The inputs are texts, or the paths of pictures. One that is empty
    /// gets zeros.
    /// @throws Error if a picture cannot be read; Cancelled.
    [[nodiscard]] virtual DenseRows vectors(std::span<const std::string> inputs,
                                            const Progress& progress) const = 0;
    [[nodiscard]] virtual std::size_t width() const = 0;
    /// Tells apart the settings of folders that have the same weights. It leaves out whatever the
    /// fingerprints in saved projects were made without, and so is empty for most folders.
    [[nodiscard]] virtual std::string variant() const = 0;
};

/// A text is read up to this many tokens, about 750 English words.
inline constexpr std::size_t tokenLimit = 1024;

/// Pools the tokens of all windows. `folder` must outlive it.
/// @param known its entry in the catalog, which stands in for the files that are not downloaded; or null.
/// @throws Error.
[[nodiscard]] std::unique_ptr<Network> textNetwork(const ModelFolder& folder, const KnownEncoder* known,
                                                   Precision precision);
/// The class token of the picture's middle. `folder` must outlive it. @throws Error.
[[nodiscard]] std::unique_ptr<Network> pictureNetwork(const ModelFolder& folder, Precision precision);

} // namespace plateau
