#include "ui/import/EncoderOffer.h"

#include "core/encoders/Recommendation.h"
#include "core/loop/Settings.h"
#include "core/wording/EncoderText.h"

namespace plateau {

EncoderOffer::EncoderOffer()
{
    setObjectName("useEncoder");
    setToolTip(tr("It runs on this computer, and none of your data is sent anywhere."));
    hide();
}

void EncoderOffer::offerFor(const Table& rows)
{
    const KnownEncoder* const before = std::exchange(m_offered, recommendedEncoder(rows));
    setVisible(m_offered != nullptr);
    if (!m_offered)
        return;
    if (m_offered != before)
        setChecked(encoderIsHere(m_offered->name));
    setText(tr("&Need far fewer labels with %1, a model that knows %2 (%3)")
                .arg(QString::fromUtf8(m_offered->name), QString::fromUtf8(m_offered->reads),
                     encoderCost(*m_offered, rows, rows.rowCount())));
}

std::string EncoderOffer::chosen() const
{
    return std::string(m_offered && isChecked() && isEnabled() ? m_offered->name : builtInEncoder);
}

} // namespace plateau
