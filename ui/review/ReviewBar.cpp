#include "ui/review/ReviewBar.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>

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
{
    m_search->setObjectName("search");
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search for words, or a \"phrase\""));
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumWidth(140);
    m_search->installEventFilter(this);
    m_likeChip->setObjectName("likeChip");
    m_likeChip->setToolTip(tr("Show other items too"));
    m_likeChip->hide();
    m_grid->setObjectName("thumbnails");

    m_match->addItems({tr("By words"), tr("By meaning")});
    m_match->hide();

    using Show = ReviewFilter::Show;
    for (const auto& [text, show] : {std::pair(tr("All items"), Show::All),
                                     {tr("Labeled"), Show::Labeled},
                                     {tr("Unlabeled"), Show::Unlabeled},
                                     {tr("Later"), Show::Later},
                                     {tr("Excluded"), Show::Excluded},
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

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_search, 1);
    for (QWidget* control :
         std::initializer_list<QWidget*>{m_match, m_likeChip, m_show, m_label, m_predicted, m_order, m_grid})
        row->addWidget(control);

    m_typing.setSingleShot(true);
    m_typing.setInterval(200);
    connect(&m_typing, &QTimer::timeout, this, &ReviewBar::announce);
    connect(m_search, &QLineEdit::textChanged, &m_typing, qOverload<>(&QTimer::start));
    connect(m_grid, &QPushButton::clicked, this, [this] { chooseGrid(!m_isGrid); });
    connect(m_likeChip, &QPushButton::clicked, this, [this] {
        m_like.reset();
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
    return {.words = m_search->text().trimmed().toStdString(),
            .like = m_like,
            .mistakes = show == showMistakes,
            .filter = {show == showMistakes ? ReviewFilter::Show::All : ReviewFilter::Show(show),
                       chosenClass(m_label), chosenClass(m_predicted)},
            .sort = {ReviewSort::By(order / 2), order % 2 == 1},
            .byMeaning = m_match->currentIndex() == 1};
}

void ReviewBar::setQuery(const ReviewQuery& query)
{
    m_search->setText(QString::fromStdString(query.words));
    m_typing.stop();
    m_like = query.like;
    m_likeChip->setText(tr("Like item %1  ✕").arg(countText(std::size_t(m_like.value_or(0)) + 1)));
    m_likeChip->setVisible(m_like.has_value());
    chooseData(m_show, query.mistakes ? showMistakes : int(query.filter.show));
    chooseData(m_label, query.filter.labelClass.value_or(-1));
    chooseData(m_predicted, query.filter.predictedClass.value_or(-1));
    chooseData(m_order, orderCode(query.sort));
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

void ReviewBar::offerMeaning(bool offered)
{
    m_match->setVisible(offered);
    if (!offered)
        m_match->setCurrentIndex(0);
}

void ReviewBar::chooseGrid(bool grid)
{
    m_isGrid = grid;
    m_grid->setText(grid ? tr("As a table") : tr("As pictures"));
    emit gridChosen(grid);
}

void ReviewBar::sortBy(ReviewSort::By by)
{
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
