#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/encoders/network/Layers.h"

#include <memory>
#include <span>
#include <string>

namespace plateau {

struct ModelFolder;

/// A pretrained model, from its input to one vector. Read-only, so threads can share it.
class Network
{
public:
    virtual ~Network() = default;

    /// A row for each input, of any length. The inputs are texts, or the paths of pictures. One that is empty
    /// or cannot be read gets zeros.
    /// @throws Cancelled.
    [[nodiscard]] virtual DenseRows vectors(std::span<const std::string> inputs,
                                            const Progress& progress) const = 0;
};

/// A text is read up to this many tokens, about 750 English words.
inline constexpr std::size_t tokenLimit = 1024;

struct TextReading
{
    std::string prefix;     ///< Goes before every window.
    std::size_t window = 0; ///< In tokens; 0 to ask the folder.
};

/// The mean over the tokens of all windows. `folder` must outlive it. @throws Error.
[[nodiscard]] std::unique_ptr<Network> textNetwork(const ModelFolder& folder, const TextReading& reading,
                                                   Precision precision);
/// The class token of the picture's middle. `folder` must outlive it. @throws Error.
[[nodiscard]] std::unique_ptr<Network> pictureNetwork(const ModelFolder& folder, Precision precision);

} // namespace plateau
