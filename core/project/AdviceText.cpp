#include "core/project/AdviceText.h"

#include <QCoreApplication>
#include <QStringList>

namespace plateau {
namespace {

struct Wording
{
    Q_DECLARE_TR_FUNCTIONS(AdviceText)
};

} // namespace

AdviceText adviceText(const Status& status)
{
    const Advice& advice = status.advice;
    switch (advice.kind) {
    case Advice::Kind::Starting:
        return {Wording::tr("Getting started"),
                Wording::tr("The model starts learning once two classes have a label.")};
    case Advice::Kind::MissingClass: {
        QStringList names;
        for (const std::string& name : advice.missingClasses)
            names << QString::fromStdString(name);
        return {Wording::tr("Keep going"),
                Wording::tr("The model has no example of: %1.").arg(names.join(", "))};
    }
    case Advice::Kind::OneClass:
        return {Wording::tr("Keep going"), Wording::tr("The model still puts every item in one class.")};
    case Advice::Kind::NotLearning:
        return {Wording::tr("The model is not learning"), Wording::tr("It does no better than chance.")};
    case Advice::Kind::KeepGoing:
        return {Wording::tr("Keep going"), Wording::tr("More labels would still change the model.")};
    case Advice::Kind::Stop:
        return {Wording::tr("You can stop"), Wording::tr("No remaining item would change the model much.")};
    case Advice::Kind::Finished:
        break;
    }
    return {Wording::tr("All done"), Wording::tr("Every item is labeled or excluded.")};
}

} // namespace plateau
