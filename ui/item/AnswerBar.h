#pragma once

#include "core/labels/Labels.h"

#include <QWidget>

#include <functional>

namespace plateau {

class ClassBar;
class KeyButton;
class NumberBar;
class Workspace;

/// The controls that give an item its label, whatever the task: a button for each class, or a field for a
/// number. Where an item may have several classes, their buttons tick them.
class AnswerBar final : public QWidget
{
    Q_OBJECT

public:
    /// With `selection`, the bar corrects those items, and a tick changes them at once. Without, Enter gives
    /// the ticked classes as the answer, and the bar itself records an answer that brings a new class.
    explicit AnswerBar(Workspace& workspace, std::function<std::vector<ItemId>()> selection = {});

    /// @param replayed the label that a replay is about to give.
    void showItem(const std::vector<LabelClass>& classes, ItemId item, bool answerable,
                  const std::optional<Label>& replayed = {});

    /// From the next showItem() on, those digits stand for these classes.
    void setLikely(const QString& digits, const ClassSet& classes);

    /// Takes the keyboard if the answer is typed. @return whether it did.
    bool takeFocus();
    /// Starts a number, or the search for a class. @return false if it has no use for the text.
    bool type(const QString& text);
    void findClass();

    /// Whether a class's key ticks it, and does not label the item.
    [[nodiscard]] bool ticks() const;
    /// "None of these", for the page to place if it has a selection.
    [[nodiscard]] KeyButton* doneButton() const { return m_done; }

signals:
    void entered(const plateau::Label& answer);
    /// The selection is to gain or lose that class.
    void ticked(plateau::ClassId id, bool has);
    /// The selection is to get a new class of this name.
    void named(const std::string& name);
    /// The bar has no more use for the focus.
    void left();

private:
    void choose(ClassId id);
    void name(const std::string& name);
    void enter();
    void showClasses(std::vector<LabelClass> classes);
    void tick(ClassSet classes);
    [[nodiscard]] ClassSet ticksOf(ItemId item) const;

    Workspace& m_workspace;
    std::function<std::vector<ItemId>()> m_selection;
    ClassBar* m_classes;
    NumberBar* m_number;
    KeyButton* m_done;
    ItemId m_item = -1;
    ClassSet m_ticked;
    QString m_digits;
    ClassSet m_likely;
    /// Named for the item on screen, but not in the project until it is answered. Their ids are ones that no
    /// class has.
    std::vector<LabelClass> m_fresh;
};

} // namespace plateau
