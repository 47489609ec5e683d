#include "core/data/SameWorks.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/data/Work.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace plateau {

namespace {

struct WorkMatch
{
    WorkComparison comparison;
    ItemId one = 0;
    ItemId other = 0;
};

/// Reads a table's rows as works.
class WorkReader
{
public:
    explicit WorkReader(const Table& table)
        : m_table(table)
    {
        for (const ReferenceField& field : referenceFields()) {
            if (const std::optional<std::size_t> at = referenceColumn(table.columns, field.name))
                m_columns[field.name] = *at;
        }
    }

    Work workIn(ItemId row)
    {
        m_table.split(std::size_t(row), m_cells);
        return Work([&](std::string_view field) {
            const auto found = m_columns.find(field);
            return found == m_columns.end() ? std::string_view() : m_cells[found->second];
        });
    }

    /// Whether two rows differ in nothing but their label and the file that they came from.
    bool areOneRecord(ItemId one, ItemId other)
    {
        std::vector<std::string_view> cells;
        m_table.split(std::size_t(one), cells);
        m_table.split(std::size_t(other), m_cells);
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Column& column = m_table.columns[at];
            if (cells[at] != m_cells[at] && column.role != Role::Label && column.name != "search" &&
                column.name != "database")
                return false;
        }
        return true;
    }

private:
    const Table& m_table;
    std::map<std::string_view, std::size_t> m_columns;
    std::vector<std::string_view> m_cells;
};

ItemId fullestWork(std::span<const ItemId> rows, const std::function<Work(ItemId)>& workOf)
{
    // A copyright line does not make an abstract fuller.
    const auto hasMoreText = [](const Work& a, const Work& b) {
        return a.abstract.size() > (b.abstract.empty() ? 0 : b.abstract.size() * 5 / 4 + 20);
    };
    const auto cited = [](const Work& work) {
        return int(!work.surname.empty()) + int(work.year > 0) + int(!work.journal.empty());
    };
    ItemId fullest = rows.front();
    for (const ItemId row : rows.subspan(1)) {
        const Work best = workOf(fullest);
        const Work work = workOf(row);
        if (hasMoreText(work, best) || (!hasMoreText(best, work) && cited(work) > cited(best)))
            fullest = row;
    }
    return fullest;
}

class WorkMatcher
{
public:
    explicit WorkMatcher(const Table& table)
        : m_reader(table)
    {
        m_works.reserve(table.rowCount());
        for (ItemId row = 0; row < ItemId(table.rowCount()); ++row)
            m_works.push_back(m_reader.workIn(row));
        for (const Work& work : m_works) {
            for (const std::string_view word : wordsOfTitle(work.title)) {
                WordUse& use = m_words.try_emplace(word, &work).first->second;
                use.titles += use.first->letters != work.letters ? 1 : 0;
            }
        }
    }

    [[nodiscard]] const Work& work(ItemId row) const { return m_works[row]; }

    WorkComparison compare(ItemId one, ItemId other)
    {
        if (work(one).letters == work(other).letters && m_reader.areOneRecord(one, other))
            return {Likeness::Same, INT_MAX, false};
        return compareWorks(work(one), work(other),
                            [&](std::string_view word) { return m_words.at(word).titles; });
    }

    /// The neighbours among `rows` that may be one work, the best supported first.
    std::vector<WorkMatch> match(std::vector<ItemId> rows)
    {
        std::erase_if(rows, [&](ItemId row) { return work(row).letters.empty(); });
        std::vector<std::string> backwards(m_works.size());
        for (const ItemId row : rows)
            backwards[row].assign(work(row).letters.rbegin(), work(row).letters.rend());
        std::vector<DoubtfulPair> pairs;
        const auto addNeighbours = [&](const auto& keyOf) {
            constexpr std::size_t window = 6;
            std::ranges::stable_sort(rows, {}, keyOf);
            for (std::size_t at = 0; at < rows.size(); ++at) {
                for (std::size_t next = at + 1; next < std::min(rows.size(), at + 1 + window); ++next) {
                    if (isWorthComparing(work(rows[at]), work(rows[next])))
                        pairs.emplace_back(std::minmax(rows[at], rows[next]));
                }
            }
        };
        addNeighbours(
            [&](ItemId row) { return std::tie(work(row).letters, work(row).surname, work(row).year); });
        addNeighbours(
            [&](ItemId row) { return std::tie(backwards[row], work(row).year, work(row).firstPage); });
        addNeighbours(
            [&](ItemId row) { return std::tie(work(row).surname, work(row).year, work(row).letters); });
        addNeighbours(
            [&](ItemId row) { return std::tie(work(row).doi, work(row).firstPage, work(row).letters); });
        std::ranges::sort(pairs);
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());

        std::vector<WorkMatch> matches;
        for (const auto& [one, other] : pairs) {
            if (const WorkComparison found = compare(one, other); found.likeness != Likeness::Different)
                matches.push_back({found, one, other});
        }
        std::ranges::stable_sort(matches, std::greater(),
                                 [](const WorkMatch& match) { return match.comparison.support; });
        return matches;
    }

private:
    /// A quick look, which spares most neighbours the comparison.
    static bool isWorthComparing(const Work& a, const Work& b)
    {
        constexpr std::size_t piece = 12;
        const bool areYearsApart = a.year > 0 && b.year > 0 && std::abs(a.year - b.year) > 1;
        if (areYearsApart && a.surname != b.surname && a.letters != b.letters)
            return false;
        const auto hasPieceOf = [&](std::string_view one, std::string_view other) {
            const std::size_t length = std::min(other.size(), std::max(piece, other.size() / 3));
            return one.starts_with(other.substr(0, length)) ||
                   one.ends_with(other.substr(other.size() - length));
        };
        return hasPieceOf(a.letters, b.letters) || hasPieceOf(b.letters, a.letters) ||
               (!a.doi.empty() && a.doi == b.doi) ||
               (!a.surname.empty() && a.surname == b.surname && a.year == b.year);
    }

    struct WordUse
    {
        explicit WordUse(const Work* work)
            : first(work)
        {
        }
        const Work* first;
        int titles = 1; ///< The copies of the first do not count.
    };

    WorkReader m_reader;
    std::vector<Work> m_works;
    std::unordered_map<std::string_view, WordUse> m_words;
};

std::vector<DoubtfulPair> pairsAcrossGroups(std::span<const WorkMatch> matches,
                                            std::span<const ItemId> originals)
{
    std::set<DoubtfulPair> groups;
    std::vector<DoubtfulPair> pairs;
    for (const WorkMatch& match : matches) {
        if (originals[match.one] != originals[match.other] &&
            groups.emplace(std::minmax(originals[match.one], originals[match.other])).second)
            pairs.emplace_back(match.one, match.other);
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace

std::vector<DoubtfulPair> joinSameWorks(const Table& table, std::vector<ItemId>& originals)
{
    if (!holdsReferences(table.columns))
        return {};
    WorkMatcher matcher(table);
    std::vector<ItemId> rows;
    std::vector<std::vector<ItemId>> members(originals.size());
    for (ItemId row = 0; row < ItemId(originals.size()); ++row) {
        if (originals[row] == row) {
            rows.push_back(row);
            members[row] = {row};
        }
    }
    // A record with few fields may fit two works, and must not make them one.
    const auto contradict = [&](std::span<const ItemId> group, std::span<const ItemId> others) {
        constexpr std::size_t mostCompared = 10;
        for (const ItemId one : group.first(std::min(group.size(), mostCompared))) {
            for (const ItemId other : others.first(std::min(others.size(), mostCompared))) {
                if (matcher.compare(one, other).contradicts)
                    return true;
            }
        }
        return false;
    };
    std::vector<ItemId> leaders = originals;
    // Reviewers often exclude the second copy of a work that they include, so a person must say which holds.
    std::vector<std::string_view> labels(originals.size());
    for (const std::size_t column : columnsWith(table.columns, Role::Label)) {
        for (const ItemId row : rows)
            labels[row] = trimmed(table.cell(std::size_t(row), column));
    }
    const std::vector<WorkMatch> matches = matcher.match(rows);
    for (const WorkMatch& match : matches) {
        ItemId larger = leaders[match.one];
        ItemId smaller = leaders[match.other];
        if (members[larger].size() < members[smaller].size())
            std::swap(larger, smaller);
        const bool labelsDiffer =
            !labels[larger].empty() && !labels[smaller].empty() && labels[larger] != labels[smaller];
        if (match.comparison.likeness != Likeness::Same || larger == smaller || labelsDiffer ||
            (members[larger].size() > 1 && contradict(members[larger], members[smaller])))
            continue;
        labels[larger] = std::max(labels[larger], labels[smaller]);
        for (const ItemId row : std::exchange(members[smaller], {})) {
            leaders[row] = larger;
            members[larger].push_back(row);
        }
    }
    for (std::vector<ItemId>& group : members) {
        if (group.size() < 2)
            continue;
        std::ranges::sort(group);
        const ItemId fullest = fullestWork(group, [&](ItemId row) { return matcher.work(row); });
        for (const ItemId row : group)
            leaders[row] = fullest;
    }
    for (ItemId& original : originals)
        original = leaders[original];
    return pairsAcrossGroups(matches, originals);
}

std::vector<DoubtfulPair> doubtfulPairs(const Table& table, std::span<const ItemId> originals)
{
    if (!holdsReferences(table.columns))
        return {};
    std::vector<ItemId> rows(originals.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::erase_if(rows, [&](ItemId row) { return originals[row] < 0; });
    return pairsAcrossGroups(WorkMatcher(table).match(std::move(rows)), originals);
}

ItemId fullestRecord(const Table& table, std::span<const ItemId> rows)
{
    WorkReader reader(table);
    return fullestWork(rows, [&](ItemId row) { return reader.workIn(row); });
}

} // namespace plateau
