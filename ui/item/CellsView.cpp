#include "ui/item/CellsView.h"

#include "ui/widgets/Controls.h"

#include <QEvent>
#include <QScrollBar>
#include <QTextFrame>

#include <span>

namespace plateau {

namespace {
// Past these, laying an item out would hold up the next key.
constexpr qsizetype longestText = 100'000;
constexpr std::size_t mostFields = 300;

constexpr qsizetype longestTitle = 300;
} // namespace

CellsView::CellsView(QWidget* parent)
    : QTextEdit(parent)
{
    setObjectName("itemCells");
    setAccessibleName(tr("Item to label"));
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setFrameShape(QFrame::NoFrame);
    setAcceptDrops(false);
    // Everything wraps; only the rounding of column widths would call for this bar.
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
}

void CellsView::setCells(std::vector<NamedCell> texts, std::vector<NamedCell> fields)
{
    m_texts = std::move(texts);
    m_fields = std::move(fields);
    rebuild();
    verticalScrollBar()->setValue(0);
}

void CellsView::paintEvent(QPaintEvent* event)
{
    FieldLayout::paintStripes(*this);
    QTextEdit::paintEvent(event);
}

void CellsView::resizeEvent(QResizeEvent* event)
{
    QTextEdit::resizeEvent(event);
    if (width() != m_builtWidth)
        rebuild();
}

void CellsView::changeEvent(QEvent* event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        rebuild();
}

void CellsView::rebuild()
{
    m_builtWidth = width();
    // Otherwise the bar would go with the old item and come back with the new, which is laid out each time.
    setVerticalScrollBarPolicy(verticalScrollBar()->isVisible() ? Qt::ScrollBarAlwaysOn
                                                                : Qt::ScrollBarAlwaysOff);
    document()->clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    const int readable = fontMetrics().averageCharWidth() * 100;
    const int margin = m_texts.empty() ? 0 : std::max(0, (width() - readable) / 2);
    QTextFrameFormat page = document()->rootFrame()->frameFormat();
    page.setLeftMargin(margin + 4);
    page.setRightMargin(margin + 4);
    page.setTopMargin(m_texts.empty() ? 0 : 12);
    document()->rootFrame()->setFrameFormat(page);
    insertTexts(cursor);
    insertFields(cursor);
    cursor.endEditBlock();
    setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    moveCursor(QTextCursor::Start);
}

QTextCharFormat CellsView::quietFormat() const
{
    QTextCharFormat format;
    format.setForeground(palette().color(QPalette::PlaceholderText));
    return format;
}

void CellsView::insertTexts(QTextCursor& cursor) const
{
    const auto paragraph = [&](const QString& text, const QTextCharFormat& format, int spaceAbove) {
        QTextBlockFormat block;
        block.setLineHeight(125, QTextBlockFormat::ProportionalHeight);
        if (cursor.atStart())
            cursor.setBlockFormat(block);
        else
            cursor.insertBlock(block);
        const int start = cursor.position();
        cursor.insertText(text, format);
        // Only the first line of a text stands apart from what came before.
        QTextCursor first(cursor);
        first.setPosition(start);
        block.setTopMargin(start == 0 ? 0 : spaceAbove);
        first.setBlockFormat(block);
    };

    for (const NamedCell& text : m_texts) {
        const bool several = m_texts.size() > 1;
        const bool brief = text.value.size() <= longestTitle;
        const bool blank = QStringView(text.value).trimmed().isEmpty();
        const bool title = several && &text == &m_texts.front() && brief && !blank;
        const bool captioned = several && !title;
        if (captioned)
            paragraph(text.name, quietFormat(), 14);
        if (blank) {
            paragraph(tr("(empty)"), quietFormat(), 0);
            continue;
        }
        QTextCharFormat format;
        format.setFont(
            scaledFont(font(), brief && !captioned ? 1.5 : 1.2, title ? QFont::DemiBold : QFont::Normal));
        paragraph(text.value.left(longestText), format, 0);
        if (const qsizetype rest = text.value.size() - longestText; rest > 0) {
            paragraph(
                tr("%1 more characters are not shown. They are kept, and exported.").arg(countText(rest)),
                quietFormat(), 14);
        }
    }
}

void CellsView::insertFields(QTextCursor& cursor)
{
    if (m_fields.empty())
        return;
    const auto shown = std::span(m_fields).first(std::min(m_fields.size(), mostFields));
    FieldLayout(shown, *this, quietFormat()).insert(cursor);
    if (m_fields.size() > mostFields) {
        QTextBlockFormat below;
        below.setTopMargin(8);
        cursor.insertBlock(below);
        cursor.insertText(tr("%1 more columns are not shown.").arg(countText(m_fields.size() - mostFields)),
                          quietFormat());
    }
}

} // namespace plateau
