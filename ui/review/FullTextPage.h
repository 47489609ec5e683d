#pragma once

#include "core/labels/Event.h"

#include <QUrl>
#include <QWidget>

#include <functional>
#include <vector>

class QDialog;

namespace plateau {

class Aside;
class ItemCard;
class KeyButton;
class LabelActions;
class QuietLine;
class ReasonBar;
class TextTable;
class Workspace;

/// The second stage of a review: the records that screening included, and the decision on each one's full
/// text. It does no work while it is hidden.
class FullTextPage final : public QWidget
{
    Q_OBJECT

public:
    FullTextPage(Workspace& workspace, LabelActions& actions);

signals:
    void dialogRequested(QDialog* dialog);
    void left();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// A button for the selected record.
    KeyButton* addButton(const QString& caption, const QKeySequence& key, const std::function<void()>& act,
                         const QColor& colour = {});
    void refresh();
    void showRecord();
    [[nodiscard]] QString cellText(int row, int column) const;
    /// -1 if the list is empty.
    [[nodiscard]] ItemId current() const;
    void select(ItemId item);
    /// The first from `row` on, and then from the top, that is undecided or disputed.
    void selectWaiting(int row);

    void decide(FullText decision, const std::string& reason = {});
    void openFullText();
    void askToAttach(const QString& suggested);

    Workspace& m_workspace;
    LabelActions& m_actions;
    std::vector<ItemId> m_items;
    QuietLine* m_summary;
    TextTable* m_list;
    ItemCard* m_card;
    Aside* m_aside;
    QuietLine* m_place;
    ReasonBar* m_reasons;
    std::vector<KeyButton*> m_buttons;
    KeyButton* m_open = nullptr;
    QUrl m_url; ///< Of the selected record's full text.
};

} // namespace plateau
