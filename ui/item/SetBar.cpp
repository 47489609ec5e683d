#include "ui/item/SetBar.h"

#include "ui/item/ClassBar.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"

#include <QBoxLayout>
#include <QShortcut>

namespace plateau {

SetBar::SetBar(const Workspace& workspace, ClassBar& classes)
    : m_workspace(workspace)
    , m_classes(classes)
    , m_done(new KeyButton({}, tr("Enter"), QColor(0x5b, 0x64, 0x72)))
{
    m_done->setObjectName("setDone");
    m_done->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_done);
    const auto enter = [this] { emit entered(Label::ofClasses(m_ticked)); };
    connect(m_done, &QPushButton::clicked, this, enter);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        auto* shortcut = new QShortcut(QKeySequence(key), this);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, enter);
    }
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_item = -1;
        m_ticked.clear();
    });
}

void SetBar::showItem(ItemId item)
{
    const LabelLog& log = m_workspace.project().log();
    ClassSet classes = m_ticked;
    if (std::exchange(m_item, item) != item) {
        const std::span<const Event> undone = log.redoable();
        const bool isBack =
            undone.size() == 1 && undone.front().kind == EventKind::Label && undone.front().item == item;
        classes = isBack ? log.labels().answerOf(undone.front()).classes() : ClassSet();
    }
    std::erase_if(classes, [&](ClassId id) { return log.labels().findClass(id) == nullptr; });
    tick(std::move(classes));
}

void SetBar::toggle(ClassId id)
{
    ClassSet classes = m_ticked;
    if (std::erase(classes, id) == 0)
        classes.insert(std::ranges::upper_bound(classes, id), id);
    tick(std::move(classes));
}

void SetBar::tick(ClassSet classes)
{
    m_ticked = std::move(classes);
    m_classes.tick(m_ticked);
    QStringList names;
    for (const ClassId id : m_ticked)
        names << shortText(m_workspace.project().labels().findClass(id)->name, 30);
    m_done->setCaption(names.isEmpty() ? tr("None of these") : tr("Label it: %1").arg(names.join(" + ")));
}

} // namespace plateau
