#include "ui/item/AnswerBar.h"

#include "ui/item/ClassBar.h"
#include "ui/item/NewClasses.h"
#include "ui/item/NumberBar.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QShortcut>

namespace plateau {

AnswerBar::AnswerBar(Workspace& workspace, std::function<std::vector<ItemId>()> selection)
    : m_workspace(workspace)
    , m_selection(std::move(selection))
    , m_classes(new ClassBar)
    , m_number(new NumberBar(workspace))
    , m_done(m_selection ? new KeyButton(tr("None of these"), {})
                         : new KeyButton({}, tr("Enter"), QColor(0x5b, 0x64, 0x72)))
{
    withLayout(this, vbox({m_classes, m_number}, 12));
    m_number->setEnabled(false);
    m_classes->setRoomy(!m_selection);

    connect(m_done, &QPushButton::clicked, this, &AnswerBar::enter);
    connect(m_classes, &ClassBar::named, this, &AnswerBar::name);
    connect(m_classes, &ClassBar::chosen, this, &AnswerBar::choose);
    connect(m_classes, &ClassBar::searchEnded, this, &AnswerBar::left);
    connect(m_number, &NumberBar::entered, this, [this](const Label& number) {
        emit left();
        emit entered(number);
    });
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_item = -1;
        m_ticked.clear();
        m_fresh.clear();
    });
    if (m_selection)
        return;
    m_done->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->addWidget(m_done);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        auto* shortcut = new QShortcut(QKeySequence(key), m_done);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, &AnswerBar::enter);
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
    if (item != m_item)
        m_fresh.clear();
    showClasses(classes);
    m_classes->setVisible(!numbers);
    m_classes->setEnabled(!numbers && answerable);
    m_classes->mark(replayed && !numbers ? std::optional(replayed->classId()) : std::nullopt);
    m_number->setVisible(numbers);
    m_number->setEnabled(numbers && answerable);
    m_number->showItem(item, replayed && numbers ? std::optional(replayed->number()) : std::nullopt);
    m_done->setVisible(ticks());
    m_done->setEnabled(answerable && !(classes.empty() && m_fresh.empty()));
    tick(ticks() && (answerable || !m_selection) ? ticksOf(item) : ClassSet());
    m_item = item;
}

void AnswerBar::showClasses(std::vector<LabelClass> classes)
{
    using enum ClassBar::NewClasses;
    if (!m_workspace.isOpen())
        return m_classes->setClasses(classes, Refused);
    // A project that came with no classes is one whose classes grow.
    const std::vector<Event>& events = m_workspace.project().log().events();
    const bool grows = events.empty() || events.front().reason != Reason::Given;
    classes.insert(classes.end(), m_fresh.begin(), m_fresh.end());
    m_classes->setClasses(classes,
                          classes.size() >= classLimit ? Refused
                          : grows                      ? Invited
                                                       : Allowed,
                          m_digits);
    m_classes->offer(m_likely);
}

void AnswerBar::setLikely(const QString& digits, const ClassSet& classes)
{
    m_digits = digits;
    m_likely = classes;
}

void AnswerBar::name(const std::string& name)
{
    if (m_selection) {
        emit named(name);
        return;
    }
    const ClassId id = m_fresh.empty() ? ClassId(m_workspace.project().log().nextClassId() + classLimit)
                                       : m_fresh.back().id + 1;
    m_fresh.push_back({id, name, {}, "#5b6472"});
    m_ticked.push_back(id);
    if (!ticks())
        return enter();
    showClasses(m_workspace.classes());
    m_done->setEnabled(true);
    tick(m_ticked);
}

void AnswerBar::enter()
{
    const std::vector<LabelClass> fresh = ticks() ? m_fresh : std::exchange(m_fresh, {});
    const ClassSet ticked = ticks() ? m_ticked : std::exchange(m_ticked, {});
    if (fresh.empty()) {
        emit entered(m_selection ? Label() : Label::ofClasses(ticked));
        return;
    }
    m_workspace.edit([fresh, ticked, item = m_item](Project& project) {
        project.asOneAction([&] {
            ClassSet classes = ticked;
            for (const LabelClass& each : fresh)
                std::ranges::replace(classes, each.id, obtainClass(project, each.name));
            project.label(item, Label::ofClasses(classes));
        });
    });
}

/// The classes that all of a selection has. A new question starts with none, or with the answer that was just
/// undone.
ClassSet AnswerBar::ticksOf(ItemId item) const
{
    const LabelLog& log = m_workspace.project().log();
    ClassSet classes;
    for (const LabelClass& each : log.labels().classes())
        classes.push_back(each.id);
    for (const LabelClass& each : m_fresh)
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
        const bool isBack = std::ranges::count(undone, EventKind::Label, &Event::kind) == 1 &&
                            undone.back().kind == EventKind::Label && undone.back().item == item;
        keep(isBack ? log.labels().answerOf(undone.back()) : Label());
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
    // A new class that is unticked was a slip.
    if (std::erase_if(m_fresh, [&](const LabelClass& each) { return each.id == id; }) > 0) {
        showClasses(m_workspace.classes());
        m_done->setEnabled(!m_workspace.classes().empty() || !m_fresh.empty());
        tick(m_ticked);
    }
}

void AnswerBar::tick(ClassSet classes)
{
    m_ticked = std::move(classes);
    m_classes->tick(m_ticked);
    QStringList names;
    for (const ClassId id : m_selection ? ClassSet() : m_ticked) {
        const LabelClass* known = m_workspace.project().labels().findClass(id);
        names << shortText(known ? known->name : std::ranges::find(m_fresh, id, &LabelClass::id)->name, 30);
    }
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
    else if (m_classes->isEnabled() && m_classes->takesLetters() && text[0].isLetter())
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
