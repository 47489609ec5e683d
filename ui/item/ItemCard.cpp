#include "ui/item/ItemCard.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/io/images/Pictures.h"
#include "core/io/table/ColumnNames.h"
#include "core/project/Project.h"
#include "core/project/intake/Encoding.h"
#include "ui/item/CellsView.h"
#include "ui/item/ImageView.h"
#include "ui/item/PictureCache.h"
#include "ui/widgets/Layouts.h"

#include <QKeyEvent>

#include <cmath>

namespace plateau {

ItemCard::ItemCard(QWidget* parent)
    : QFrame(parent)
    , m_number(new QuietLine)
    , m_remark(new QuietLine)
    , m_cache(new PictureCache(this))
    , m_pictureRow(new QWidget)
    , m_cells(new CellsView)
    , m_message(new QWidget)
    , m_headline(headingLabel({}, 1.7))
    , m_text(plainLabel())
{
    setFrameShape(QFrame::StyledPanel);
    setAccessibleName(tr("Item"));
    setFocusPolicy(Qt::ClickFocus);
    m_number->setObjectName("itemNumber");
    m_remark->setObjectName("itemRemark");
    m_remark->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    withLayout(m_pictureRow, hbox({}));

    m_headline->setObjectName("cardHeadline");
    for (QLabel* label : {m_headline, m_text}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
    }
    withLayout(m_message, vbox({Stretch(), m_headline, m_text, Stretch()}));
    withLayout(this, vbox({hbox({m_number, {m_remark, 1}}), {m_pictureRow, 3}, {m_cells, 1}, {m_message, 1}}),
               {20, 14, 20, 16});
}

bool ItemCard::showItem(const Project& project, ItemId item, const QString& remark)
{
    std::vector<std::string> cells;
    try {
        cells = readableCells(project.columns(), project.cells(item));
        const QString identity = project.path() + '\n' + QString::number(project.labels().items().count());
        if (std::exchange(m_spreadOf, identity) != identity)
            m_spread = columnsWith(project.columns(), Role::Numeric).empty()
                           ? ColumnSpread()
                           : ColumnSpread(sampleRows(project.state()));
    } catch (const std::exception& error) {
        showMessage(tr("This item cannot be read"), QString::fromUtf8(error.what()));
        return false;
    }
    m_keywords = keywordMarks(project.labels().classes());
    applyMarks();
    showCells(project.columns(), cells, item, remark, project.imageFolder());
    if (project.labels().flags().contains(item))
        m_number->setText(tr("%1  ·  ⚑ Flagged").arg(m_number->text()));
    preloadPictures(project);
    return true;
}

void ItemCard::showCells(const std::vector<Column>& columns, const std::vector<std::string>& cells,
                         ItemId item, const QString& remark, const QString& imageFolder)
{
    QStringList pictures;
    std::vector<NamedCell> texts;
    std::vector<NamedCell> fields;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Column& column = columns[i];
        if (showsAnswer(column) || (column.role == Role::Ignored && !m_showsIgnored))
            continue;
        if (column.role == Role::Image) {
            if (!isMissing(cells[i]))
                pictures << picturePath(imageFolder, trimmed(cells[i]));
            // A path may give the answer away, as an ignored column may.
            if (!m_showsIgnored && !isMissing(cells[i]))
                continue;
        }
        const QString name = column.name.empty() ? tr("Column %1").arg(i + 1) : shortText(column.name, 80);
        (column.role == Role::Text ? texts : fields)
            .push_back({name, QString::fromStdString(cells[i]), m_spread.placeOf(i, cells[i])});
    }

    // Not hasFocus(), which is false while a dialog is in front. Left to Qt, the focus of a hidden view
    // would pass to the first class button.
    const bool focused = window()->focusWidget() == this || window()->focusWidget() == m_cells;
    if (focused)
        setFocus();
    m_number->setText(tr("Item %1").arg(countText(std::size_t(item) + 1)));
    m_remark->setText(remark);
    m_message->hide();
    showPictures(pictures);
    m_cells->setVisible(!texts.empty() || !fields.empty());
    m_cells->setCells(std::move(texts), std::move(fields),
                      holdsReferences(columns) ? shortText(citationOf(columns, cells), 600) : QString());
    if (focused)
        takeFocus();
}

void ItemCard::showMessage(const QString& headline, const QString& text)
{
    if (window()->focusWidget() == m_cells)
        setFocus();
    m_number->clear();
    m_remark->clear();
    m_pictureRow->hide();
    m_cells->hide();
    m_headline->setText(headline);
    m_text->setText(text);
    m_message->show();
}

void ItemCard::markSearch(const QString& query)
{
    m_query = query;
    applyMarks();
}

void ItemCard::markReasons(std::vector<TextMark> reasons)
{
    m_reasons = std::move(reasons);
    applyMarks();
}

void ItemCard::applyMarks()
{
    std::vector<TextMark> marks = m_keywords;
    marks.insert(marks.end(), m_reasons.begin(), m_reasons.end());
    if (!m_query.isEmpty())
        marks.push_back(searchMark(m_query));
    m_cells->setMarks(std::move(marks));
}

void ItemCard::forgetProject()
{
    m_keywords.clear();
    m_spread = {};
    m_spreadOf.clear();
    applyMarks();
}

void ItemCard::takeFocus()
{
    if (m_cells->isHidden())
        setFocus();
    else
        m_cells->setFocus();
}

void ItemCard::zoomPictures(double factor)
{
    if (m_pictureRow->isHidden())
        return m_cells->zoom(std::cbrt(factor));
    bool isZoomed = false;
    for (ImageView* picture : m_pictures) {
        picture->setZoom(picture->zoom() * factor);
        isZoomed = isZoomed || (picture->isVisible() && picture->zoom() > 1);
    }
    if (isZoomed)
        setFocus();
    else if (hasFocus())
        takeFocus();
}

void ItemCard::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const QPointF way(int(key == Qt::Key_Left) - int(key == Qt::Key_Right),
                      int(key == Qt::Key_Up) - int(key == Qt::Key_Down));
    if (way.isNull() || m_pictureRow->isHidden()) {
        QFrame::keyPressEvent(event);
        return;
    }
    for (ImageView* picture : m_pictures)
        picture->pan(way * picture->height() / 6);
}

void ItemCard::preloadPictures(const Project& project)
{
    const std::vector<std::size_t> columns = columnsWith(project.columns(), Role::Image);
    if (columns.empty())
        return;
    try {
        for (const Question& question : project.upcoming(4)) {
            const std::vector<std::string> cells = project.cells(question.item);
            for (const std::size_t column : columns)
                m_cache->preload(project.imagePath(cells[column]));
        }
    } catch (const std::exception&) {
        return; // An item that cannot be read says so when its turn comes.
    }
}

void ItemCard::showPictures(const QStringList& paths)
{
    m_cache->dropWaiting();
    while (std::ssize(m_pictures) < paths.size()) {
        m_pictures.push_back(new ImageView(*m_cache));
        connect(m_pictures.back(), &ImageView::relinkRequested, this, &ItemCard::relinkRequested);
        m_pictureRow->layout()->addWidget(m_pictures.back());
    }
    for (qsizetype i = 0; ImageView * picture : m_pictures) {
        picture->setVisible(i < paths.size());
        if (i < paths.size())
            picture->load(paths[i]);
        ++i;
    }
    m_pictureRow->setVisible(!paths.isEmpty());
}

} // namespace plateau
