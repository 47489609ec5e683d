#pragma once

#include <QColor>
#include <QStringList>

#include <vector>

class QTextEdit;

namespace plateau {

struct LabelClass;

/// Words or phrases to pick out in a text, whatever their case and accents.
struct TextMark
{
    enum class Kind {
        Hit,     ///< Of a search: filled, and the beginning of a word is enough.
        Keyword, ///< Tinted.
        Reason   ///< Underlined.
    };

    QStringList words;
    QColor colour;
    Kind kind = Kind::Keyword;

    bool operator==(const TextMark&) const = default;
};

[[nodiscard]] TextMark searchMark(const QString& query);
[[nodiscard]] std::vector<TextMark> keywordMarks(const std::vector<LabelClass>& classes);

struct TextRange
{
    qsizetype start = 0;
    qsizetype length = 0;
};

/// The first `most` places, in order.
[[nodiscard]] std::vector<TextRange> findMarked(const QString& text, const TextMark& mark, std::size_t most);

/// Leaves the text as it is. @return the position of the first search hit, or -1.
int showMarks(QTextEdit& view, const std::vector<TextMark>& marks);

} // namespace plateau
