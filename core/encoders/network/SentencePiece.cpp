#include "core/base/Error.h"
#include "core/encoders/network/Tokenizer.h"
#include "core/io/files/FileBytes.h"

#include <sentencepiece_processor.h>

namespace plateau {

namespace {

/// XLM-RoBERTa puts a padding mark among the first ids, which moves every piece up by one.
class SentencePiece final : public Tokenizer
{
public:
    explicit SentencePiece(const QString& path)
    {
        constexpr std::size_t largestFile = 64 << 20;
        if (!m_processor.LoadFromSerializedProto(FileBytes::start(path, largestFile)).ok())
            throw Error("{} is no SentencePiece model. Get the encoder again, or choose another.",
                        path.toStdString());
    }

    [[nodiscard]] std::vector<std::int32_t> tokens(std::string_view text) const override
    {
        constexpr std::int32_t unknown = 3;
        std::vector<std::int32_t> ids = m_processor.EncodeAsIds(text);
        for (std::int32_t& id : ids)
            id = id == m_processor.unk_id() ? unknown : id + 1;
        return ids;
    }

    [[nodiscard]] Marks marks() const override { return {0, 2}; }
    [[nodiscard]] std::size_t size() const override { return std::size_t(m_processor.GetPieceSize()) + 1; }

private:
    sentencepiece::SentencePieceProcessor m_processor;
};

} // namespace

std::unique_ptr<Tokenizer> sentencePieceTokenizer(const QString& path)
{
    return std::make_unique<SentencePiece>(path);
}

} // namespace plateau
