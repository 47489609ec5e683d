#include "core/wording/ChatText.h"

#include "core/project/chat/ChatPrompt.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>

#include <cmath>

namespace plateau {
namespace {

struct ChatWords
{
    Q_DECLARE_TR_FUNCTIONS(plateau::ChatWords)
};

/// To two figures, as it is an estimate.
QString roundedCount(std::size_t count)
{
    return countText(std::size_t(std::llround(QByteArray::number(double(count), 'g', 2).toDouble())));
}

} // namespace

QString sendingText(const GuessPlan& plan, std::size_t items, const ChatService* service)
{
    QStringList columns;
    for (const QString& name : plan.prompt->columnNames())
        columns << "“" + shortText(name.toStdString(), 40) + "”";
    QString place = ChatWords::tr("the address that you name");
    if (service && service->isOnThisComputer())
        place = ChatWords::tr("%1, on this computer").arg(service->host());
    else if (service)
        place = (service->address.scheme() == "https"
                     ? ChatWords::tr("%1, outside this computer")
                     : ChatWords::tr("%1, outside this computer and unencrypted"))
                    .arg(service->host());
    const QString what =
        columns.size() == 1 ? ChatWords::tr("the column %1") : ChatWords::tr("the columns %1");
    const QString many =
        items == 1 ? ChatWords::tr("1 item") : ChatWords::tr("%1 items").arg(countText(items));
    const std::size_t examples = plan.prompt->exampleCount();
    return ChatWords::tr(
               "This sends %1 of %2 to %3. Each request also has the guidelines, the classes and %4. "
               "That is about %5 tokens in all, and more if the model thinks before it answers.")
        .arg(what.arg(columns.join(", ")), many, place,
             examples == 0   ? ChatWords::tr("no examples")
             : examples == 1 ? ChatWords::tr("1 labeled example")
                             : ChatWords::tr("%1 labeled examples").arg(examples),
             roundedCount(items * plan.tokensEach));
}

QString tallyText(const GuessTally& tally)
{
    QStringList parts{ChatWords::tr("New guesses: %1.").arg(countText(tally.guessed))};
    if (tally.left > 0)
        parts << ChatWords::tr("Not asked about yet: %1.").arg(countText(tally.left));
    if (tally.failed > 0)
        parts << ChatWords::tr("Asked about in vain: %1.").arg(countText(tally.failed)) << tally.firstFailure;
    return parts.join(' ');
}

QString trialText(const GuessTrial& trial)
{
    QString text = trial.meanError
                       ? ChatWords::tr("On %1 of your labels, it was off by %2 on average.")
                             .arg(countText(trial.tried - trial.failed), chartNumber(*trial.meanError))
                       : ChatWords::tr("It agreed with %1 of %2 of your labels.")
                             .arg(countText(trial.agreed), countText(trial.tried));
    if (trial.failed > 0)
        text += ChatWords::tr(" Answers that were no label: %1.").arg(countText(trial.failed));
    return text + ChatWords::tr(" That is a rough guide, since these items are few and may be hard ones.");
}

} // namespace plateau
