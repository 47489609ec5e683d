#include "ui/review/ReviewBar.h"

#include "ui/review/TileDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace plateau {
namespace {

constexpr int showMistakes = -1;

int orderCode(const ReviewSort& sort)
{
    return 2 * int(sort.by) + int(sort.descending);
}

std::optional<ClassId> chosenClass(const QComboBox* box)
{
    return box->currentIndex() > 0 ? std::optional(box->currentData().toInt()) : std::nullopt;
}

void chooseData(QComboBox* box, int data)
{
    const QSignalBlocker quiet(box);
    box->setCurrentIndex(std::max(box->findData(data), 0));
}

} // namespace

ReviewBar::ReviewBar()
    : m_search(new QLineEdit)
    , m_match(makeChoice("reviewMatch", tr("How to search")))
    , m_likeChip(new PageButton({}))
    , m_show(makeChoice("reviewShow", tr("Which items to show")))
    , m_label(makeChoice("reviewLabel", tr("Only items with this label")))
    , m_predicted(makeChoice("reviewPrediction", tr("Only items with this prediction")))
    , m_order(makeChoice("reviewOrder", tr("The order of the items")))
    , m_grid(new PageButton({}))
    , m_column(makeChoice("reviewColumn", tr("The column to filter by")))
    , m_condition(new QLineEdit)
    , m_tileSide(new QSlider(Qt::Horizontal))
{
    m_search->setObjectName("search");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search for words, or a \"phrase\""));
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumWidth(140);
    m_search->installEventFilter(this);
    m_likeChip->setToolTip(tr("Show other items too"));
    m_likeChip->hide();
    m_grid->setObjectName("thumbnails");

    m_match->addItems({tr("All words"), tr("Any word")});
    m_condition->setAccessibleName(tr("What the column must hold"));
    m_condition->setPlaceholderText(tr("> 5, 2..7, text"));
    m_condition->setFixedWidth(120);
    m_condition->installEventFilter(this);
    m_tileSide->setAccessibleName(tr("Size of the pictures"));
    m_tileSide->setToolTip(m_tileSide->accessibleName());
    m_tileSide->setRange(64, 320);
    m_tileSide->setSingleStep(16);
    m_tileSide->setValue(TileDelegate::usualSide);
    m_tileSide->setFixedWidth(90);
    m_tileSide->setFocusPolicy(Qt::TabFocus);

    using Show = ReviewFilter::Show;
    for (const auto& [text, show] : {std::pair(tr("All items"), Show::All),
                                     {tr("Labeled"), Show::Labeled},
                                     {tr("Unlabeled"), Show::Unlabeled},
                                     {tr("Later"), Show::Later},
                                     {tr("Discarded"), Show::Excluded},
                                     {tr("Flagged"), Show::Flagged},
                                     {tr("With a note"), Show::Noted},
                                     {tr("Conflicts"), Show::Conflict}})
        m_show->addItem(text, int(show));
    m_show->addItem(tr("Likely mistakes"), showMistakes);

    using By = ReviewSort::By;
    m_order->addItem(tr("Usual order"), orderCode({}));
    const auto addOrders = [this](By by, const QString& ascending, const QString& descending) {
        m_order->addItem(ascending, orderCode({by, false}));
        m_order->addItem(descending, orderCode({by, true}));
    };
    addOrders(By::Item, tr("First item first"), tr("Last item first"));
    addOrders(By::Label, tr("Label, rising"), tr("Label, falling"));
    addOrders(By::Prediction, tr("Prediction, rising"), tr("Prediction, falling"));
    addOrders(By::Confidence, tr("Confidence, rising"), tr("Confidence, falling"));
    addOrders(By::Annotator, tr("Annotator, A to Z"), tr("Annotator, Z to A"));
    addOrders(By::Time, tr("Oldest label first"), tr("Newest label first"));
    addOrders(By::Note, tr("Note, A to Z"), tr("Note, Z to A"));

    withLayout(this, hbox({{m_search, 1},
                           m_match,
                           m_column,
                           m_condition,
                           m_likeChip,
                           m_show,
                           m_label,
                           m_predicted,
                           m_order,
                           m_tileSide,
                           m_grid}));

    m_typing.setSingleShot(true);
    m_typing.setInterval(200);
    connect(&m_typing, &QTimer::timeout, this, &ReviewBar::announce);
    connect(m_search, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_condition, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_tileSide, &QSlider::valueChanged, this, &ReviewBar::tileSideChosen);
    connect(m_grid, &QPushButton::clicked, this, [this] { chooseGrid(!m_isGrid); });
    connect(m_likeChip, &QPushButton::clicked, this, [this] {
        m_like.reset();
        m_revisit.reset();
        m_likeChip->hide();
        announce();
    });
}

QComboBox* ReviewBar::makeChoice(const char* name, const QString& purpose)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    box->setMaxVisibleItems(20);
    box->setMinimumWidth(100);
    box->setMaximumWidth(190);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    // A click leaves the keys with the list.
    box->setFocusPolicy(Qt::TabFocus);
    box->installEventFilter(this);
    connect(box, &QComboBox::currentIndexChanged, this, &ReviewBar::announce);
    return box;
}

void ReviewBar::announce()
{
    m_typing.stop();
    emit changed();
}

ReviewQuery ReviewBar::query() const
{
    const int show = m_show->currentData().toInt();
    const int order = m_order->currentData().toInt();
    return {
        .words = m_search->text().trimmed().toStdString(),
        .like = m_like,
        .mistakes = show == showMistakes,
        .revisit = m_revisit,
        .filter = {show == showMistakes ? ReviewFilter::Show::All : ReviewFilter::Show(show),
                   chosenClass(m_label), chosenClass(m_predicted)},
        .sort = {ReviewSort::By(order / 2), order == 0 ? m_sortColumn && m_columnDescends : order % 2 == 1},
        .match = ReviewQuery::Match(m_match->currentIndex()),
        .column = m_column->currentData().toUInt(),
        .condition = m_condition->text().trimmed(),
        .sortColumn = order == 0 ? m_sortColumn : std::nullopt};
}

void ReviewBar::setQuery(const ReviewQuery& query)
{
    m_search->setText(QString::fromStdString(query.words));
    m_condition->setText(query.condition);
    m_typing.stop();
    m_sortColumn = query.sortColumn;
    m_like = query.like;
    m_revisit = query.revisit;
    m_likeChip->setText(m_revisit
                            ? tr("Earlier items  ✕")
                            : tr("Like item %1  ✕").arg(countText(std::size_t(m_like.value_or(0)) + 1)));
    m_likeChip->setVisible(m_like || m_revisit);
    chooseData(m_show, query.mistakes ? showMistakes : int(query.filter.show));
    chooseData(m_label, query.filter.labelClass.value_or(-1));
    chooseData(m_predicted, query.filter.predictedClass.value_or(-1));
    chooseData(m_order, query.sortColumn ? 0 : orderCode(query.sort));
}

void ReviewBar::setClasses(const std::vector<LabelClass>& classes)
{
    if (classes == m_classes && m_label->count() > 0)
        return;
    m_classes = classes;
    bool lost = false;
    for (QComboBox* box : {m_label, m_predicted}) {
        const std::optional<ClassId> chosen = chosenClass(box);
        const QSignalBlocker quiet(box);
        box->clear();
        box->addItem(box == m_label ? tr("Any label") : tr("Any prediction"));
        for (const LabelClass& entry : classes)
            box->addItem(
                theme::swatch(theme::classColour(entry)),
                (box == m_label ? tr("Labeled %1") : tr("Predicted %1")).arg(shortText(entry.name, 40)),
                entry.id);
        chooseData(box, chosen.value_or(-1));
        box->setVisible(!classes.empty());
        lost = lost || chosen != chosenClass(box);
    }
    if (lost)
        announce();
}

void ReviewBar::setHasPictures(bool pictures)
{
    m_grid->setVisible(pictures);
    chooseGrid(pictures);
}

void ReviewBar::setColumns(const std::vector<Column>& columns)
{
    const QSignalBlocker quiet(m_column);
    m_column->clear();
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (columns[at].role == Role::Numeric || columns[at].role == Role::Categorical)
            m_column->addItem(shortText(columns[at].name, 24), uint(at));
    }
    m_column->setVisible(m_column->count() > 0);
    m_condition->setVisible(m_column->count() > 0);
    m_match->setVisible(!columnsWith(columns, Role::Text).empty());
}

void ReviewBar::offerMeaning(bool offered)
{
    constexpr int meaning = int(ReviewQuery::Match::Meaning);
    if (offered && m_match->count() == meaning)
        m_match->addItem(tr("By meaning"));
    else if (!offered)
        m_match->removeItem(meaning);
}

void ReviewBar::sortByColumn(std::size_t column)
{
    m_columnDescends = query().sortColumn == column && !m_columnDescends;
    m_sortColumn = column;
    chooseData(m_order, 0);
    announce();
}

void ReviewBar::chooseGrid(bool grid)
{
    m_isGrid = grid;
    m_tileSide->setVisible(grid);
    m_grid->setText(grid ? tr("As a table") : tr("As pictures"));
    emit gridChosen(grid);
}

void ReviewBar::sortBy(ReviewSort::By by)
{
    m_sortColumn.reset();
    const ReviewSort now = query().sort;
    chooseData(m_order, orderCode({by, now.by == by && !now.descending}));
    announce();
}

void ReviewBar::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

bool ReviewBar::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const int key = press->key();
    if (event->type() == QEvent::ShortcutOverride) {
        // In a list of choices, Space and letters must not label the selection.
        const bool claimed = !press->text().isEmpty() &&
                             !press->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
        event->setAccepted(claimed);
        return claimed;
    }
    if (key != Qt::Key_Return && key != Qt::Key_Enter && (key != Qt::Key_Down || watched != m_search))
        return false;
    if (m_typing.isActive())
        announce();
    emit searchEnded();
    return true;
}

} // namespace plateau
