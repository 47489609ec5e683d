#pragma once

#include "core/base/Ids.h"

#include <QWidget>

#include <optional>

class QPushButton;

namespace plateau {

class AdvicePanel;
class Aside;
class Banner;
class ClassBar;
class CurvesPanel;
class ItemCard;
class LabelActions;
class NumberBar;
class ProblemBanner;
class QuietLine;
class Autoplay;
class Workspace;

/// The item and its class buttons on the left; the advice and the curves on the right.
class LabelPage final : public QWidget
{
    Q_OBJECT

public:
    LabelPage(Workspace& workspace, Autoplay& replay, QWidget* parent = nullptr);

    [[nodiscard]] LabelActions& labelActions() const { return *m_actions; }
    [[nodiscard]] const CurvesPanel& curves() const { return *m_curves; }

    void setShowsIgnoredColumns(bool shown);
    /// Gives the keyboard to the item.
    void focusItem();
    /// As ItemCard::zoomPictures().
    void zoomPictures(double factor);

signals:
    void exportRequested();
    void classesRequested();
    void detailsRequested();
    void relinkRequested();
    void saveAsRequested();
    void searchRequested();
    void conflictsRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QWidget* makeItemSide();
    [[nodiscard]] QWidget* makeCurvesSide();
    [[nodiscard]] QLayout* makeActionRow();
    void setUpBanners();

    void recallDeclinedStop();
    void keepDeclinedStop();

    void showItem();
    void showRecent();
    void showStatus();
    void showStop();

    [[nodiscard]] bool takesNumbers() const;
    [[nodiscard]] QString remark() const;
    [[nodiscard]] QString closingWords() const;

    Workspace& m_workspace;
    Autoplay& m_replay;
    LabelActions* m_actions;
    ProblemBanner* m_problem;
    Banner* m_stop;
    QPushButton* m_export = nullptr;
    QPushButton* m_useKernel = nullptr;
    QPushButton* m_keepLabeling = nullptr;
    QPushButton* m_settle = nullptr;
    ItemCard* m_card;
    Aside* m_aside;
    ClassBar* m_classes;
    NumberBar* m_number;
    QPushButton* m_addClasses;
    QuietLine* m_recent;
    AdvicePanel* m_advice;
    CurvesPanel* m_curves;
    std::optional<std::size_t> m_declinedStop; ///< The stop that "Keep labeling" was the answer to.
};

} // namespace plateau
