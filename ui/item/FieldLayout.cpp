#include "ui/item/FieldLayout.h"

#include "ui/widgets/Theme.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QScrollBar>
#include <QTextEdit>
#include <QTextLayout>
#include <QTextTable>

#include <algorithm>

namespace plateau {

namespace {

constexpr int cellPadding = 4;
constexpr int gapBelowText = 16;
constexpr int stripedProperty = QTextFormat::UserProperty;

constexpr int placeProperty = QTextFormat::UserProperty + 1;

QColor stripeColor(const QWidget& view)
{
    return theme::mix(view.palette().color(QPalette::Base), view.palette().color(QPalette::Text), 0.04);
}

/// The viewport without the document's side margins.
QRectF pageOf(const QTextEdit& view)
{
    const QTextFrameFormat page = view.document()->rootFrame()->frameFormat();
    return QRectF(view.viewport()->rect()).adjusted(page.leftMargin(), 0, -page.rightMargin(), 0);
}

/// Under each number of the block, a track from its column's lowest to its highest, with a dot at its place.
void paintPlaces(QPainter& painter, const QTextEdit& view, const QTextBlock& block)
{
    constexpr double trackLength = 64;
    for (QTextBlock::iterator part = block.begin(); !part.atEnd(); ++part) {
        const QVariant place = part.fragment().charFormat().property(placeProperty);
        if (!place.isValid() || block.layout()->lineCount() == 0)
            continue;
        // A cursor would know the place too, but it shapes the whole line again to find it.
        const qsizetype tab =
            block.text().left(part.fragment().position() - block.position()).count(u'\t') - 1;
        const QPointF left = view.document()->documentLayout()->blockBoundingRect(block).topLeft() +
                             block.layout()->lineAt(0).rect().bottomLeft() +
                             QPointF(tab < 0 ? 0 : block.blockFormat().tabPositions().value(tab).position,
                                     1 - view.verticalScrollBar()->value());
        painter.fillRect(QRectF(left.toPoint(), QSizeF(trackLength, 1)),
                         view.palette().color(QPalette::Dark));
        painter.fillRect(
            QRectF(left.toPoint() + QPointF(place.toDouble() * (trackLength - 6), -1), QSizeF(6, 3)),
            theme::colour(theme::Tone::Accent, view.palette()));
    }
}

/// Tabs, line breaks and right-to-left scripts would disturb the rest of a line.
bool staysInPlace(const QString& text)
{
    return std::ranges::all_of(text, [](QChar letter) {
        const QChar::Direction direction = letter.direction();
        return letter.isPrint() && direction != QChar::DirR && direction != QChar::DirAL &&
               (letter == u' ' || !letter.isSpace());
    });
}

} // namespace

FieldLayout::FieldLayout(std::span<const NamedCell> fields, QTextEdit& view, QTextCharFormat nameFormat)
    : m_fields(fields)
    , m_view(view)
    , m_belowText(!view.document()->isEmpty())
    , m_nameFormat(std::move(nameFormat))
{
    const QFontMetrics metrics = view.fontMetrics();
    for (const NamedCell& field : fields)
        m_widestName = std::max(m_widestName, metrics.horizontalAdvance(field.name));
    // Fewer columns are better than names that break in the middle.
    const int column = std::max(metrics.averageCharWidth() * 36, (m_widestName + 20) * 100 / 62);
    const int room = m_belowText ? 1 : view.width() / column;
    const int count = int(fields.size());
    m_across = std::clamp((count + 11) / 12, 1, std::max(room, 1));
    m_rows = (count + m_across - 1) / m_across;

    const double needed = (m_widestName + 12.0) * m_across / std::max(view.width() - 32, 1);
    m_nameShare = std::clamp(needed, m_across == 1 ? 0.35 : 0.2, 0.62);
    m_pairWidth = pageOf(view).width() / m_across;
    m_valueFormat.setFontWeight(QFont::Medium);
}

QTextCharFormat FieldLayout::valueFormat(const NamedCell& field) const
{
    QTextCharFormat format = m_valueFormat;
    if (field.place)
        format.setProperty(placeProperty, *field.place);
    return format;
}

void FieldLayout::insert(QTextCursor& cursor) const
{
    // Both look alike. Qt lays lines out several times as fast as a table, but only a table wraps its cells.
    if (fitsOnLines())
        insertLines(cursor);
    else
        insertTable(cursor);
}

bool FieldLayout::fitsOnLines() const
{
    QFont font = m_view.font();
    font.setWeight(QFont::Medium);
    const QFontMetrics metrics(font);
    const double nameWidth = m_nameShare * m_pairWidth;
    // The scroll bar may be yet to come.
    const double valueWidth = m_pairWidth - nameWidth - m_view.verticalScrollBar()->sizeHint().width();
    const auto fits = [&](const NamedCell& field) {
        return field.value.size() <= longestValue && staysInPlace(field.name) && staysInPlace(field.value) &&
               metrics.horizontalAdvance(field.value) + 2 * cellPadding <= valueWidth;
    };
    return m_widestName + 2 * cellPadding <= nameWidth && std::ranges::all_of(m_fields, fits);
}

void FieldLayout::insertLines(QTextCursor& cursor) const
{
    QList<QTextOption::Tab> tabs;
    for (int pair = 0; pair < m_across; ++pair) {
        tabs << QTextOption::Tab((pair + m_nameShare) * m_pairWidth, QTextOption::LeftTab)
             << QTextOption::Tab((pair + 1) * m_pairWidth, QTextOption::LeftTab);
    }
    QTextBlockFormat line;
    line.setTabPositions(tabs);
    line.setLeftMargin(cellPadding);

    // A document's first line takes no margin of its own.
    QTextFrameFormat page = cursor.document()->rootFrame()->frameFormat();
    page.setTopMargin(page.topMargin() + (m_belowText ? 0 : cellPadding));
    page.setBottomMargin(page.bottomMargin() + cellPadding);
    cursor.document()->rootFrame()->setFrameFormat(page);

    for (int row = 0; row < m_rows; ++row) {
        line.setTopMargin(row == 0 ? gapBelowText + cellPadding : 2 * cellPadding);
        line.setProperty(stripedProperty, row % 2 == 0);
        if (row == 0 && !m_belowText)
            cursor.setBlockFormat(line);
        else
            cursor.insertBlock(line, m_nameFormat);
        for (auto i = std::size_t(row); i < m_fields.size(); i += std::size_t(m_rows)) {
            const QString before = cursor.atBlockStart() ? QString() : QStringLiteral("\t");
            cursor.insertText(before + m_fields[i].name + u'\t', m_nameFormat);
            cursor.insertText(m_fields[i].value, valueFormat(m_fields[i]));
        }
    }
}

void FieldLayout::insertTable(QTextCursor& cursor) const
{
    QTextTableFormat grid;
    grid.setBorder(0);
    grid.setCellSpacing(0);
    grid.setCellPadding(cellPadding);
    grid.setTopMargin(m_belowText ? gapBelowText : 0);
    QList<QTextLength> widths;
    for (int pair = 0; pair < m_across; ++pair) {
        widths << QTextLength(QTextLength::PercentageLength, 100 * m_nameShare / m_across)
               << QTextLength(QTextLength::PercentageLength, 100 * (1 - m_nameShare) / m_across);
    }
    grid.setColumnWidthConstraints(widths);
    QTextTable* table = cursor.insertTable(m_rows, 2 * m_across, grid);

    QTextCharFormat stripe;
    QColor wash = m_view.palette().color(QPalette::Text);
    wash.setAlphaF(0.04F);
    stripe.setBackground(wash);
    for (int i = 0; i < m_rows * m_across; ++i) {
        QTextTableCell name = table->cellAt(i % m_rows, 2 * (i / m_rows));
        QTextTableCell value = table->cellAt(i % m_rows, 2 * (i / m_rows) + 1);
        if (i % m_rows % 2 == 0) {
            name.setFormat(stripe);
            value.setFormat(stripe);
        }
        if (i >= std::ssize(m_fields))
            continue;
        const NamedCell& field = m_fields[std::size_t(i)];
        name.firstCursorPosition().insertText(field.name, m_nameFormat);
        value.firstCursorPosition().insertText(
            field.value.size() > longestValue ? field.value.left(longestValue) + u'…' : field.value,
            valueFormat(field));
    }
    cursor.movePosition(QTextCursor::End);
}

void FieldLayout::paintStripes(QTextEdit& view)
{
    QPainter painter(view.viewport());
    const QTextDocument& document = *view.document();
    const QRectF page = pageOf(view);
    // Asking where a later line is would have all of a long text laid out.
    const int end = view.cursorForPosition(view.viewport()->rect().bottomRight()).block().position();
    for (QTextBlock block = document.begin(); block.isValid() && block.position() <= end;
         block = block.next()) {
        if (block.blockFormat().boolProperty(stripedProperty)) {
            const QRectF text = document.documentLayout()->blockBoundingRect(block);
            const double top = text.top() - cellPadding - view.verticalScrollBar()->value();
            painter.fillRect(QRectF(page.left(), top, page.width(), text.height() + 2 * cellPadding),
                             stripeColor(view));
        }
        paintPlaces(painter, view, block);
    }
}

} // namespace plateau
