#include "ui/item/CellsView.h"

#include "core/io/json/Conversation.h"
#include "ui/widgets/Controls.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>
#include <QTextFrame>

#include <span>

namespace plateau {

namespace {
// One helping. With more, laying an item out would hold up the next key.
constexpr qsizetype longestText = 100'000;
constexpr std::size_t mostFields = 300;

constexpr qsizetype longestTitle = 300;
constexpr double readingSize = 1.3;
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
    setFont(scaledFont(font(), QSettings().value("textZoom", 1).toDouble()));
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &CellsView::showMore, Qt::QueuedConnection);
}

void CellsView::zoom(double factor)
{
    const double before = QSettings().value("textZoom", 1).toDouble();
    const double after = factor == 0 ? 1 : std::clamp(before * factor, 0.7, 3.0);
    QSettings().setValue("textZoom", after);
    for (CellsView* view : window()->findChildren<CellsView*>()) {
        view->setFont(scaledFont(view->parentWidget()->font(), after));
        view->rebuild();
    }
}

void CellsView::setMarks(std::vector<TextMark> marks)
{
    if (std::exchange(m_marks, std::move(marks)) != m_marks)
        showFirstHit();
}

void CellsView::showFirstHit()
{
    if (const int hit = showMarks(*this, m_marks); hit >= 0) {
        QTextCursor place(document());
        place.setPosition(hit);
        if (const int top = cursorRect(place).top(); top < 0 || top > viewport()->height() * 3 / 4)
            verticalScrollBar()->setValue(verticalScrollBar()->value() + top - viewport()->height() / 3);
    }
}

void CellsView::showMore()
{
    QScrollBar* bar = verticalScrollBar();
    const bool isCut = std::ssize(m_fields) > qsizetype(mostFields) * m_helpings ||
                       std::ranges::any_of(m_texts, [&](const NamedCell& text) {
                           return text.value.size() > longestText * m_helpings;
                       });
    if (m_isBuilding || !isCut || bar->value() == 0 || bar->value() < bar->maximum())
        return;
    const int top = cursorForPosition({0, 0}).position();
    m_helpings *= 2;
    rebuild();
    QTextCursor place(document());
    place.setPosition(top);
    const int offset = cursorRect(place).top();
    bar->setMaximum(std::max(bar->maximum(), offset + 1));
    bar->setValue(offset);
}

/// A short text stands a little above the middle, where the eye rests.
void CellsView::centre()
{
    constexpr int shortItem = 1500;
    if (m_texts.empty() || !m_fields.empty() || document()->characterCount() > shortItem)
        return;
    QTextFrameFormat page = document()->rootFrame()->frameFormat();
    page.setTopMargin(page.topMargin() +
                      std::max(0.0, 0.4 * (viewport()->height() - document()->size().height())));
    document()->rootFrame()->setFrameFormat(page);
}

void CellsView::setCells(std::vector<NamedCell> texts, std::vector<NamedCell> fields, const QString& byline)
{
    m_byline = byline;
    m_texts = std::move(texts);
    m_fields = std::move(fields);
    // What is too long for a line of the table is read as a text.
    const auto isLong = [](const NamedCell& field) { return field.value.size() > FieldLayout::longestValue; };
    std::ranges::copy_if(m_fields, std::back_inserter(m_texts), isLong);
    std::erase_if(m_fields, isLong);
    m_helpings = 1;
    for (const TextMark& mark : m_marks) {
        for (const NamedCell& text : m_texts) {
            if (mark.kind == TextMark::Kind::Hit && text.value.size() > longestText) {
                for (const TextRange& hit : findMarked(text.value, mark, 1))
                    m_helpings = std::max(m_helpings, hit.start / longestText + 1);
            }
        }
    }
    verticalScrollBar()->setValue(0);
    rebuild();
}

void CellsView::paintEvent(QPaintEvent* event)
{
    FieldLayout::paintStripes(*this);
    QTextEdit::paintEvent(event);
}

void CellsView::resizeEvent(QResizeEvent* event)
{
    QTextEdit::resizeEvent(event);
    if (width() != m_builtWidth ||
        (!m_isBuilding && document()->size().height() <= event->oldSize().height() &&
         event->oldSize().height() != event->size().height()))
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
    const QScopedValueRollback building(m_isBuilding, true);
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
    centre();
    moveCursor(QTextCursor::Start);
    showFirstHit();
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
        const bool title = several && &text == &m_texts.front() && !blank &&
                           (!m_byline.isEmpty() || (brief && !text.value.startsWith('[')));
        if (&text == m_texts.data() + 1 && !m_byline.isEmpty())
            paragraph(m_byline, {}, 4);
        const bool captioned = several && !title;
        if (captioned)
            paragraph(text.name, quietFormat(), 14);
        if (blank) {
            paragraph(tr("(empty)"), quietFormat(), 0);
            continue;
        }
        QTextCharFormat format;
        format.setFont(scaledFont(font(), readingSize, title ? QFont::DemiBold : QFont::Normal));
        const qsizetype shown = longestText * m_helpings;
        const std::vector<Turn> turns = text.value.startsWith('[') && text.value.size() <= shown
                                            ? turnsOf(text.value.toStdString())
                                            : std::vector<Turn>();
        for (const Turn& turn : turns) {
            paragraph(turn.speaker, quietFormat(), 14);
            paragraph(turn.text, format, 0);
        }
        if (turns.empty())
            paragraph(text.value.left(shown), format, 0);
        if (const qsizetype rest = text.value.size() - shown; rest > 0)
            paragraph(
                tr("%1 more characters are not shown yet. Scroll on to read them.").arg(countText(rest)),
                quietFormat(), 14);
    }
}

void CellsView::insertFields(QTextCursor& cursor)
{
    if (m_fields.empty())
        return;
    const auto shown =
        std::span(m_fields).first(std::min(m_fields.size(), mostFields * std::size_t(m_helpings)));
    FieldLayout(shown, *this, quietFormat()).insert(cursor);
    if (m_fields.size() > shown.size()) {
        QTextBlockFormat below;
        below.setTopMargin(8);
        cursor.insertBlock(below);
        cursor.insertText(tr("%1 more columns are not shown yet. Scroll on to read them.")
                              .arg(countText(m_fields.size() - shown.size())),
                          quietFormat());
    }
}

} // namespace plateau
