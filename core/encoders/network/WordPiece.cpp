#include "core/base/Error.h"
#include "core/encoders/network/Tokenizer.h"

#include <algorithm>
#include <array>
#include <utility>

namespace plateau {

namespace {

bool isIdeograph(char32_t c)
{
    constexpr std::array<std::pair<char32_t, char32_t>, 7> blocks{{{0x3400, 0x4dbf},
                                                                   {0x4e00, 0x9fff},
                                                                   {0xf900, 0xfaff},
                                                                   {0x20000, 0x2a6df},
                                                                   {0x2a700, 0x2b81f},
                                                                   {0x2b920, 0x2ceaf},
                                                                   {0x2f800, 0x2fa1f}}};
    return c >= blocks.front().first && std::ranges::any_of(blocks, [c](const auto& block) {
               return c >= block.first && c <= block.second;
           });
}

bool isUnprinted(char32_t c)
{
    const QChar::Category category = QChar::category(c);
    return c == QChar::ReplacementCharacter || category == QChar::Other_Format ||
           category == QChar::Other_PrivateUse ||
           (category == QChar::Other_Control && c != '\t' && c != '\n' && c != '\r');
}

class WordPiece final : public Tokenizer
{
public:
    WordPiece(const QString& path, QHash<QString, std::int32_t> ids, WordPieceOptions options)
        : m_options(options)
        , m_ids(std::move(ids))
    {
        // A negative id comes out larger than any model's table.
        for (const std::int32_t id : std::as_const(m_ids))
            m_size = std::max(m_size, std::size_t(std::uint32_t(id)) + 1);
        if (!m_ids.contains("[UNK]") || !m_ids.contains("[CLS]") || !m_ids.contains("[SEP]"))
            throw Error(
                "{} is no WordPiece vocabulary: it lacks [UNK], [CLS] or [SEP]. Get the encoder again, or "
                "choose another.",
                path.toStdString());
    }

    [[nodiscard]] std::vector<std::int32_t> tokens(std::string_view text) const override
    {
        QString whole = QString::fromUtf8(text);
        if (m_options.stripsAccents)
            whole = whole.normalized(QString::NormalizationForm_D);
        std::vector<std::int32_t> ids;
        QString word;
        for (const char32_t c : whole.toUcs4()) {
            if (isUnprinted(c) || (m_options.stripsAccents && QChar::category(c) == QChar::Mark_NonSpacing))
                continue;
            if (QChar::isSpace(c) || standsAlone(c))
                addPieces(std::exchange(word, {}), ids);
            if (QChar::isSpace(c))
                continue;
            word += QChar::fromUcs4(m_options.lowersCase ? QChar::toLower(c) : c);
            if (standsAlone(c))
                addPieces(std::exchange(word, {}), ids);
        }
        addPieces(word, ids);
        return ids;
    }

    [[nodiscard]] Marks marks() const override { return {m_ids["[CLS]"], m_ids["[SEP]"]}; }
    [[nodiscard]] std::size_t size() const override { return m_size; }

private:
    /// Every sign of ASCII counts, such as $ and +.
    [[nodiscard]] bool standsAlone(char32_t c) const
    {
        return (c < 0x80 ? !QChar::isLetterOrNumber(c) : QChar::isPunct(c)) ||
               (m_options.splitsIdeographs && isIdeograph(c));
    }

    /// Takes the longest known piece again and again. If that fails, the whole word is unknown.
    void addPieces(const QString& word, std::vector<std::int32_t>& ids) const
    {
        constexpr qsizetype longestWord = 100;
        const std::size_t before = ids.size();
        for (qsizetype start = 0; start < word.size();) {
            QString piece = start == 0 ? word : "##" + word.mid(start);
            qsizetype length = word.size() > longestWord ? 0 : word.size() - start;
            for (; length > 0 && !m_ids.contains(piece); --length)
                piece.chop(1);
            if (length == 0) {
                ids.resize(before);
                ids.push_back(m_ids["[UNK]"]);
                return;
            }
            ids.push_back(m_ids[piece]);
            start += length;
        }
    }

    WordPieceOptions m_options;
    QHash<QString, std::int32_t> m_ids;
    std::size_t m_size = 0;
};

} // namespace

std::unique_ptr<Tokenizer> wordPieceTokenizer(const QString& path, QHash<QString, std::int32_t> ids,
                                              WordPieceOptions options)
{
    return std::make_unique<WordPiece>(path, std::move(ids), options);
}

} // namespace plateau
