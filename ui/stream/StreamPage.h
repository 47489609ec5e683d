#pragma once

#include <QTimer>
#include <QWidget>

namespace plateau {

class Banner;
class ClassBar;
class ItemCard;
class KeyButton;
class PassingList;
class QuietLine;
class StreamCharts;
class StreamMode;
class StreamSession;

/// The item in question or passing by, the class keys and the latest items, beside the stream's charts.
class StreamPage final : public QWidget
{
    Q_OBJECT

public:
    StreamPage(StreamSession& session, StreamMode& mode);

    void setShowsIgnoredColumns(bool shown);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] QWidget* makeItemSide(StreamMode& mode);
    void setUpBanners(StreamMode& mode);
    void refresh();
    void showItem();
    void showBanners();
    [[nodiscard]] QString phaseText() const;

    StreamSession& m_session;
    Banner* m_problem;
    Banner* m_badLines;
    Banner* m_stop;
    ItemCard* m_card;
    ClassBar* m_classes;
    KeyButton* m_pause;
    KeyButton* m_resume;
    QuietLine* m_phase;
    PassingList* m_passing;
    StreamCharts* m_charts;
    QTimer m_chartTimer;
    int m_shownQuestion = -1;
    std::size_t m_dismissedBadLines = 0;
    std::size_t m_declinedStop = 0;
    bool m_endDismissed = false;
};

} // namespace plateau
