#include "ui/item/ClassBar.h"

#include "core/data/GivenLabels.h"
#include "ui/item/NewClasses.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QCollator>
#include <QCoreApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QShortcut>
#include <utility>

namespace plateau {
namespace {

/// It asks for its largest height, but gives way when the window is made smaller.
class ClassScroll final : public QScrollArea
{
public:
    explicit ClassScroll(QWidget* content)
    {
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setWidgetResizable(true);
        setWidget(content);
        setFixedHeight(0);
    }

    [[nodiscard]] QSize sizeHint() const override
    {
        return {QScrollArea::sizeHint().width(), maximumHeight()};
    }
};

} // namespace

ClassBar::ClassBar(QWidget* parent)
    : QWidget(parent)
    , m_likelyGrid(new QGridLayout)
    , m_noneLikely(theme::quietLabel(tr("No classes are suggested for this item. Type a part of a name.")))
    , m_finder(new QLineEdit)
    , m_grid(new QGridLayout(new QWidget))
    , m_scroll(new ClassScroll(m_grid->parentWidget()))
{
    m_finder->setObjectName("classFinder");
    m_finder->setAccessibleName(tr("Find a class"));

    connect(m_finder, &QLineEdit::textChanged, this, &ClassBar::filter);

    m_grid->setContentsMargins({});
    m_grid->setAlignment(Qt::AlignTop);

    auto* likely = new QGridLayout;
    withLayout(new QWidget, likely)->setObjectName("likelyClasses");
    likely->addLayout(m_likelyGrid, 0, 0);
    likely->addWidget(m_noneLikely, 0, 0);
    m_likelyGrid->setSpacing(4);
    m_noneLikely->setWordWrap(false);
    m_noneLikely->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_noneLikely->setAlignment(Qt::AlignCenter);
    m_noneLikely->setToolTip(tr("Some items come without suggestions, so that the figures stay true."));

    withLayout(this, vbox({m_likelyGrid->parentWidget(), m_finder, m_scroll}));
    m_likelyGrid->parentWidget()->hide();
    m_finder->hide();
    QCoreApplication::instance()->installEventFilter(this);
}

void ClassBar::setClasses(const std::vector<LabelClass>& classes, NewClasses naming, const QString& digits)
{
    if (classes == m_given && naming == m_naming && digits == m_digits && !m_buttons.empty())
        return;
    m_given = m_classes = classes;
    m_naming = naming;
    m_digits = digits;
    const bool many = classes.size() > mostOnKeys;
    if (many) {
        // The C locale, which scripts and servers have, collates by code point.
        QCollator collator(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
        collator.setNumericMode(true);
        std::ranges::stable_sort(m_classes, collator,
                                 [](const LabelClass& entry) { return QString::fromStdString(entry.name); });
    }
    m_grid->setSpacing(many ? 4 : 8);
    qDeleteAll(std::exchange(m_buttons, {}));
    qDeleteAll(std::exchange(m_keys, {}));
    QWidget* previous = m_finder;
    for (LabelClass& entry : m_classes) {
        if (!digits.isEmpty() && (digits + '0').contains(QString::fromStdString(entry.key)))
            entry.key.clear();
        const QString key = QString::fromStdString(entry.key);
        const auto pick = [this, position = m_buttons.size()] { choose(position); };
        auto* button =
            new KeyButton(shortText(entry.name, 200), key, theme::classColour(entry), m_grid->parentWidget());
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (!entry.definition.empty())
            button->setToolTip("<qt>" + shortText(entry.definition, 600).toHtmlEscaped() + "</qt>");
        connect(button, &QPushButton::clicked, this, pick);
        setTabOrder(std::exchange(previous, button), button);
        m_buttons.push_back(button);
        if (!key.isEmpty())
            addKey(key, pick);
    }
    makeLikelyButtons();
    auto* fresh = new KeyButton({}, "+", QColor(0x5b, 0x64, 0x72), m_grid->parentWidget());
    fresh->setObjectName("newClassButton");
    fresh->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(fresh, &QPushButton::clicked, this, [this] { choose(m_classes.size()); });
    m_buttons.push_back(fresh);
    if (many)
        std::ranges::for_each(m_buttons, &KeyButton::makeSmall);

    // A letter that is a class's key labels at once, so it cannot start a search.
    const bool letters =
        std::ranges::any_of(m_classes, [](const LabelClass& entry) { return entry.key >= "a"; });
    const QString purpose = m_classes.empty() ? tr("Type the name of a class for this item, then press Enter")
                            : naming == NewClasses::Refused
                                ? tr("Type to find a class, then press Enter")
                                : tr("Type to find a class or to name a new one, then press Enter");
    m_finder->setPlaceholderText(letters ? tr("Press / first. %1").arg(purpose) : purpose);
    m_finder->setVisible(needsFinder() || m_finder->hasFocus());
    filter();
}

void ClassBar::addKey(const QString& key, const std::function<void()>& pick)
{
    auto* shortcut = new QShortcut(QKeySequence(key), this);
    shortcut->setAutoRepeat(false);
    connect(shortcut, &QShortcut::activated, this, pick);
    m_keys.push_back(shortcut);
}

void ClassBar::makeLikelyButtons()
{
    constexpr int columns = 3;
    qDeleteAll(std::exchange(m_likelyButtons, {}));
    for (const QChar digit : m_digits) {
        const std::size_t place = m_likelyButtons.size();
        const auto pick = [this, place] {
            if (place < m_likely.size())
                choose(m_likely[place]);
        };
        auto* button = new KeyButton({}, digit, Qt::gray);
        // The page must not jump when an item comes without them.
        QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        policy.setRetainSizeWhenHidden(true);
        button->setSizePolicy(policy);
        button->setFixedHeight(button->fontMetrics().height() + 16);
        connect(button, &QPushButton::clicked, this, pick);
        addKey(digit, pick);
        m_likelyGrid->addWidget(button, int(place) / columns, int(place) % columns);
        m_likelyButtons.push_back(button);
    }
    m_likelyGrid->parentWidget()->setVisible(!m_digits.isEmpty());
    offer({});
}

void ClassBar::offer(const ClassSet& likely)
{
    m_likely.clear();
    for (std::size_t i = 0; i < m_classes.size() && m_likely.size() < m_likelyButtons.size(); ++i) {
        if (!std::ranges::binary_search(likely, m_classes[i].id))
            continue;
        KeyButton* button = m_likelyButtons[m_likely.size()];
        button->setCaption(shortText(m_classes[i].name, 200));
        button->setColour(theme::classColour(m_classes[i]));
        button->setToolTip(m_buttons[i]->toolTip());
        m_likely.push_back(i);
    }
    for (std::size_t place = 0; place < m_likelyButtons.size(); ++place)
        m_likelyButtons[place]->setVisible(place < m_likely.size());
    m_noneLikely->setVisible(m_likely.empty());
}

void ClassBar::mark(std::optional<ClassId> id)
{
    // While a name is typed, the light shows what Enter picks.
    for (std::size_t i = 0; i < m_classes.size() && !m_selected; ++i)
        m_buttons[i]->setMarked(m_classes[i].id == id);
}

void ClassBar::tick(const ClassSet& classes)
{
    for (std::size_t i = 0; i < m_classes.size(); ++i)
        m_buttons[i]->setTicked(std::ranges::binary_search(classes, m_classes[i].id));
    for (std::size_t place = 0; place < m_likely.size(); ++place)
        m_likelyButtons[place]->setTicked(std::ranges::binary_search(classes, m_classes[m_likely[place]].id));
}

bool ClassBar::needsFinder() const
{
    return m_keys.size() < m_classes.size() || m_naming == NewClasses::Invited;
}

void ClassBar::find(const QString& text)
{
    m_finder->show();
    m_finder->setFocus();
    m_finder->setText(text);
}

void ClassBar::filter()
{
    const QString wanted = m_finder->text().trimmed();
    const auto same =
        wanted.isEmpty() ? m_classes.end() : findSpelling(m_classes, wanted.toStdString(), &LabelClass::name);
    std::vector<std::pair<NameFit, std::size_t>> ranked;
    bool isNew = !wanted.isEmpty() && same == m_classes.end();
    for (std::size_t i = 0; i < m_classes.size(); ++i) {
        const NameFit fit = wanted.isEmpty() || std::cmp_equal(i, same - m_classes.begin())
                                ? NameFit::Same
                                : nameFit(wanted, QString::fromStdString(m_classes[i].name));
        isNew = isNew && fit != NameFit::SameWords;
        if (fit != NameFit::None)
            ranked.emplace_back(fit, i);
    }
    if (m_naming != NewClasses::Refused && isNew) {
        m_buttons.back()->setCaption(tr("New class “%1”").arg(shortText(wanted.toStdString(), 40)));
        ranked.emplace_back(NameFit::None, m_classes.size());
    }
    std::ranges::sort(ranked);
    m_matches.clear();
    for (const auto& [rank, position] : ranked)
        m_matches.push_back(position);
    arrange();
    // A near miss may be a typo or a new name, so a quick Enter must neither pick the class nor make one.
    select(ranked.empty() || ranked.front().first == NameFit::Typo ? std::nullopt
                                                                   : std::optional<std::size_t>(0));
}

void ClassBar::arrange()
{
    const bool many = m_classes.size() > mostOnKeys;
    int widest = 120;
    for (KeyButton* button : m_buttons) {
        if (button != m_buttons.back())
            widest = std::max(widest, std::min(button->sizeHint().width(), many ? 210 : 240));
        m_grid->removeWidget(button);
    }
    const int count = std::max(int(m_classes.size()), 1);
    const int gap = m_grid->spacing();
    const int fitting = std::clamp((width() + gap) / (widest + gap), 1, 10);
    const int rows = (count + fitting - 1) / fitting;
    // The button for a new class is wider than most, so a search that offers it has few columns.
    const bool offersNew = !m_matches.empty() && m_matches.back() == m_classes.size();
    const int columns =
        offersNew ? std::clamp(int(m_matches.size()), 2, std::max(fitting, 2)) : (count + rows - 1) / rows;
    for (int column = 0; column < std::max(columns, m_grid->columnCount()); ++column)
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);

    std::vector<bool> shown(m_buttons.size());
    for (int place = 0; const std::size_t match : m_matches) {
        m_grid->addWidget(m_buttons[match], place / columns, place % columns);
        shown[match] = true;
        ++place;
    }
    // Each button that is shown would have all the others laid out again.
    m_grid->setEnabled(false);
    for (std::size_t i = 0; i < m_buttons.size(); ++i)
        m_buttons[i]->setVisible(shown[i]);
    m_grid->setEnabled(true);
    m_grid->activate();

    // The height ignores the search, so that the item stays still while a name is typed.
    const int rowHeight = m_buttons.empty() ? 0 : m_buttons.front()->sizeHint().height();
    // The item, and the rest of the page, keep about 36 lines.
    const int spare =
        m_roomy ? window()->height() - 36 * fontMetrics().lineSpacing() : window()->height() / 6;
    const auto heightOf = [&](int most) {
        return std::max(0, std::min(rows, most) * (rowHeight + gap) - gap);
    };
    m_scroll->setMinimumHeight(heightOf(3));
    m_scroll->setMaximumHeight(heightOf(std::max(3, many ? spare / (rowHeight + gap) : 0)));
}

void ClassBar::select(std::optional<std::size_t> match)
{
    m_selected = m_finder->text().trimmed().isEmpty() ? std::nullopt : match;
    for (std::size_t i = 0; i < m_buttons.size(); ++i)
        m_buttons[i]->setMarked(m_selected && m_matches[*m_selected] == i);
    if (m_selected)
        m_scroll->ensureWidgetVisible(m_buttons[m_matches[*m_selected]], 0, 0);
}

void ClassBar::choose(std::size_t button)
{
    const std::string name = m_finder->text().simplified().toStdString();
    if (m_finder->hasFocus() || !m_finder->text().isEmpty())
        endSearch();
    if (button < m_classes.size())
        emit chosen(m_classes[button].id);
    else
        emit named(name);
}

void ClassBar::endSearch()
{
    m_finder->clear();
    emit searchEnded();
    m_finder->setVisible(needsFinder());
}

void ClassBar::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

/// On French and Czech keyboards the digits need Shift. This lets their keys work without it, by their place.
bool ClassBar::takeDigitKey(const QWidget* receiver, QKeyEvent* press)
{
    // As X11 and Wayland number the keys from 1 to 0.
    constexpr quint32 firstKey = 10;
    constexpr quint32 keyCount = 10;
    const quint32 place = press->nativeScanCode() - firstKey;
    if (place >= keyCount || press->modifiers() != Qt::NoModifier ||
        (press->key() >= Qt::Key_0 && press->key() <= Qt::Key_9) || !receiver ||
        receiver->window() != window() || receiver->inherits("QLineEdit") || !isVisible() || !isEnabled())
        return false;
    const auto shortcut =
        std::ranges::find(m_keys, QKeySequence(QString::number((place + 1) % keyCount)), &QShortcut::key);
    if (shortcut == m_keys.end())
        return false;
    press->accept();
    if (press->type() == QEvent::KeyPress && !press->isAutoRepeat())
        emit(*shortcut)->activated();
    return true;
}

bool ClassBar::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize && watched == window() && m_classes.size() > mostOnKeys)
        arrange();
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    auto* press = static_cast<QKeyEvent*>(event);
    if (watched != m_finder)
        return takeDigitKey(qobject_cast<QWidget*>(watched), press);

    // While a name is typed, Enter picks it, whatever else the key does on the page.
    if (event->type() == QEvent::ShortcutOverride) {
        const bool picks =
            !m_finder->text().isEmpty() && (press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter);
        event->setAccepted(picks);
        return picks;
    }
    const std::size_t count = m_matches.size();
    switch (press->key()) {
    case Qt::Key_Escape:
        endSearch();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_selected && !press->isAutoRepeat())
            choose(m_matches[*m_selected]);
        else if (count > 0 && !m_selected)
            select(0);
        return true;
    case Qt::Key_Down:
    case Qt::Key_Up:
        if (count > 0 && press->key() == Qt::Key_Down)
            select(m_selected ? (*m_selected + 1) % count : 0);
        else if (count > 0)
            select((m_selected.value_or(0) + count - 1) % count);
        return true;
    default:
        return false;
    }
}

} // namespace plateau
