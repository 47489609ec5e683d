#include "ui/item/ClassBar.h"

#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QShortcut>

namespace plateau {

ClassBar::ClassBar(QWidget* parent)
    : QWidget(parent)
    , m_finder(new QLineEdit)
    , m_grid(new QGridLayout(new QWidget))
    , m_scroll(scrolling(m_grid->parentWidget()))
{
    m_finder->setAccessibleName(tr("Find a class"));

    connect(m_finder, &QLineEdit::textChanged, this, &ClassBar::filter);

    m_grid->setContentsMargins({});
    m_grid->setSpacing(8);
    m_grid->setAlignment(Qt::AlignTop);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    withLayout(this, vbox({m_finder, m_scroll}));
    m_finder->hide();
    QCoreApplication::instance()->installEventFilter(this);
}

void ClassBar::setClasses(const std::vector<LabelClass>& classes)
{
    if (classes == m_classes)
        return;
    m_classes = classes;
    qDeleteAll(std::exchange(m_buttons, {}));
    qDeleteAll(std::exchange(m_keys, {}));
    QWidget* previous = m_finder;
    for (const LabelClass& entry : m_classes) {
        const QString key = QString::fromStdString(entry.key);
        const auto pick = [this, id = entry.id] { choose(id); };
        auto* button =
            new KeyButton(shortText(entry.name, 200), key, theme::classColour(entry), m_grid->parentWidget());
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QPushButton::clicked, this, pick);
        setTabOrder(std::exchange(previous, button), button);
        m_buttons.push_back(button);
        if (key.isEmpty())
            continue;
        auto* shortcut = new QShortcut(QKeySequence(key), this);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, pick);
        m_keys.push_back(shortcut);
    }
    // A letter that is a class's key labels at once, so it cannot start a search.
    const bool letters =
        std::ranges::any_of(m_classes, [](const LabelClass& entry) { return entry.key >= "a"; });
    m_finder->setPlaceholderText(letters ? tr("Press /, type to find a class, then press Enter")
                                         : tr("Type to find a class, then press Enter"));
    m_finder->setVisible(needsFinder());
    filter();
}

void ClassBar::mark(std::optional<ClassId> id)
{
    for (std::size_t i = 0; i < m_classes.size(); ++i)
        m_buttons[i]->setMarked(m_classes[i].id == id);
}

void ClassBar::tick(const ClassSet& classes)
{
    for (std::size_t i = 0; i < m_classes.size(); ++i)
        m_buttons[i]->setTicked(std::ranges::binary_search(classes, m_classes[i].id));
}

bool ClassBar::needsFinder() const
{
    return m_keys.size() < m_classes.size();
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
    std::vector<std::pair<int, std::size_t>> ranked;
    for (std::size_t i = 0; i < m_classes.size(); ++i) {
        const QString name = QString::fromStdString(m_classes[i].name);
        if (name == wanted)
            ranked.emplace_back(0, i);
        else if (name.compare(wanted, Qt::CaseInsensitive) == 0)
            ranked.emplace_back(1, i);
        else if (name.contains(wanted, Qt::CaseInsensitive))
            ranked.emplace_back(name.startsWith(wanted, Qt::CaseInsensitive) ? 2 : 3, i);
    }
    std::ranges::sort(ranked);
    m_matches.clear();
    for (const auto& [rank, position] : ranked)
        m_matches.push_back(position);
    arrange();
    select(0);
}

void ClassBar::arrange()
{
    int widest = 120;
    for (KeyButton* button : m_buttons) {
        widest = std::max(widest, std::min(button->sizeHint().width(), 240));
        m_grid->removeWidget(button);
    }
    const int count = std::max(int(m_buttons.size()), 1);
    const int gap = m_grid->spacing();
    const int fitting = std::clamp((width() + gap) / (widest + gap), 1, 10);
    const int rows = (count + fitting - 1) / fitting;
    const int columns = (count + rows - 1) / rows;
    for (int column = 0; column < std::max(columns, m_grid->columnCount()); ++column)
        m_grid->setColumnStretch(column, column < columns ? 1 : 0);

    std::vector<bool> shown(m_buttons.size());
    for (int place = 0; const std::size_t match : m_matches) {
        m_grid->addWidget(m_buttons[match], place / columns, place % columns);
        shown[match] = true;
        ++place;
    }
    for (std::size_t i = 0; i < m_buttons.size(); ++i)
        m_buttons[i]->setVisible(shown[i]);

    // The height ignores the search, so that the item stays still while a name is typed.
    const int rowHeight = m_buttons.empty() ? 0 : m_buttons.front()->sizeHint().height();
    m_scroll->setFixedHeight(std::max(0, std::min(rows, 3) * (rowHeight + gap) - gap));
}

void ClassBar::select(std::size_t match)
{
    m_selected = match;
    if (m_finder->text().trimmed().isEmpty() || m_matches.empty()) {
        mark({});
        return;
    }
    mark(m_classes[m_matches[match]].id);
    m_scroll->ensureWidgetVisible(m_buttons[m_matches[match]], 0, 0);
}

void ClassBar::choose(ClassId id)
{
    if (m_finder->hasFocus() || !m_finder->text().isEmpty())
        endSearch();
    emit chosen(id);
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
        if (count > 0 && !m_finder->text().trimmed().isEmpty())
            choose(m_classes[m_matches[m_selected]].id);
        return true;
    case Qt::Key_Down:
        select(count == 0 ? 0 : (m_selected + 1) % count);
        return true;
    case Qt::Key_Up:
        select(count == 0 ? 0 : (m_selected + count - 1) % count);
        return true;
    default:
        return false;
    }
}

} // namespace plateau
