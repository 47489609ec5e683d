#include "ui/labeling/AdvicePanel.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <algorithm>
#include <array>
#include <utility>

namespace plateau {

AdvicePanel::AdvicePanel(QWidget* parent)
    : QFrame(parent)
    , m_headline(headingLabel({}, 1.4))
    , m_sentence(plainLabel())
    , m_progress(new ProgressBar(tr("How near the stop is"), 6))
    , m_details(new QuietLink(tr("Details")))
    , m_offerRow(new QWidget)
{
    setFrameShape(QFrame::StyledPanel);
    setAccessibleName(tr("Advice"));
    m_headline->setObjectName("adviceHeadline");
    m_headline->setWordWrap(true);
    m_sentence->setObjectName("adviceSentence");
    m_sentence->setWordWrap(true);
    m_sentence->setAlignment(Qt::AlignTop | Qt::AlignLeading);
    // Room for two lines keeps the charts still as the sentence changes.
    m_sentence->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_progress->setFraction(0);
    m_progress->setToolTip(m_progress->accessibleName());
    connect(m_details, &QPushButton::clicked, this, &AdvicePanel::detailsRequested);

    constexpr std::array names{"offerKernel", "offerConflicts", "offerExport",  "offerChecks",
                               "offerSearch", "offerRemoval",   "offerFindAll", "offerResults"};
    static_assert(names.size() == std::size_t(Offer::Kind::Results) + 1);
    QBoxLayout* row = hbox({}, 8);
    for (const char* name : names) {
        const auto kind = Offer::Kind(m_offers.size());
        QPushButton* button = m_offers.emplace_back(new PageButton({}));
        button->setObjectName(name);
        if (kind == Offer::Kind::Export || kind == Offer::Kind::Results || kind == Offer::Kind::UseKernel)
            theme::makePrimary(button);
        connect(button, &QPushButton::clicked, this, [this, kind] { emit offerTaken(kind); });
        row->addWidget(button);
    }
    row->addStretch();
    withLayout(
        this,
        vbox({hbox({{m_headline, 1}, m_details}), m_sentence, m_progress, withLayout(m_offerRow, row)}, 6),
        {14, 8, 14, 12});
    showOffers({});
}

void AdvicePanel::setReadout(const Readout& readout)
{
    m_headline->setText(readout.advice.headline);
    // A word joiner keeps a range such as 86–95% on one line.
    m_sentence->setText(QString(readout.advice.sentence).replace(u'–', QStringLiteral("–\u2060")));
    m_sentence->setToolTip(readout.rest.hasEvidence() ? tr("“Likely” is a 95% confidence interval.")
                                                      : QString());
    setAccessibleDescription(readout.advice.headline + ". " + readout.advice.sentence);
    m_progress->setFraction(readout.progress);
    m_progress->setVisible(!readout.isAtStop);
    if (m_takesOffers)
        showOffers(readout.offers);
    if (std::exchange(m_isAtStop, readout.isAtStop) == m_isAtStop)
        return;
    update();
    if (m_isAtStop)
        alertReader(this);
}

void AdvicePanel::showOffers(const std::vector<Offer>& offers)
{
    for (std::size_t kind = 0; kind < m_offers.size(); ++kind) {
        const auto offer = std::ranges::find(offers, Offer::Kind(kind), &Offer::kind);
        if (offer != offers.end())
            m_offers[kind]->setText(QString(offer->text).replace('&', "&&"));
        m_offers[kind]->setVisible(offer != offers.end());
    }
    m_offerRow->setVisible(!offers.empty());
}

void AdvicePanel::hideLinks()
{
    m_takesOffers = false;
    setHasDetails(false);
}

void AdvicePanel::setHasDetails(bool hasDetails)
{
    m_details->setVisible(hasDetails);
}

void AdvicePanel::paintEvent(QPaintEvent* event)
{
    if (m_isAtStop)
        theme::paintTinted(this, theme::Tone::Good);
    else
        QFrame::paintEvent(event);
}

} // namespace plateau
