#pragma once

#include "ui/session/StreamSession.h"

#include <QWidget>

class QTreeWidget;

namespace plateau {

class Banner;
class ItemCard;
class QuietLine;

/// What only a stream has on the Label page: pausing, skipping, bad lines and the items that pass.
/// It and its actions are visible while a stream is open.
class StreamPanel final : public QWidget
{
    Q_OBJECT

public:
    StreamPanel(StreamSession& session, ItemCard& card, QAction* undo);

    /// Null while no stream is open.
    [[nodiscard]] StreamSession* session() const { return m_session.isOpen() ? &m_session : nullptr; }
    /// Shows the stream as it is now, here and on the card.
    void refresh();

    QAction* const pause;
    QAction* const skip;

signals:
    void itemOpened(plateau::ItemId item);

private:
    void setUpLatest();
    void showLatest();
    void showCard();
    [[nodiscard]] QString phaseText() const;

    StreamSession& m_session;
    ItemCard& m_card;
    Banner* m_badLines;
    QWidget* m_pause = nullptr;
    QWidget* m_resume = nullptr;
    QuietLine* m_phase;
    QTreeWidget* m_passing; ///< The latest items, newest first.
    std::size_t m_dismissedBadLines = 0;
};

} // namespace plateau
