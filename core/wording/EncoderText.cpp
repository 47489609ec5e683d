#include "core/wording/EncoderText.h"

#include "core/encoders/Recommendation.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>

namespace plateau {

QString encoderCost(const KnownEncoder& encoder, const Table& rows, std::size_t count)
{
    const QString time = durationText(encodingSeconds(encoder, rows, count));
    if (encoderIsHere(encoder.name))
        return QCoreApplication::translate("EncoderText", "already downloaded; %1 in the background")
            .arg(time);
    return QCoreApplication::translate("EncoderText", "a download of %1 MB, then %2 in the background")
        .arg(QString::number(encoder.megabytes()), time);
}

} // namespace plateau
