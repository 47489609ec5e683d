#include "ui/labeling/LabelActions.h"

#include "ui/Workspace.h"

#include <QAction>

namespace plateau {

namespace {
constexpr int extraChecks = 20;
}

LabelActions::LabelActions(Workspace& workspace, QObject* parent)
    : QObject(parent)
    , later(make("later", tr("Decide &Later"), {Qt::Key_Space}))
    , exclude(make("exclude", tr("E&xclude Item"), {Qt::Key_Delete}))
    , undo(make("undo", tr("&Undo"), {Qt::CTRL | Qt::Key_Z, Qt::Key_Backspace}))
    , redo(make("redo", tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}))
    , checkMore(
          make("checkMore", tr("&Check Accuracy on %1 More Items").arg(extraChecks), {Qt::CTRL | Qt::Key_K}))
    , findClass(make("findClass", tr("&Find a Class"), {Qt::Key_Slash}))
    , useKernel(make("useKernel", tr("Use a &Kernel Model"), {Qt::CTRL | Qt::Key_U}))
    , m_workspace(workspace)
{
    later->setToolTip(tr("Put this item off. It comes back when nothing else is left."));
    exclude->setToolTip(tr("Leave this item out: it gets no label and is not asked again."));
    undo->setToolTip(tr("Take back the last answer, and show its item again."));
    checkMore->setToolTip(tr("Ask random items next, to narrow the accuracy band."));

    connect(later, &QAction::triggered, &workspace, &Workspace::later);
    connect(exclude, &QAction::triggered, &workspace, &Workspace::exclude);
    connect(undo, &QAction::triggered, &workspace, &Workspace::undo);
    connect(redo, &QAction::triggered, &workspace, &Workspace::redo);
    connect(checkMore, &QAction::triggered, &workspace, [&workspace] { workspace.checkMore(extraChecks); });
    connect(useKernel, &QAction::triggered, &workspace, [&workspace] {
        Settings settings = workspace.project().settings();
        settings.kernel = "rbf";
        workspace.setSettings(settings);
    });
    connect(&workspace, &Workspace::statusChanged, this, [this] {
        useKernel->setEnabled(m_workspace.isOpen() && m_workspace.status().advice.kernelBetter &&
                              !m_workspace.project().settings().hasKernel());
    });
    useKernel->setEnabled(false);
    connect(&workspace, &Workspace::edited, this, &LabelActions::refresh);
    refresh();
}

QAction* LabelActions::make(const char* name, const QString& text, const QList<QKeySequence>& keys)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcuts(keys);
    action->setAutoRepeat(false);
    return action;
}

void LabelActions::setActive(bool active)
{
    m_active = active;
    refresh();
}

void LabelActions::refresh()
{
    const bool open = m_active && m_workspace.isOpen();
    for (QAction* action : {later, exclude, findClass})
        action->setEnabled(open && m_workspace.current());
    if (open && m_workspace.project().settings().task == Task::Regress)
        findClass->setEnabled(false);
    undo->setEnabled(open && !m_workspace.project().log().undoable().empty());
    redo->setEnabled(open && !m_workspace.project().log().redoable().empty());
    checkMore->setEnabled(open && m_workspace.checksLeft() > 0);
}

} // namespace plateau
