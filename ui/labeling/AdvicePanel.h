#pragma once

#include "ui/widgets/Controls.h"

namespace plateau {

struct Readout;

/// Whether to go on, in one plain sentence, and how near the stop is.
class AdvicePanel final : public QFrame
{
    Q_OBJECT

public:
    explicit AdvicePanel(QWidget* parent = nullptr);

    void setReadout(const Readout& readout);
    /// For a window that has no search and no details.
    void hideLinks();

signals:
    void detailsRequested();
    /// Offered while a class has no example.
    void searchRequested();
    void findAllRequested();

private:
    QLabel* m_headline;
    QLabel* m_sentence;
    ProgressBar* m_progress;
    QPushButton* m_search;
    QPushButton* m_findAll;
};

} // namespace plateau
