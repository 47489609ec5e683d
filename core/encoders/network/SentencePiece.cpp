#include "core/base/Error.h"
#include "core/encoders/network/Tokenizer.h"

#include <QtEndian>
#include <sentencepiece_processor.h>

#include <algorithm>

namespace plateau {

namespace {

/// XLM-RoBERTa puts a padding mark among the first ids, which moves every piece up by one.
class SentencePiece final : public Tokenizer
{
public:
    SentencePiece(const QString& path, const std::string& model, bool splitsAtLineBreaks)
        : m_splitsAtLineBreaks(splitsAtLineBreaks)
    {
        if (!m_processor.LoadFromSerializedProto(model).ok())
            throw Error("{} is no SentencePiece model. Get the encoder again, or choose another.",
                        path.toStdString());
    }

    [[nodiscard]] std::vector<std::int32_t> tokens(std::string_view text) const override
    {
        constexpr std::int32_t unknown = 3;
        std::string spaced(text);
        if (m_splitsAtLineBreaks)
            std::ranges::replace_if(spaced, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
        std::vector<std::int32_t> ids = m_processor.EncodeAsIds(spaced);
        for (std::int32_t& id : ids)
            id = id == m_processor.unk_id() ? unknown : id + 1;
        return ids;
    }

    [[nodiscard]] Marks marks() const override { return {0, 2}; }
    [[nodiscard]] std::size_t size() const override { return std::size_t(m_processor.GetPieceSize()) + 1; }

private:
    bool m_splitsAtLineBreaks;
    sentencepiece::SentencePieceProcessor m_processor;
};

/// A field of bytes in a Protocol Buffers message.
std::string protoField(int number, const std::string& bytes)
{
    std::string field(1, char(number << 3 | 2));
    std::size_t length = bytes.size();
    for (; length >= 0x80; length >>= 7)
        field += char(length | 0x80);
    return field + char(length) + bytes;
}

} // namespace

std::unique_ptr<Tokenizer> sentencePieceTokenizer(const QString& path, const std::string& model,
                                                  bool splitsAtLineBreaks)
{
    return std::make_unique<SentencePiece>(path, model, splitsAtLineBreaks);
}

std::string unigramModel(const QJsonArray& vocabulary, const QByteArray& characterMap)
{
    // The numbers are those of sentencepiece_model.proto. A piece has its text, its score and its type.
    enum Type : char { Normal = 1, Unknown = 2, Control = 3 };
    const auto piece = [](const std::string& text, float score, Type type) {
        std::string bytes(sizeof score, 0);
        qToLittleEndian(score, bytes.data());
        return protoField(1, protoField(1, text) + '\x15' + bytes + '\x18' + char(type));
    };
    std::string model = piece("<unk>", 0, Unknown) + piece("<s>", 0, Control) + piece("</s>", 0, Control);
    constexpr qsizetype marks = 4;
    for (qsizetype id = marks; id < vocabulary.size(); ++id) {
        const QJsonArray entry = vocabulary[id].toArray();
        const std::string text = entry.at(0).toString().toStdString();
        model += piece(text, float(entry.at(1).toDouble()), text == "<mask>" ? Control : Normal);
    }
    return model + protoField(3, protoField(2, characterMap.toStdString()));
}

} // namespace plateau
