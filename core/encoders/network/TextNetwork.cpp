#include "core/base/Parallel.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Network.h"
#include "core/encoders/network/SentenceModules.h"
#include "core/encoders/network/Tokenizer.h"
#include "core/simd/Networks.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

SentenceModules modulesOf(const ModelFolder& model, const KnownEncoder* known)
{
    SentenceModules modules(model);
    if (known) {
        modules.prompt = known->prefix;
        modules.window = known->window;
        modules.variant.clear();
    }
    return modules;
}

class TextNetwork final : public Network
{
public:
    TextNetwork(const ModelFolder& model, const KnownEncoder* known, Precision precision)
        : m_width(model.shape.width)
        , m_modules(modulesOf(model, known))
        , m_tokenizer(tokenizerIn(model))
        , m_prefix(tokensOf(m_modules.prompt))
        , m_words(model.weights.tensor("embeddings.word_embeddings.weight"))
        , m_norm(model.weights, "embeddings.LayerNorm", m_width, model.shape.epsilon)
        , m_transformer(model.weights, model.shape, precision)
    {
        // XLM-RoBERTa counts its positions from 2.
        const std::size_t first = model.config["model_type"] == "bert" ? 0 : 2;
        if (first > 0)
            model.config.allow("pad_token_id", {1});
        const Safetensors::Tensor positions = model.weights.tensor("embeddings.position_embeddings.weight");
        const Safetensors::Tensor types = model.weights.tensor("embeddings.token_type_embeddings.weight");
        const std::size_t window =
            std::min({m_modules.window, tokenLimit, std::max(positions.size / m_width, first) - first});
        if (m_words.size / m_width < m_tokenizer->size() || types.size < m_width ||
            window < m_prefix.size() + 3)
            model.weights.damaged("its tables do not fit the vocabulary and config.json");

        m_places.resize(Eigen::Index(window), Eigen::Index(m_width));
        positions.read(first * m_width, window * m_width, m_places.data());
        Eigen::RowVectorXf type(m_width);
        types.read(0, m_width, type.data());
        m_places.rowwise() += type;
    }

    [[nodiscard]] DenseRows vectors(std::span<const std::string> inputs,
                                    const Progress& progress) const override
    {
        // Short texts go through together, so that the weights are read once for many.
        constexpr std::size_t tokensTogether = 200;
        std::vector<std::vector<Window>> windows(inputs.size());
        parallelFor(inputs.size(), [&](std::size_t input) { windows[input] = windowsOf(inputs[input]); });
        std::vector<std::vector<Window*>> batches;
        std::size_t tokens = tokensTogether;
        for (std::vector<Window>& ofText : windows) {
            for (Window& window : ofText) {
                if (tokens >= tokensTogether) {
                    batches.emplace_back();
                    tokens = 0;
                }
                batches.back().push_back(&window);
                tokens += window.tokens.size();
            }
        }
        parallelFor(batches.size(), [&](std::size_t batch) { read(batches[batch], progress); });

        DenseRows result = DenseRows::Zero(Eigen::Index(inputs.size()), Eigen::Index(width()));
        parallelFor(inputs.size(), [&](std::size_t input) {
            if (!windows[input].empty())
                result.row(Eigen::Index(input)) = vectorOf(windows[input]);
        });
        return result;
    }

    [[nodiscard]] std::size_t width() const override { return m_modules.width; }
    [[nodiscard]] std::string variant() const override { return m_modules.variant; }

private:
    using enum SentenceModules::Pooling;

    struct Window
    {
        std::vector<std::int32_t> tokens;
        Eigen::VectorXf pooled; ///< The sum of their vectors, the first, or the largest of each value.
    };

    [[nodiscard]] std::vector<std::int32_t> tokensOf(const std::string& text) const
    {
        return m_tokenizer->tokens(m_modules.lowersCase ? QString::fromStdString(text).toLower().toStdString()
                                                        : text);
    }

    [[nodiscard]] Eigen::VectorXf vectorOf(std::span<const Window> windows) const
    {
        Eigen::VectorXf vector = windows.front().pooled;
        std::size_t tokens = windows.front().tokens.size();
        for (const Window& window : windows.subspan(1)) {
            if (m_modules.pooling == Max)
                vector = vector.cwiseMax(window.pooled);
            else
                vector += window.pooled;
            tokens += window.tokens.size();
        }
        if (m_modules.pooling == FirstToken)
            vector /= float(windows.size());
        else if (m_modules.pooling != Max)
            vector /= m_modules.pooling == Mean ? float(tokens) : std::sqrt(float(tokens));
        for (const auto& step : m_modules.steps)
            step(vector);
        return vector;
    }

    /// As few windows as will hold the text, all about as long.
    [[nodiscard]] std::vector<Window> windowsOf(std::string_view text) const
    {
        constexpr std::size_t mostBytesInToken = 32;
        // A prompt that ends in no space runs into the first word, so the two are cut up together.
        std::vector<std::int32_t> tokens =
            tokensOf(m_modules.prompt + std::string(text.substr(0, mostBytesInToken * tokenLimit)));
        const auto [textStart, prefixEnd] = std::ranges::mismatch(tokens, m_prefix);
        tokens.erase(tokens.begin(), textStart);
        tokens.resize(std::min(tokens.size(), tokenLimit));
        const std::size_t room = std::size_t(m_places.rows()) - m_prefix.size() - 2;
        std::vector<Window> windows((tokens.size() + room - 1) / room);
        const auto startOf = [&](std::size_t at) {
            return tokens.begin() + std::ptrdiff_t(at * tokens.size() / windows.size());
        };
        for (std::size_t at = 0; at < windows.size(); ++at) {
            std::vector<std::int32_t>& ids = windows[at].tokens;
            ids.push_back(m_tokenizer->marks().begin);
            ids.insert(ids.end(), m_prefix.begin(), prefixEnd);
            ids.insert(ids.end(), startOf(at), startOf(at + 1));
            ids.push_back(m_tokenizer->marks().end);
        }
        return windows;
    }

    void read(std::span<Window* const> windows, const Progress& progress) const
    {
        const std::size_t step = simd::paddedWidth(m_width);
        std::vector<std::size_t> lengths;
        std::vector<float> rows;
        for (const Window* window : windows) {
            lengths.push_back(window->tokens.size());
            for (Eigen::Index place = 0; const std::int32_t token : window->tokens) {
                rows.resize(rows.size() + step);
                Eigen::Map<Eigen::RowVectorXf> row(&rows[rows.size() - step], m_places.cols());
                m_words.read(std::size_t(token) * m_width, m_width, row.data());
                row += m_places.row(place++);
            }
        }
        m_norm.apply(rows, rows.data());
        m_transformer.run(rows, lengths, progress);

        const float* row = rows.data();
        for (Window* window : windows) {
            const Eigen::Map<const DenseRows> padded(row, Eigen::Index(window->tokens.size()),
                                                     Eigen::Index(step));
            const auto tokens = padded.leftCols(Eigen::Index(m_width));
            window->pooled = tokens.row(0);
            for (Eigen::Index place = 1; m_modules.pooling != FirstToken && place < tokens.rows(); ++place) {
                if (m_modules.pooling == Max)
                    window->pooled = window->pooled.cwiseMax(tokens.row(place).transpose());
                else
                    window->pooled += tokens.row(place);
            }
            row += window->tokens.size() * step;
        }
    }

    std::size_t m_width;
    SentenceModules m_modules;
    std::unique_ptr<Tokenizer> m_tokenizer;
    std::vector<std::int32_t> m_prefix;
    Safetensors::Tensor m_words;
    DenseRows m_places; ///< What is added to the token at each position of a window.
    NormLayer m_norm;
    Transformer m_transformer;
};

} // namespace

std::unique_ptr<Network> textNetwork(const ModelFolder& folder, const KnownEncoder* known,
                                     Precision precision)
{
    return std::make_unique<TextNetwork>(folder, known, precision);
}

} // namespace plateau
