#include "core/project/review/Flow.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/loop/Status.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"

#include <QFileInfo>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace plateau {
namespace {

/// Reads where a record came from, as "DATABASE<TAB>SEARCH".
class Provenance
{
public:
    explicit Provenance(std::span<const Column> columns)
        : m_database(referenceColumn(columns, "database"))
        , m_search(referenceColumn(columns, "search"))
    {
    }

    [[nodiscard]] bool namesSearch() const { return m_search.has_value(); }
    [[nodiscard]] std::string of(std::string_view packed) const
    {
        return cellOf(packed, m_database) + '\t' + cellOf(packed, m_search);
    }

private:
    static std::string cellOf(std::string_view packed, std::optional<std::size_t> column)
    {
        std::string_view cell;
        for (std::size_t at = 0; column && at <= *column; ++at)
            cell = takeUntil(packed, Table::separator);
        return QString::fromUtf8(cell).simplified().toStdString();
    }

    std::optional<std::size_t> m_database;
    std::optional<std::size_t> m_search;
};

void addToCount(NamedCounts& counts, const std::string& name, std::size_t more)
{
    const auto found = std::ranges::find(counts, name, &NamedCounts::value_type::first);
    (found == counts.end() ? counts.emplace_back(name, 0) : *found).second += more;
}

class FlowCounter
{
public:
    explicit FlowCounter(const Snapshot& snapshot)
        : m_snapshot(snapshot)
        , m_labels(snapshot.log.labels())
        , m_file(openReader(snapshot))
        , m_isAtStop(adviceOf(snapshot).advisesStop())
        , m_isCounted(m_labels.items().count())
    {
    }

    Flow run(const Progress& progress)
    {
        const std::vector<ItemId>& starts = m_labels.items().additions;
        const Provenance provenance(m_snapshot.columns);
        const auto visit = [&](ItemId item, std::string_view packed) {
            const auto batch = std::size_t(std::ranges::upper_bound(starts, item) - starts.begin());
            if (!m_labels.isPresent(item))
                return;
            if (batch > 0 && item == starts[batch - 1])
                countFoundAgain(batch);
            count(batch, provenance.of(packed), settle(item), 1);
        };
        visitItems(m_file, m_snapshot, visit, progress);

        for (const Flow::Search& search : m_flow.searches)
            addToCount(m_flow.databases, search.database, search.counts.identified());
        for (NamedCounts* reasons : {&m_flow.screeningReasons, &m_flow.fullTextReasons})
            std::ranges::sort(*reasons, [](const auto& a, const auto& b) {
                return std::tuple(a.first.empty(), b.second, a.first) <
                       std::tuple(b.first.empty(), a.second, b.first);
            });
        return std::move(m_flow);
    }

private:
    /// Counts the item's reason. @return its stage.
    Stage settle(ItemId item)
    {
        const ItemId original = m_labels.items().originals[item];
        if (m_isCounted[original])
            return Stage::Duplicate;
        m_isCounted[original] = true;
        Fate fate = fateOf(m_snapshot.log, m_snapshot.settings, item);
        // Among further classes, such as "maybe", the class itself says why the record went no further.
        if (fate.stage == Stage::Excluded && fate.reason.empty() && m_labels.classes().size() > 2)
            fate.reason = m_labels.findClass(m_labels.sharedMark(item).label.classId())->name;
        if (fate.stage == Stage::Excluded)
            addToCount(m_flow.screeningReasons, fate.reason, 1);
        if (fate.stage == Stage::FullTextExcluded)
            addToCount(m_flow.fullTextReasons, fate.reason, 1);
        // The stop of a share says nothing of the other shares.
        return fate.stage == Stage::Unread && m_isAtStop && m_labels.isAssigned(item) ? Stage::RuledOut
                                                                                      : fate.stage;
    }

    void countFoundAgain(std::size_t batch)
    {
        for (const Event& event : m_snapshot.log.events()) {
            if (event.kind != EventKind::AddItems || event.target != Target(batch - 1))
                continue;
            std::string_view lines = event.text;
            for (takeUntil(lines, '\n'); !lines.empty();) {
                std::string_view line = takeUntil(lines, '\n');
                if (const auto records = exactNumber<std::size_t>(takeUntil(line, '\t')))
                    count(batch, std::string(line), Stage::Duplicate, *records);
            }
        }
    }

    void count(std::size_t batch, const std::string& provenance, Stage stage, std::size_t records)
    {
        const auto [place, isNew] = m_places.try_emplace({batch, provenance}, m_flow.searches.size());
        if (isNew) {
            std::string_view name = provenance;
            const std::string database(takeUntil(name, '\t'));
            m_flow.searches.push_back(
                {name.empty() ? nameOfBatch(batch) : std::string(name), database, {}, batch});
        }
        for (StageCounts* counts : {&m_flow.counts, &m_flow.searches[place->second].counts})
            counts->byStage.at(std::size_t(stage)) += records;
    }

    /// A share has no paths.
    [[nodiscard]] std::string nameOfBatch(std::size_t batch) const
    {
        const QString path =
            batch == 0 ? m_snapshot.sourcePath : readPath(m_file, fmt::format("added_{}", batch));
        return path.isEmpty() ? fmt::format("Search {}", batch + 1)
                              : QFileInfo(path).fileName().toStdString();
    }

    const Snapshot& m_snapshot;
    const Labels& m_labels;
    Database m_file;
    bool m_isAtStop;
    std::vector<bool> m_isCounted; ///< By original.
    std::map<std::pair<std::size_t, std::string>, std::size_t> m_places;
    Flow m_flow;
};

} // namespace

std::size_t StageCounts::from(Stage stage) const
{
    return std::accumulate(byStage.begin() + std::ptrdiff_t(stage), byStage.end(), std::size_t(0));
}

std::optional<Flow> flowOf(const Snapshot& snapshot, const Progress& progress)
{
    if (!screensRecords(snapshot.settings))
        return std::nullopt;
    return FlowCounter(snapshot).run(progress);
}

std::string foundAgainLines(const Table& items, const Table& rows, std::span<const ItemId> known)
{
    const Provenance provenance(items.columns);
    std::map<std::string, std::size_t> counts;
    for (std::size_t row = 0; row < known.size(); ++row) {
        if (known[row] < 0)
            continue;
        // A file that was imported before, as in a folder that has grown, is no new search.
        const std::string now = provenance.of(rows.packed(row));
        if (!provenance.namesSearch() || now != provenance.of(items.packed(known[row])))
            ++counts[now];
    }
    std::string lines;
    for (const auto& [name, count] : counts)
        lines += fmt::format("\n{}\t{}", count, name);
    return lines;
}

} // namespace plateau
