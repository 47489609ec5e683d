#include "core/wording/AgreementText.h"

#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QJsonObject>
#include <QLocale>

namespace plateau {
namespace {

struct Agreeing
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Agreement)
};

} // namespace

QString agreementText(const Agreement& agreement)
{
    if (agreement.overlap == 0)
        return Agreeing::tr(
            "No item was labeled by two people independently, so their agreement is unknown.");
    QString text =
        (agreement.overlap == 1
             ? Agreeing::tr("Of %1 item that was labeled twice independently, the labels agreed on %2%3.")
             : Agreeing::tr("Of %1 items that were labeled twice independently, the labels agreed on %2%3."))
            .arg(countText(agreement.overlap), countText(agreement.agreed),
                 agreement.kappa
                     ? Agreeing::tr(" (Cohen’s kappa %1)").arg(QLocale().toString(*agreement.kappa, 'f', 2))
                     : QString());
    if (agreement.conflicts > 0)
        return text + Agreeing::tr(" Conflicts not yet settled: %1.").arg(countText(agreement.conflicts));
    return agreement.agreed < agreement.overlap ? text + Agreeing::tr(" Every conflict was settled.") : text;
}

QJsonValue agreementJson(const std::optional<Agreement>& agreement)
{
    if (!agreement)
        return {};
    return QJsonObject{{"overlap", qint64(agreement->overlap)},
                       {"agreed", qint64(agreement->agreed)},
                       {"kappa", agreement->kappa ? QJsonValue(*agreement->kappa) : QJsonValue()},
                       {"conflicts", qint64(agreement->conflicts)}};
}

} // namespace plateau
