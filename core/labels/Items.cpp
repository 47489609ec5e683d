#include "core/labels/Items.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/data/SameWorks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <map>

namespace plateau {
namespace {

// Rounds use their number as the stream; this one is far from all of them.
constexpr std::uint64_t reserveStream = 1ULL << 62;

std::size_t reserveSize(std::size_t population)
{
    return std::min<std::size_t>(population / 10, 1000);
}

bool isNoteOfExport(const Column& column)
{
    constexpr auto names = std::to_array<std::string_view>(
        {"labeled_by", "label_kind", "annotator", "labeled_at", "predicted_label", "confidence",
         "standard_deviation", "flagged", "review_stage", "exclusion_reason", "full_text_decisions",
         "full_text_link"});
    return column.role == Role::Ignored &&
           (std::ranges::count(names, column.name) > 0 || column.name.starts_with("probability_") ||
            column.name.starts_with("decision_by_"));
}

/// Compares and hashes rows by their identifyingColumns().
class RowContent
{
public:
    explicit RowContent(const Table& table)
        : m_table(table)
        , m_seen(identifyingColumns(table.columns))
    {
    }

    std::uint64_t hash(std::size_t row)
    {
        m_table.split(row, m_left);
        std::uint64_t bits = 0;
        // Neighbouring cells are hashed as one, without the separators of empty cells at the end.
        for (std::size_t at = 0; at < m_seen.size(); ++at) {
            const char* const start = m_left[m_seen[at]].data();
            while (at + 1 < m_seen.size() && m_seen[at + 1] == m_seen[at] + 1)
                ++at;
            std::string_view run(start, m_left[m_seen[at]].data() + m_left[m_seen[at]].size());
            run = run.substr(0, run.find_last_not_of(Table::separator) + 1);
            bits = std::rotl(bits * 0x9e3779b97f4a7c15, 23) ^ std::hash<std::string_view>()(run);
        }
        for (const float value : m_table.embeddings.row(row))
            bits = std::rotl(bits * 0x9e3779b97f4a7c15, 23) ^ std::bit_cast<std::uint32_t>(value);
        return bits;
    }

    bool equal(std::size_t left, std::size_t right)
    {
        m_table.split(left, m_left);
        m_table.split(right, m_right);
        return std::ranges::equal(m_table.embeddings.row(left), m_table.embeddings.row(right)) &&
               std::ranges::all_of(m_seen, [&](std::size_t at) { return m_left[at] == m_right[at]; });
    }

private:
    const Table& m_table;
    std::vector<std::size_t> m_seen;
    std::vector<std::string_view> m_left;
    std::vector<std::string_view> m_right;
};

} // namespace

std::vector<std::size_t> identifyingColumns(std::span<const Column> columns)
{
    std::vector<std::size_t> positions;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!tellsAnswer(columns[at].role) && !isNoteOfExport(columns[at]))
            positions.push_back(at);
    }
    return positions;
}

std::vector<ItemId> findOriginals(const Table& table)
{
    const std::size_t rows = table.rowCount();
    std::vector<std::uint64_t> hashes(rows);
    parallelChunks(rows, 8192, [&](std::size_t first, std::size_t end) {
        RowContent content(table);
        for (std::size_t row = first; row < end; ++row)
            hashes[row] = content.hash(row);
    });

    RowContent content(table);
    std::vector<ItemId> slots(std::bit_ceil(2 * rows + 1), -1);
    const std::size_t mask = slots.size() - 1;
    std::vector<ItemId> originals(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        std::size_t slot = hashes[row] & mask;
        while (slots[slot] >= 0 && (hashes[slots[slot]] != hashes[row] || !content.equal(slots[slot], row)))
            slot = (slot + 1) & mask;
        if (slots[slot] < 0)
            slots[slot] = ItemId(row);
        originals[row] = slots[slot];
    }
    joinSameWorks(table, originals);
    return originals;
}

void partUnlikeItems(Items& items, std::vector<Column> columns,
                     const std::function<std::string(ItemId)>& cellsOf)
{
    if (columnsWith(columns, Role::Ignored).empty())
        return;
    std::vector<bool> isJoined(items.count());
    for (ItemId item = 0; item < ItemId(items.count()); ++item) {
        if (items.originals[item] != item)
            isJoined[item] = isJoined[items.originals[item]] = true;
    }
    Table rows;
    rows.columns = std::move(columns);
    std::vector<ItemId> joined;
    for (ItemId item = 0; item < ItemId(items.count()); ++item) {
        if (isJoined[item]) {
            joined.push_back(item);
            rows.appendPacked(cellsOf(item));
        }
    }
    const std::vector<ItemId> alike = findOriginals(rows);
    std::map<std::pair<ItemId, ItemId>, ItemId> firsts;
    for (std::size_t row = 0; row < joined.size(); ++row) {
        if (items.originals[joined[row]] == joined[row])
            firsts[{joined[row], alike[row]}] = joined[row];
    }
    for (std::size_t row = 0; row < joined.size(); ++row) {
        ItemId& original = items.originals[joined[row]];
        const ItemId first = firsts.try_emplace({original, alike[row]}, joined[row]).first->second;
        // An added item may since have been taken out again, so it becomes nobody's original.
        if (first != original)
            original = items.wasAdded(first) ? joined[row] : first;
    }
}

std::vector<ItemId> distinctItems(std::span<const ItemId> originals)
{
    std::vector<ItemId> distinct;
    for (ItemId item = 0; item < ItemId(originals.size()); ++item) {
        if (originals[item] == item)
            distinct.push_back(item);
    }
    return distinct;
}

std::vector<ItemId> drawReserve(std::vector<ItemId> candidates, std::uint64_t seed)
{
    const std::size_t count = reserveSize(candidates.size());
    return Random(seed, reserveStream).sample(std::move(candidates), count);
}

std::vector<ItemId> extendReserve(std::span<const ItemId> reserve, std::size_t population,
                                  std::vector<ItemId> candidates, std::uint64_t seed)
{
    Random random(seed, reserveStream + 1 + population);
    const std::size_t total = population + candidates.size();
    const std::size_t count = std::max(reserve.size(), reserveSize(total));
    const std::vector<ItemId> drawn = random.sample(std::move(candidates), count);
    std::vector<ItemId> extended;
    // This draws without replacement from all the items, and asks only whether each is old or new.
    for (std::size_t old = 0; extended.size() < count;) {
        if (random.below(total - extended.size()) >= population - old)
            extended.push_back(drawn[extended.size() - old]);
        else if (old < reserve.size())
            extended.push_back(reserve[old++]);
        else
            break; // The other old items are no longer a random lot: the sampler has picked among them.
    }
    return extended;
}

bool Share::holds(ItemId original) const
{
    // Each run of `parts` items is dealt out from a random start, so the parts are even.
    const auto run = std::size_t(original) / parts;
    return (std::size_t(original) + Random(parts, run).below(parts)) % parts == part;
}

} // namespace plateau
