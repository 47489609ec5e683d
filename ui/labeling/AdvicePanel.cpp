#include "ui/labeling/AdvicePanel.h"

#include "core/wording/Readout.h"
#include "ui/widgets/Layouts.h"

namespace plateau {

AdvicePanel::AdvicePanel(QWidget* parent)
    : QFrame(parent)
    , m_headline(headingLabel({}, 1.4))
    , m_sentence(plainLabel())
    , m_progress(new ProgressBar(tr("How near the stop is"), 6))
    , m_search(new QuietLink(tr("Search for an example")))
    , m_findAll(new QuietLink(tr("Find them all")))
{
    setFrameShape(QFrame::StyledPanel);
    setAccessibleName(tr("Advice"));
    m_headline->setObjectName("adviceHeadline");
    m_headline->setWordWrap(true);
    m_sentence->setWordWrap(true);
    m_sentence->setAlignment(Qt::AlignTop | Qt::AlignLeading);
    // Room for two lines keeps the charts still as the sentence changes.
    m_sentence->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_progress->setFraction(0);
    m_progress->setToolTip(m_progress->accessibleName());

    auto* details = new QuietLink(tr("Details"));
    m_search->setObjectName("searchLink");
    m_search->hide();
    m_findAll->hide();
    connect(m_findAll, &QPushButton::clicked, this, &AdvicePanel::findAllRequested);
    connect(m_search, &QPushButton::clicked, this, &AdvicePanel::searchRequested);
    connect(details, &QPushButton::clicked, this, &AdvicePanel::detailsRequested);
    withLayout(this, vbox({hbox({{m_headline, 1}, m_search, m_findAll, details}), m_sentence, m_progress}),
               {14, 8, 14, 12});
}

void AdvicePanel::setReadout(const Readout& readout)
{
    m_headline->setText(readout.advice.headline);
    m_sentence->setText(readout.advice.sentence);
    m_search->setVisible(readout.wantsExample && m_search->isEnabled());
    m_findAll->setVisible(readout.offersSearch && m_findAll->isEnabled());
    m_progress->setFraction(readout.progress);
}

void AdvicePanel::hideLinks()
{
    for (QPushButton* link : findChildren<QPushButton*>()) {
        link->setEnabled(false);
        link->hide();
    }
}

} // namespace plateau
