#include "ui/item/AnswerBar.h"

#include "ui/item/ClassBar.h"
#include "ui/item/NumberBar.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QShortcut>

namespace plateau {

AnswerBar::AnswerBar(const Workspace& workspace, std::function<std::vector<ItemId>()> selection)
    : m_workspace(workspace)
    , m_selection(std::move(selection))
    , m_classes(new ClassBar)
    , m_number(new NumberBar(workspace))
    , m_done(m_selection ? new KeyButton(tr("None of these"), {})
                         : new KeyButton({}, tr("Enter"), QColor(0x5b, 0x64, 0x72)))
{
    withLayout(this, vbox({m_classes, m_number}, 12));
    m_number->setEnabled(false);

    const auto enter = [this] { emit entered(m_selection ? Label() : Label::ofClasses(m_ticked)); };
    connect(m_done, &QPushButton::clicked, this, enter);
    connect(m_classes, &ClassBar::chosen, this, &AnswerBar::choose);
    connect(m_classes, &ClassBar::searchEnded, this, &AnswerBar::left);
    connect(m_number, &NumberBar::entered, this, [this](const Label& number) {
        emit left();
        emit entered(number);
    });
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_item = -1;
        m_ticked.clear();
    });
    if (m_selection)
        return;
    m_done->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->addWidget(m_done);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        auto* shortcut = new QShortcut(QKeySequence(key), m_done);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, enter);
    }
}

bool AnswerBar::ticks() const
{
    return m_workspace.isOpen() && m_workspace.project().task().hasSets;
}

void AnswerBar::showItem(const std::vector<LabelClass>& classes, ItemId item, bool answerable,
                         const std::optional<Label>& replayed)
{
    // A stream, whose labels are classes, has no workspace.
    const bool numbers = m_workspace.isOpen() && !m_workspace.project().task().hasClasses;
    m_classes->setClasses(classes);
    m_classes->setVisible(!numbers);
    m_classes->setEnabled(!numbers && answerable);
    m_classes->mark(replayed && !numbers ? std::optional(replayed->classId()) : std::nullopt);
    m_number->setVisible(numbers);
    m_number->setEnabled(numbers && answerable);
    m_number->showItem(item, replayed && numbers ? std::optional(replayed->number()) : std::nullopt);
    m_done->setVisible(ticks());
    m_done->setEnabled(answerable && !classes.empty());
    tick(ticks() && (answerable || !m_selection) ? ticksOf(item) : ClassSet());
    m_item = item;
}

/// The classes that all of a selection has. A new question starts with none, or with the answer that was just
/// undone.
ClassSet AnswerBar::ticksOf(ItemId item) const
{
    const LabelLog& log = m_workspace.project().log();
    ClassSet classes;
    for (const LabelClass& each : log.labels().classes())
        classes.push_back(each.id);
    std::ranges::sort(classes);
    const auto keep = [&](const Label& label) {
        std::erase_if(classes, [&](ClassId id) { return !label.has(id); });
    };
    if (m_selection) {
        for (const ItemId each : m_selection()) {
            const Mark mark = log.labels().markOf(each);
            keep(mark.state == Mark::State::Labeled ? mark.label : Label());
        }
    } else if (item == m_item) {
        keep(Label::ofClasses(m_ticked));
    } else {
        const std::span<const Event> undone = log.redoable();
        const bool isBack =
            undone.size() == 1 && undone.front().kind == EventKind::Label && undone.front().item == item;
        keep(isBack ? log.labels().answerOf(undone.front()) : Label());
    }
    return classes;
}

void AnswerBar::choose(ClassId id)
{
    ClassSet classes = m_ticked;
    const bool has = std::erase(classes, id) == 0;
    classes.insert(std::ranges::upper_bound(classes, id), has ? 1 : 0, id);
    if (!ticks())
        emit entered(id);
    else if (m_selection)
        emit ticked(id, has);
    else
        tick(std::move(classes));
}

void AnswerBar::tick(ClassSet classes)
{
    m_ticked = std::move(classes);
    m_classes->tick(m_ticked);
    QStringList names;
    for (const ClassId id : m_selection ? ClassSet() : m_ticked)
        names << shortText(m_workspace.project().labels().findClass(id)->name, 30);
    m_done->setCaption(names.isEmpty() ? tr("None of these") : tr("Label it: %1").arg(names.join(" + ")));
}

bool AnswerBar::takeFocus()
{
    if (m_number->isEnabled())
        m_number->setFocus();
    return m_number->isEnabled();
}

bool AnswerBar::type(const QString& text)
{
    if (m_number->isEnabled())
        m_number->type(text);
    else if (m_classes->isEnabled() && m_classes->needsFinder() && text[0].isLetter())
        m_classes->find(text);
    else
        return false;
    return true;
}

void AnswerBar::findClass()
{
    if (isVisible())
        m_classes->find();
}

} // namespace plateau
