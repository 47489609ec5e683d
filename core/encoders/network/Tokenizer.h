#pragma once

#include <QHash>
#include <QJsonArray>
#include <QString>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace plateau {

struct ModelFolder;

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

/// The tokenizer that a folder's files describe. @throws Error that names a setting which is not followed.
[[nodiscard]] std::unique_ptr<Tokenizer> tokenizerIn(const ModelFolder& model);

struct WordPieceOptions
{
    bool lowersCase = true;
    bool stripsAccents = true;
    bool splitsIdeographs = true;
};

/// BERT's WordPiece. @throws Error that names `path`.
[[nodiscard]] std::unique_ptr<Tokenizer>
wordPieceTokenizer(const QString& path, QHash<QString, std::int32_t> ids, WordPieceOptions options);
/// From the bytes of a SentencePiece model, numbered as XLM-RoBERTa numbers it. @throws Error that names
/// `path`.
[[nodiscard]] std::unique_ptr<Tokenizer> sentencePieceTokenizer(const QString& path, const std::string& model,
                                                                bool splitsAtLineBreaks = false);
/// Such bytes for the pieces and scores of XLM-RoBERTa's tokenizer.json.
[[nodiscard]] std::string unigramModel(const QJsonArray& vocabulary, const QByteArray& characterMap);

} // namespace plateau
