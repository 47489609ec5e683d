#pragma once

#include "core/base/Ids.h"

#include <QWidget>

#include <vector>

class QComboBox;
class QLineEdit;

namespace plateau {

class ClassBar;
class ItemCard;
class Job;
class QuietLine;
class StreamSession;
class TextTable;

/// The items that have passed, newest first, to search and correct. The stream waits while this is on show.
class StreamReview final : public QWidget
{
    Q_OBJECT

public:
    explicit StreamReview(StreamSession& session);

    /// Lists all items, with the cursor on that one.
    void open(ItemId item);
    void focusSearch();
    [[nodiscard]] bool busy() const;

signals:
    void left();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void list();
    void showList();
    void showCurrent();
    [[nodiscard]] ItemId current() const;
    [[nodiscard]] QString cellText(ItemId id, int column) const;

    StreamSession& m_session;
    QLineEdit* m_search;
    QComboBox* m_show;
    TextTable* m_table;
    QuietLine* m_summary;
    ItemCard* m_card;
    ClassBar* m_classes;
    Job* m_job;
    std::vector<ItemId> m_items;
    ItemId m_wanted = -1;
};

} // namespace plateau
