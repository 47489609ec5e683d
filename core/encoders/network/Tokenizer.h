#pragma once

#include <QString>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace plateau {

/// Cuts text into the pieces that a model knows. Threads can share it.
class Tokenizer
{
public:
    virtual ~Tokenizer() = default;

    /// Without the marks of the beginning and the end.
    [[nodiscard]] virtual std::vector<std::int32_t> tokens(std::string_view text) const = 0;

    struct Marks
    {
        std::int32_t begin = 0;
        std::int32_t end = 0;
    };

    [[nodiscard]] virtual Marks marks() const = 0;
    /// Every id is below this.
    [[nodiscard]] virtual std::size_t size() const = 0;
};

/// BERT's WordPiece, from a file with a piece a line. @throws Error.
[[nodiscard]] std::unique_ptr<Tokenizer> wordPieceTokenizer(const QString& path, bool lowersCase,
                                                            bool stripsAccents);
/// A SentencePiece model, numbered as XLM-RoBERTa numbers it. @throws Error.
[[nodiscard]] std::unique_ptr<Tokenizer> sentencePieceTokenizer(const QString& path);

} // namespace plateau
