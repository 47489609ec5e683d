#include "core/data/GivenLabels.h"
#include "core/goals/find/Stages.h"
#include "core/project/ClassNames.h"
#include "core/project/Project.h"
#include "core/project/review/FullTextPlace.h"

#include <QFileInfo>
#include <fmt/ranges.h>

#include <algorithm>

namespace plateau {
namespace {

/// @throws Error unless the project is a search.
Stage stageInSearch(const Project& project, ItemId item)
{
    checkScreensRecords(project.settings());
    return fateOf(project.log(), project.settings(), item).stage;
}

/// The reason as the list spells it. A new one is added to the list.
std::string obtainReason(Project& project, const std::string& typed)
{
    std::string reason = QString::fromStdString(cleanRemark(typed)).simplified().toStdString();
    const std::vector<std::string> list = reasonList(project.log());
    if (const auto listed = findSpelling(list, reason); listed != list.end())
        return *listed;
    if (!reason.empty())
        project.setReasonList(fmt::format("{}\n{}", fmt::join(list, "\n"), reason));
    return reason;
}

bool changesEntry(const LabelLog& log, const Event& event)
{
    const std::vector<Event> standing = entriesOf(log, event.kind, event.item);
    const auto differs = [&](const Event& each) {
        return each.target != event.target || each.text != event.text;
    };
    return standing.empty() ? !isBlankEntry(event) : std::ranges::any_of(standing, differs);
}

} // namespace

void Project::setReasonList(const std::string& reasons)
{
    const Event event{.kind = EventKind::ReasonList, .text = withLines({}, cleanRemark(reasons))};
    if (changesEntry(log(), event))
        record(event);
}

void Project::setExclusionReason(std::span<const ItemId> items, const std::string& reason)
{
    forEach(items, [&](ItemId item) {
        if (stageInSearch(*this, item) != Stage::Excluded)
            throw Error("Item {} was not excluded in screening. Give it the label that excludes it first.",
                        item + 1);
        const Event event{.kind = EventKind::ExclusionReason,
                          .item = labels().items().originals[item],
                          .text = obtainReason(*this, reason)};
        if (changesEntry(log(), event))
            record(event);
    });
}

void Project::decideFullText(std::span<const ItemId> items, FullText decision, const std::string& reason)
{
    if (decision != FullText::Excluded && !reason.empty())
        throw Error("Only an exclusion has a reason. Leave it out.");
    forEach(items, [&](ItemId item) {
        if (stageInSearch(*this, item) < Stage::Sought)
            throw Error("Item {} was not included in screening. Give it the class to find first.", item + 1);
        const Event event{.kind = EventKind::FullText,
                          .item = labels().items().originals[item],
                          .target = Target(decision),
                          .text = obtainReason(*this, reason)};
        if (changesEntry(log(), event))
            record(event);
    });
}

void Project::attachFullText(ItemId item, const QString& place)
{
    const QUrl link = webLinkIn(place);
    const bool isFile = link.isEmpty() && !place.isEmpty();
    if (isFile && !isPdfFile(place))
        throw Error("{} is no PDF file, DOI or link that begins with http:// or https://. Give one of those.",
                    place.toStdString());
    forEach({&item, 1}, [&](ItemId) {
        const auto enter = [&](EventKind kind, std::string text) {
            const Event event{
                .kind = kind, .item = labels().items().originals[item], .text = std::move(text)};
            if (changesEntry(log(), event))
                record(event);
        };
        enter(EventKind::Pdf, isFile ? QFileInfo(place).canonicalFilePath().toStdString() : "");
        // The link stays beside a file, for the copies that do not have that file.
        if (!isFile)
            enter(EventKind::Link, link.toEncoded().toStdString());
    });
}

} // namespace plateau
