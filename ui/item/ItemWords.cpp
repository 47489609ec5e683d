#include "ui/item/ItemWords.h"

#include "core/data/References.h"
#include "core/io/Source.h"
#include "core/labels/AcceptedGuess.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"
#include "ui/widgets/Controls.h"

#include <QCoreApplication>

#include <algorithm>

namespace plateau {
namespace {

struct ItemWords
{
    Q_DECLARE_TR_FUNCTIONS(plateau::ItemWords)
};

} // namespace

QString numberText(double number)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return locale.toString(number, 'g', 12);
}

QString labelText(const Project& project, const Label& label)
{
    if (label.isNumber())
        return numberText(label.number());
    const std::optional<Label> now = project.task().current(project.labels(), label);
    return now ? shortText(project.task().print(project.labels(), *now, 0), 80) : QString();
}

QString predictionText(const Project& project, const Prediction& prediction)
{
    const Label& label = prediction.label;
    return label.isNumber() ? numberText(QByteArray::number(label.number(), 'g', 4).toDouble())
                            : labelText(project, label);
}

QString answerText(const Project& project, const Event& answer)
{
    return answer.kind == EventKind::Exclude ? ItemWords::tr("(discarded)")
                                             : labelText(project, project.labels().answerOf(answer));
}

QString percentText(double share)
{
    return QLocale().toString(qRound(100 * share)) + '%';
}

QString confidenceText(const Project& project, const Prediction& prediction)
{
    if (!project.task().confidence.isShare)
        return "± " + numberText(QByteArray::number(prediction.confidence, 'g', 2).toDouble());
    return percentText(prediction.confidence) +
           (isForRareClass(project, prediction) ? ItemWords::tr(" (rare)") : QString());
}

QString annotatorText(const Event& event)
{
    if (acceptsGuess(event))
        return ItemWords::tr("%1 (accepted the guess)").arg(shortText(event.annotator, 40));
    return event.reason == Reason::Given ? ItemWords::tr("(the data)") : shortText(event.annotator, 40);
}

QString itemsText(std::size_t count)
{
    return count == 1 ? ItemWords::tr("1 item") : ItemWords::tr("%1 items").arg(countText(count));
}

QString namesText(const std::vector<std::string>& names)
{
    constexpr std::size_t most = 5;
    QStringList shown;
    for (const std::string& name : std::span(names).first(std::min(names.size(), most)))
        shown << shortText(name, 40);
    if (names.size() > most)
        return ItemWords::tr("%1 and %2 more").arg(shown.join(", "), countText(names.size() - most));
    return shown.join(", ");
}

std::vector<std::string> warningTexts(const std::vector<Warning>& warnings)
{
    std::vector<std::string> texts;
    for (const Warning& warning : warnings) {
        const QString place = warning.line == 0 ? QString() : ItemWords::tr("Line %1: ").arg(warning.line);
        texts.push_back(place.toStdString() + warning.message);
    }
    return texts;
}

QString actionText(std::span<const Event> action)
{
    const auto has = [action](EventKind kind) {
        return std::ranges::find(action, kind, &Event::kind) != action.end();
    };
    if (has(EventKind::AddItems))
        return ItemWords::tr("adding data");
    if (has(EventKind::Merge))
        return ItemWords::tr("the merge");
    if (has(EventKind::Guidelines))
        return ItemWords::tr("a change of the guidelines");
    if (has(EventKind::ReasonList))
        return ItemWords::tr("a change of the reasons");
    if (has(EventKind::Join))
        return ItemWords::tr("joining duplicates");
    if (has(EventKind::Split))
        return ItemWords::tr("splitting duplicates");
    if (has(EventKind::AddClass) && has(EventKind::Label))
        return ItemWords::tr("labeling with the new class “%1”").arg(shortText(action.front().text, 30));
    if (action.empty() || std::ranges::any_of(action, [](const Event& event) { return event.item < 0; }))
        return ItemWords::tr("a change of classes");

    const Event& first = action.front();
    const QString items = first.item == action.back().item
                              ? ItemWords::tr("item %1").arg(countText(std::size_t(first.item) + 1))
                              : itemsText(action.size());
    if (acceptsGuess(first))
        return ItemWords::tr("accepting the guess for %1").arg(items);
    switch (first.kind) {
    case EventKind::Skip:
        return ItemWords::tr("putting off %1").arg(items);
    case EventKind::Exclude:
        return ItemWords::tr("discarding %1").arg(items);
    case EventKind::Clear:
        return ItemWords::tr("clearing %1").arg(items);
    case EventKind::Confirm:
        return ItemWords::tr("confirming %1").arg(items);
    case EventKind::Note:
        return ItemWords::tr("the note on %1").arg(items);
    case EventKind::ExclusionReason:
        return ItemWords::tr("the reason for %1").arg(items);
    case EventKind::FullText:
        return ItemWords::tr("the decision on %1").arg(items);
    case EventKind::Link:
    case EventKind::Pdf:
        return ItemWords::tr("attaching the full text of %1").arg(items);
    case EventKind::Flag:
        return ItemWords::tr("the flag on %1").arg(items);
    default:
        return ItemWords::tr("labeling %1").arg(items);
    }
}

QString rowGist(const std::vector<Column>& columns, const std::vector<std::string>& cells,
                qsizetype cellLength)
{
    const bool hasText = !columnsWith(columns, Role::Text).empty();
    QStringList parts;
    for (std::size_t i = 0; i < cells.size() && parts.size() < 12; ++i) {
        const Role role = columns[i].role;
        if (hasText ? role == Role::Text : isFeature(role))
            parts << shortText(cells[i], cellLength);
    }
    const QString gist = parts.join(" · ");
    return holdsReferences(columns) ? QString::fromStdString(withoutMarkup(gist.toStdString())) : gist;
}

bool isForRareClass(const Project& project, const Prediction& prediction)
{
    const bool leans = !project.history().empty() && project.history().back().aimsAtF1;
    return leans && prediction.confidence < 0.5 &&
           project.labels().classes().size() * prediction.confidence < 1.5;
}

QString rareClassNote()
{
    return ItemWords::tr("A rare class is predicted even when it is less likely than another, so that few of "
                         "its items are missed.");
}

} // namespace plateau
