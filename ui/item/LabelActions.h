#pragma once

#include "core/base/Ids.h"

#include <QObject>

#include <functional>
#include <span>
#include <vector>

class QAction;

namespace plateau {

class Project;
class Workspace;
struct Sessions;

/// What can be done to the item on screen, or to the selection of the Review view, for menus, buttons and
/// keys alike. Each action is enabled only while it applies, and none repeats when its key is held down.
class LabelActions final : public QObject
{
    Q_OBJECT

public:
    using Selection = std::function<std::vector<ItemId>()>;

    using Answer = std::function<void(Project&, std::span<const ItemId>)>;

    /// A change to more items than this is asked about first, and made in the background.
    static constexpr std::size_t largeSelection = 10'000;

    LabelActions(Sessions& sessions, QObject* parent);

    /// False while something else gives the answers, or the item is out of sight.
    void setActive(bool active);
    /// Points the actions at a selection; null gives them back to the item that is asked.
    /// @param current the one for actions on a single item; -1 if nothing is selected.
    void setSelection(Selection selection, ItemId current);
    /// The item at hand; -1 if there is none.
    [[nodiscard]] ItemId item() const;

    /// Applies `answer` to the selection, or else to the item that is asked.
    /// @return false if it failed, or was handed to largeEditRequested().
    bool apply(const Answer& answer);

    QAction* const later;
    QAction* const exclude;
    QAction* const clear; ///< Only for a selection.
    QAction* const flag;
    QAction* const example; ///< Only for a selection.
    QAction* const undo;
    QAction* const redo;
    QAction* const checkMore;
    QAction* const useKernel; ///< Enabled while a kernel model would do better.

    // These only announce themselves; the pages and the window act on them.
    QAction* const findClass;
    QAction* const note;
    QAction* const similar;
    QAction* const why;        ///< Checkable. It goes off with the next question, as the guess sways people.
    QAction* const guidelines; ///< Checkable.
    QAction* const guesses;    ///< Checkable. It goes off with the project, as a guess sways people.
    QAction* const likely;     ///< Checkable.

signals:
    /// The selection was put off, excluded or cleared.
    void selectionAnswered();
    void largeEditRequested(std::size_t items, const std::function<void(plateau::Project&)>& edit);

private:
    [[nodiscard]] QAction* make(const char* name, const QString& text, const QList<QKeySequence>& keys);
    void connectAnswers();
    void refresh();

    Sessions& m_sessions;
    Workspace& m_workspace;
    bool m_active = true;
    Selection m_selection;
    ItemId m_selected = -1;
};

} // namespace plateau
