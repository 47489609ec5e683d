#include "ui/item/TextMarks.h"

#include "core/labels/Labels.h"
#include "ui/widgets/Theme.h"

#include <QRegularExpression>
#include <QTextEdit>

#include <algorithm>

namespace plateau {

namespace {

/// Letter for letter, so that positions stay the same.
QString bareLetters(QString text)
{
    for (QChar& letter : text) {
        while (letter.unicode() >= 0x80 && letter.script() != QChar::Script_Hangul &&
               letter.decompositionTag() == QChar::Canonical)
            letter = letter.decomposition().front();
        letter = letter.toCaseFolded();
    }
    return text;
}

QTextCharFormat formatOfMark(const TextMark& mark, const QPalette& palette)
{
    QTextCharFormat format;
    if (mark.kind == TextMark::Kind::Hit) {
        format.setBackground(mark.colour);
        format.setForeground(theme::textOn(mark.colour));
        return format;
    }
    format.setBackground(
        theme::mix(palette.base().color(), mark.colour, mark.kind == TextMark::Kind::Keyword ? 0.35 : 0.15));
    format.setUnderlineColor(mark.colour);
    format.setUnderlineStyle(mark.kind == TextMark::Kind::Reason ? QTextCharFormat::SingleUnderline
                                                                 : QTextCharFormat::NoUnderline);
    return format;
}

} // namespace

TextMark searchMark(const QString& query)
{
    TextMark mark{{}, QColor(0xffe066), TextMark::Kind::Hit};
    const QStringList parts = query.split(QRegularExpression("[\"“”„]"));
    for (qsizetype part = 0; part < parts.size(); ++part)
        mark.words += part % 2 == 1 ? QStringList(parts[part]) : parts[part].split(' ', Qt::SkipEmptyParts);
    return mark;
}

std::vector<TextMark> keywordMarks(const std::vector<LabelClass>& classes)
{
    std::vector<TextMark> marks;
    for (const LabelClass& each : classes) {
        if (!each.keywords.empty())
            marks.push_back({QString::fromStdString(each.keywords).split(QRegularExpression("[,;，、\\n]")),
                             theme::classColour(each)});
    }
    return marks;
}

std::vector<TextRange> findMarked(const QString& text, const TextMark& mark, std::size_t most)
{
    QStringList patterns;
    for (const QString& phrase : mark.words) {
        QStringList words = bareLetters(phrase).simplified().split(' ', Qt::SkipEmptyParts);
        for (QString& word : words)
            word = QRegularExpression::escape(word).replace("\\*", "\\w*");
        if (!words.isEmpty())
            patterns << words.join("\\W+");
    }
    std::vector<TextRange> ranges;
    if (patterns.isEmpty())
        return ranges;
    std::ranges::sort(patterns, std::greater(), &QString::size);
    // Only in scripts that put spaces between words can a word be told to begin or end.
    const QString inWord = R"([\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d])";
    const QString edge = "(?!(?<=" + inWord + ')' + inWord + ')';
    const QRegularExpression pattern(edge + "(?:" + patterns.join('|') + ')' +
                                         (mark.kind == TextMark::Kind::Hit ? QString() : edge),
                                     QRegularExpression::UseUnicodePropertiesOption);
    for (auto matches = pattern.globalMatch(bareLetters(text)); matches.hasNext() && ranges.size() < most;) {
        const QRegularExpressionMatch match = matches.next();
        ranges.push_back({match.capturedStart(), match.capturedLength()});
    }
    return ranges;
}

int showMarks(QTextEdit& view, const std::vector<TextMark>& marks)
{
    // More would hold up the next key.
    constexpr std::size_t mostOfEach = 200;
    const QString text = marks.empty() ? QString() : view.toPlainText();
    QList<QTextEdit::ExtraSelection> selections;
    int firstHit = -1;
    for (const TextMark& mark : marks) {
        for (const auto [start, length] : findMarked(text, mark, mostOfEach)) {
            QTextCursor cursor(view.document());
            cursor.setPosition(int(start));
            cursor.setPosition(int(start + length), QTextCursor::KeepAnchor);
            selections.append({cursor, formatOfMark(mark, view.palette())});
            firstHit = firstHit < 0 && mark.kind == TextMark::Kind::Hit ? int(start) : firstHit;
        }
    }
    view.setExtraSelections(selections);
    return firstHit;
}

} // namespace plateau
