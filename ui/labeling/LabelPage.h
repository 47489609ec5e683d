#pragma once

#include "core/base/Ids.h"

#include <QWidget>

#include <optional>

class QPushButton;

namespace plateau {

class AdvicePanel;
class AnswerBar;
class Aside;
class Banner;
class CurveChart;
class CurvesPanel;
class ItemCard;
class LabelActions;
class QuietLine;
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
    /// Keeps the stop's banner back while the window has another on show.
    void setQuiet(bool quiet);
    /// Gives the keyboard to the item.
    void focusItem();
    /// As ItemCard::zoomPictures().
    void zoomPictures(double factor);

signals:
    void exportRequested();
    void classesRequested();
    void conflictsRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeItemSide();
    [[nodiscard]] QWidget* makeCurvesSide();
    void setUpBanners();

    void recallDeclinedStop();
    void keepDeclinedStop();

    void showItem();
    /// @return whether the card shows an item that can be answered.
    bool showPoolItem();
    void showRecent();
    void showStatus();
    void showStop();

    [[nodiscard]] std::optional<std::size_t> advisedStop() const;
    [[nodiscard]] QString remark() const;
    [[nodiscard]] QString closingWords() const;

    Sessions& m_sessions;
    Workspace& m_workspace;
    Autoplay& m_autoplay;
    LabelActions* m_actions;
    Banner* m_stop;
    QPushButton* m_export = nullptr;
    QPushButton* m_useKernel = nullptr;
    QPushButton* m_keepLabeling = nullptr;
    QPushButton* m_settle = nullptr;
    ItemCard* m_card;
    Aside* m_aside;
    AnswerBar* m_answer;
    QPushButton* m_addClasses;
    QuietLine* m_recent;
    AdvicePanel* m_advice;
    CurvesPanel* m_curves;
    QWidget* m_poolRow = nullptr;
    StreamPanel* m_stream;
    CurveChart* m_margins;
    CurveChart* m_asked;
    std::optional<std::size_t> m_declinedStop; ///< The stop that "Keep labeling" was the answer to.
    bool m_quiet = false;
};

} // namespace plateau
