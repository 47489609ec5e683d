#pragma once

#include "ui/review/ReviewQuery.h"

#include <QTimer>
#include <QWidget>

class QPushButton;

namespace plateau {

class AnswerBar;
class Aside;
class GuessButton;
class ItemCard;
class LabelActions;
class ProgressBar;
class QuietLine;
class ReviewBar;
class ReviewList;
class ReviewSession;
class ScreeningReasons;
class Workspace;

/// All items, to search, sort and correct. The keys of the Label view act on the selection here.
class ReviewPage final : public QWidget
{
    Q_OBJECT

public:
    ReviewPage(Workspace& workspace, LabelActions& actions);

    [[nodiscard]] const ReviewQuery& query() const;
    /// Lists the items of `query`, once the page is on show.
    void setQuery(const ReviewQuery& query);
    void focusSearch();
    void setShowsIgnoredColumns(bool shown);
    /// As ItemCard::zoomPictures().
    void zoomPictures(double factor);
    /// Whether the list or its predictions are still to come.
    [[nodiscard]] bool busy() const;

signals:
    void left();
    void exportRequested(const std::vector<plateau::ItemId>& items);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeListSide();
    void connectAnswers();

    void startProject();
    void refresh(bool keepPlace);
    void showList();
    void showEdit();
    void showSelection();
    void showSummary();
    void followUndo(std::span<const Event> action);

    void label(const Label& answer);
    void confirm();
    [[nodiscard]] bool showsConflicts() const;
    [[nodiscard]] bool canAnswer() const;
    [[nodiscard]] std::size_t labeledAmong(const std::vector<ItemId>& items,
                                           const std::optional<Label>& except) const;
    [[nodiscard]] QString emptyText() const;

    Workspace& m_workspace;
    LabelActions& m_actions;
    ReviewSession* m_session;
    ReviewBar* m_bar;
    ReviewList* m_list;
    QuietLine* m_summary;
    ProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_export;
    QPushButton* m_confirm;
    GuessButton* m_guess;
    AnswerBar* m_answer;
    ScreeningReasons* m_reasons;
    ItemCard* m_card;
    Aside* m_aside;
    QTimer m_slow; ///< Most lists come before anyone could read about them.
    Revision m_listed = 0;
    std::size_t m_replaced = 0; ///< The labels that the bulk edit at `m_replacedAt` replaced.
    Revision m_replacedAt = 0;
    ItemId m_place = -1; ///< To select in the list that is under way.
};

} // namespace plateau
