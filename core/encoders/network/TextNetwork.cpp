#include "core/base/Parallel.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Network.h"
#include "core/encoders/network/Tokenizer.h"
#include "core/simd/Networks.h"

#include <algorithm>

namespace plateau {

namespace {

std::unique_ptr<Tokenizer> tokenizerIn(const ModelFolder& model)
{
    if (model.folder.exists("sentencepiece.bpe.model"))
        return sentencePieceTokenizer(model.folder.filePath("sentencepiece.bpe.model"));
    if (!model.folder.exists("vocab.txt"))
        throw Error(
            "{} has neither vocab.txt nor sentencepiece.bpe.model. Put the model's own beside its weights.",
            model.folder.path().toStdString());
    const QJsonObject options = model.json("tokenizer_config.json");
    const bool lowersCase = options["do_lower_case"].toBool(true);
    return wordPieceTokenizer(model.folder.filePath("vocab.txt"), lowersCase,
                              options["strip_accents"].toBool(lowersCase));
}

class TextNetwork final : public Network
{
public:
    TextNetwork(const ModelFolder& model, const TextReading& reading, Precision precision)
        : m_width(model.shape.width)
        , m_tokenizer(tokenizerIn(model))
        , m_prefix(m_tokenizer->tokens(reading.prefix))
        , m_takesFirst(model.json("1_Pooling/config.json").value("pooling_mode_cls_token").toBool())
        , m_words(model.weights.tensor("embeddings.word_embeddings.weight"))
        , m_norm(model.weights, "embeddings.LayerNorm", m_width, model.shape.epsilon)
        , m_transformer(model.weights, model.shape, precision)
    {
        // XLM-RoBERTa counts its positions from 2.
        const std::size_t first = model.config["model_type"] == "bert" ? 0 : 2;
        const Safetensors::Tensor positions = model.weights.tensor("embeddings.position_embeddings.weight");
        const Safetensors::Tensor types = model.weights.tensor("embeddings.token_type_embeddings.weight");
        constexpr int usualWindow = 512;
        const auto stated =
            std::size_t(model.json("sentence_bert_config.json").value("max_seq_length").toInt(usualWindow));
        const std::size_t window = std::min({reading.window > 0 ? reading.window : stated, tokenLimit,
                                             std::max(positions.size() / m_width, first) - first});
        if (m_words.size() / m_width < m_tokenizer->size() || types.size() < m_width ||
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

        DenseRows sums = DenseRows::Zero(Eigen::Index(inputs.size()), Eigen::Index(m_width));
        for (Eigen::Index input = 0; input < sums.rows(); ++input) {
            for (const Window& window : windows[std::size_t(input)])
                sums.row(input) += Eigen::Map<const Eigen::RowVectorXf>(window.sum.data(), sums.cols());
        }
        return sums;
    }

private:
    struct Window
    {
        std::vector<std::int32_t> tokens;
        std::vector<float> sum; ///< Of their vectors.
    };

    /// As few windows as will hold the text, all about as long.
    [[nodiscard]] std::vector<Window> windowsOf(std::string_view text) const
    {
        constexpr std::size_t mostBytesInToken = 32;
        std::vector<std::int32_t> tokens = m_tokenizer->tokens(text.substr(0, mostBytesInToken * tokenLimit));
        tokens.resize(std::min(tokens.size(), tokenLimit));
        const std::size_t room = std::size_t(m_places.rows()) - m_prefix.size() - 2;
        std::vector<Window> windows((tokens.size() + room - 1) / room);
        const auto startOf = [&](std::size_t at) {
            return tokens.begin() + std::ptrdiff_t(at * tokens.size() / windows.size());
        };
        for (std::size_t at = 0; at < windows.size(); ++at) {
            std::vector<std::int32_t>& ids = windows[at].tokens;
            ids.push_back(m_tokenizer->marks().begin);
            ids.insert(ids.end(), m_prefix.begin(), m_prefix.end());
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
            window->sum.resize(step);
            for (std::size_t place = 0; place < (m_takesFirst ? 1 : window->tokens.size()); ++place)
                simd::addValues({row + place * step, step}, window->sum.data());
            row += window->tokens.size() * step;
        }
    }

    std::size_t m_width;
    std::unique_ptr<Tokenizer> m_tokenizer;
    std::vector<std::int32_t> m_prefix;
    bool m_takesFirst; ///< The model sums a text up in its first token, not in the mean.
    Safetensors::Tensor m_words;
    DenseRows m_places; ///< What is added to the token at each position of a window.
    NormLayer m_norm;
    Transformer m_transformer;
};

} // namespace

std::unique_ptr<Network> textNetwork(const ModelFolder& folder, const TextReading& reading,
                                     Precision precision)
{
    return std::make_unique<TextNetwork>(folder, reading, precision);
}

} // namespace plateau
