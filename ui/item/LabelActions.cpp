#include "ui/item/LabelActions.h"

#include "ui/item/ClassBar.h"
#include "ui/item/NewClasses.h"
#include "ui/session/Sessions.h"

#include <QAction>

namespace plateau {

namespace {
constexpr int extraChecks = 20;
}

LabelActions::LabelActions(Sessions& sessions, QObject* parent)
    : QObject(parent)
    , later(make("later", tr("Decide &Later"), {Qt::Key_Space}))
    , exclude(make("exclude", tr("&Discard Item"), {Qt::Key_Delete}))
    , clear(make("clear", tr("Cl&ear Label"), {Qt::SHIFT | Qt::Key_Delete}))
    , flag(make("flag", tr("Fla&g or Unflag"), {Qt::CTRL | Qt::Key_B}))
    , example(make("example", tr("Use as an E&xample of Its Class"), {}))
    , undo(make("undo", tr("&Undo"), {Qt::CTRL | Qt::Key_Z, Qt::Key_Backspace}))
    , redo(make("redo", tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}))
    , checkMore(
          make("checkMore", tr("&Check Accuracy on %1 More Items").arg(extraChecks), {Qt::CTRL | Qt::Key_K}))

    , useKernel(make("useKernel", tr("Use a &Kernel Model"), {Qt::CTRL | Qt::Key_U}))
    , findClass(make("findClass", tr("&Find or Name a Class"), {Qt::Key_Slash}))
    , note(make("note", tr("&Note…"), {Qt::CTRL | Qt::Key_M}))
    , similar(make("similar", tr("&More Like This"), {Qt::CTRL | Qt::Key_J}))
    , why(make("why", tr("&Why Does the Model Lean This Way?"), {Qt::CTRL | Qt::Key_I}))
    , guidelines(make("guidelines", tr("Show &Guidelines and Codebook"), {Qt::CTRL | Qt::Key_G}))
    , guesses(make("showGuesses", tr("Show the Other &Model’s Guesses"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G}))
    , likely(make("offerLikely", tr("&Put the Likeliest Classes on the Keys"), {}))
    , m_sessions(sessions)
    , m_workspace(sessions.pool)
{
    Workspace& workspace = sessions.pool;
    later->setToolTip(tr("Put this item off. It comes back when nothing else is left."));
    exclude->setToolTip(tr("Leave this item out: it gets no label and is not asked again."));
    undo->setToolTip(tr("Take back the last answer, and show its item again."));
    clear->setToolTip(tr("Take the label away, so that the item can be asked again."));
    flag->setToolTip(tr("Mark the item, to find it again in Review."));
    note->setToolTip(tr("Write a note on the item."));
    similar->setToolTip(tr("List the items that are nearest to this one."));
    why->setToolTip(tr("Show the model’s guess, and the words or columns that weigh most."));
    why->setCheckable(true);
    guidelines->setCheckable(true);
    guidelines->setChecked(true);
    guesses->setCheckable(true);
    likely->setCheckable(true);
    likely->setChecked(true);
    connect(&workspace, &Workspace::projectChanged, guesses, [this] { guesses->setChecked(false); });
    checkMore->setToolTip(tr("Ask random items next, to narrow the accuracy band."));

    connectAnswers();
    connect(undo, &QAction::triggered, this, [&sessions] { sessions.current().undo(); });
    connect(redo, &QAction::triggered, this, [&sessions] { sessions.current().redo(); });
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
    sessions.connect(&Session::edited, this, [this] {
        if (!m_selection)
            why->setChecked(false);
        refresh();
    });
    refresh();
}

void LabelActions::connectAnswers()
{
    const auto offer = [this](QAction* action, bool (Workspace::*toAsked)(),
                              void (Project::*toMany)(std::span<const ItemId>)) {
        connect(action, &QAction::triggered, this, [this, toAsked, toMany] {
            if (!m_selection && toAsked)
                (m_workspace.*toAsked)();
            else if (m_selection && apply(toMany))
                emit selectionAnswered();
        });
    };
    offer(later, &Workspace::later, &Project::skipMany);
    offer(exclude, &Workspace::exclude, &Project::excludeMany);
    offer(clear, nullptr, &Project::clear);
    connect(example, &QAction::triggered, this, [this] {
        m_workspace.edit([chosen = item()](Project& project) {
            project.asOneAction([&] {
                for (const ClassId id : project.labels().markOf(chosen).label.classes())
                    addAsExample(project, chosen, id);
            });
        });
    });
    connect(flag, &QAction::triggered, this, [this] {
        apply([](Project& project, std::span<const ItemId> items) {
            const std::set<ItemId>& flags = project.labels().flags();
            project.setFlag(items,
                            std::ranges::any_of(items, [&](ItemId each) { return !flags.contains(each); }));
        });
    });
}

bool LabelActions::apply(const Answer& answer)
{
    std::vector<ItemId> items = m_selection ? m_selection() : std::vector{item()};
    const std::size_t count = items.size();
    const Workspace::Edit edit = [answer, items = std::move(items)](Project& project) {
        answer(project, items);
    };
    if (count <= largeSelection)
        return m_workspace.edit(edit);
    emit largeEditRequested(count, edit);
    return false;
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

void LabelActions::setSelection(Selection selection, ItemId current)
{
    if (bool(selection) != bool(m_selection))
        why->setChecked(false);
    m_selection = std::move(selection);
    m_selected = current;
    refresh();
}

ItemId LabelActions::item() const
{
    return m_selection ? m_selected : m_sessions.current().asked();
}

void LabelActions::refresh()
{
    const bool active = m_active || m_selection;
    const bool open = active && m_workspace.isOpen();
    for (QAction* action : {later, exclude, clear, flag, example, note, similar, why, checkMore})
        action->setVisible(!m_sessions.stream.isOpen());
    for (QAction* action : {later, exclude, flag, note, similar, why})
        action->setEnabled(open && item() >= 0);
    findClass->setEnabled(active && item() >= 0 &&
                          (!m_workspace.isOpen() || m_workspace.project().task().hasClasses));
    example->setEnabled(open && m_selection && item() >= 0 &&
                        !m_workspace.project().labels().markOf(item()).label.classes().empty());
    clear->setEnabled(open && m_selection && item() >= 0);
    const Session& session = m_sessions.current();
    const auto isDescribed = [](const LabelClass& each) {
        return !each.definition.empty() || !each.examples.empty();
    };
    guidelines->setEnabled(session.isOpen() && (!session.guidelines().empty() ||
                                                std::ranges::any_of(session.classes(), isDescribed)));
    guesses->setEnabled(m_workspace.isOpen() && m_workspace.project().state().guesses);
    likely->setEnabled(m_workspace.isOpen() && m_workspace.classes().size() > ClassBar::mostOnKeys);
    undo->setEnabled(active && m_sessions.current().canUndo());
    redo->setEnabled(active && m_sessions.current().canRedo());
    checkMore->setEnabled(open && m_workspace.checksLeft() > 0);
}

} // namespace plateau
