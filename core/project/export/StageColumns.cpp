#include "core/project/export/StageColumns.h"

#include "core/goals/find/Stages.h"
#include "core/project/export/ExportParts.h"

#include <algorithm>

namespace plateau {

StageColumns::StageColumns(const Snapshot& snapshot, std::vector<Column>& columns)
    : m_snapshot(snapshot)
{
    const auto standsInReview = [&](const Event& event) {
        return (event.kind == EventKind::ExclusionReason || event.kind == EventKind::FullText ||
                event.kind == EventKind::Link) &&
               !entriesOf(snapshot.log, event.kind, event.item).empty();
    };
    if (std::ranges::none_of(snapshot.log.events(), standsInReview))
        return;
    m_first = columns.size();
    for (const std::string_view name : stageColumnNames)
        addExportColumn(columns, std::string(name), Role::Ignored);
}

void StageColumns::fill(ItemId item, std::span<std::string_view> cells)
{
    if (!m_first)
        return;
    const LabelLog& log = m_snapshot.log;
    const Fate fate = fateOf(log, m_snapshot.settings, item);
    const std::vector<Event> links = entriesOf(log, EventKind::Link, item);
    m_texts = {std::string(stageName(fate.stage)), fate.reason,
               fate.stage >= Stage::Sought ? decisionsText(log, item) : "",
               links.empty() ? "" : links.front().text};
    std::ranges::copy(m_texts, cells.begin() + std::ptrdiff_t(*m_first));
}

} // namespace plateau
