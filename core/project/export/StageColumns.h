#pragma once

#include "core/io/exported/ExportColumns.h"
#include "core/project/Snapshot.h"

#include <array>

namespace plateau {

/// The stageColumnNames of an export. It has them once a reason, a link or a decision on a full text is
/// given.
class StageColumns
{
public:
    StageColumns(const Snapshot& snapshot, std::vector<Column>& columns);

    /// The cells are valid until the next call.
    void fill(ItemId item, std::span<std::string_view> cells);

private:
    const Snapshot& m_snapshot;
    std::optional<std::size_t> m_first;
    std::array<std::string, stageColumnNames.size()> m_texts;
};

} // namespace plateau
