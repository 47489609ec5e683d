#pragma once

#include <Eigen/Core>

#include <functional>
#include <string>
#include <vector>

namespace plateau {

struct ModelFolder;

/// What sentence-transformers does before and after the transformer, as a folder's files state it. A folder
/// without such files takes the mean of its tokens.
struct SentenceModules
{
    /// @throws Error that names a module or a setting which Plateau does not follow.
    explicit SentenceModules(const ModelFolder& model);

    enum class Pooling { Mean, SumOverRootOfLength, FirstToken, Max };

    std::string prompt;     ///< Goes before every window.
    std::size_t window = 0; ///< In tokens.
    bool lowersCase = false;
    Pooling pooling = Pooling::Mean;
    /// Dense layers, normalisations and a truncation, which are applied in turn to the pooled vector.
    std::vector<std::function<void(Eigen::VectorXf&)>> steps;
    std::size_t width = 0; ///< After the last step.
    std::string variant;   ///< For Network::variant().
};

} // namespace plateau
