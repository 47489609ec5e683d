#pragma once

#include "core/base/Ids.h"
#include "core/wording/Readout.h"

#include <QWidget>

class QPushButton;

namespace plateau {

class AdvicePanel;
class AnswerBar;
class Aside;
class CurveChart;
class CurvesPanel;
class GuessButton;
class ItemCard;
class LabelActions;
class LikelyKeys;
class QuietLine;
class ScreeningReasons;
class Autoplay;
class StreamPanel;
class Workspace;
struct Sessions;

/// The item and its class buttons on the left; the advice and the curves on the right.
/// It shows whichever session is open.
class LabelPage final : public QWidget
{
    Q_OBJECT

public:
    LabelPage(Sessions& sessions, Autoplay& autoplay, QWidget* parent = nullptr);

    [[nodiscard]] LabelActions& labelActions() const { return *m_actions; }
    [[nodiscard]] const AdvicePanel& advice() const { return *m_advice; }
    [[nodiscard]] const CurvesPanel& curves() const { return *m_curves; }
    [[nodiscard]] StreamPanel& stream() const { return *m_stream; }

    void setShowsIgnoredColumns(bool shown);
    /// Gives the keyboard to the item.
    void focusItem();
    /// As ItemCard::zoomPictures().
    void zoomPictures(double factor);

signals:
    void exportRequested();
    void resultsRequested();
    void classesRequested();
    void themesRequested();
    void conflictsRequested();
    void searchRequested();
    void findAllRequested();
    void guessesRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeItemSide();
    [[nodiscard]] QWidget* makeCurvesSide();
    void takeOffer(Offer::Kind kind);

    void showItem();
    /// @return whether the card shows an item that can be answered.
    bool showPoolItem();
    void showRecent();
    void showStatus();

    [[nodiscard]] QString remark() const;
    [[nodiscard]] QString closingWords() const;

    Sessions& m_sessions;
    Workspace& m_workspace;
    Autoplay& m_autoplay;
    LabelActions* m_actions;
    ItemCard* m_card;
    Aside* m_aside;
    GuessButton* m_guess;
    LikelyKeys* m_likely;
    AnswerBar* m_answer;
    ScreeningReasons* m_reasons;
    QWidget* m_addClasses;
    QuietLine* m_recent;
    AdvicePanel* m_advice;
    CurvesPanel* m_curves;
    QWidget* m_poolRow = nullptr;
    StreamPanel* m_stream;
    CurveChart* m_margins;
    CurveChart* m_asked;
};

} // namespace plateau
