#pragma once

#include "core/wording/Readout.h"
#include "ui/widgets/Controls.h"

namespace plateau {

/// The one place that says whether to go on: what the user has so far, how near the stop is, and the steps
/// that are on offer. It turns green at the stop.
class AdvicePanel final : public QFrame
{
    Q_OBJECT

public:
    explicit AdvicePanel(QWidget* parent = nullptr);

    void setReadout(const Readout& readout);
    /// For a window that only watches.
    void hideLinks();
    void setHasDetails(bool hasDetails);

signals:
    void detailsRequested();
    void offerTaken(plateau::Offer::Kind kind);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showOffers(const std::vector<Offer>& offers);

    QLabel* m_headline;
    QLabel* m_sentence;
    ProgressBar* m_progress;
    QPushButton* m_details;
    QWidget* m_offerRow;
    std::vector<QPushButton*> m_offers; ///< One for each Offer::Kind.
    bool m_isAtStop = false;
    bool m_takesOffers = true;
};

} // namespace plateau
