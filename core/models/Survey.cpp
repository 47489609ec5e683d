#include "core/models/Survey.h"

#include "core/simd/Scoring.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

namespace plateau {
namespace {

/// Keeps the items with the smallest gaps. The result does not depend on the order of the offers.
class Shortlist
{
public:
    explicit Shortlist(std::size_t length)
        : m_length(length)
    {
    }

    /// `counts` marks the rows of the block that are in the pool. Any thread may call it.
    void offer(std::span<const float> gaps, std::span<const float> counts, std::size_t first)
    {
        std::size_t row = simd::findAtMost(gaps, 0, m_bound);
        if (m_length == 0 || row == gaps.size())
            return;
        const std::scoped_lock lock(m_mutex);
        for (; row < gaps.size(); row = simd::findAtMost(gaps, row + 1, m_bound)) {
            if (counts[row] != 0)
                m_entries.emplace_back(gaps[row], ItemId(first + row));
            if (m_entries.size() == 2 * m_length)
                trim();
        }
    }

    std::vector<ItemId> items()
    {
        trim();
        std::vector<ItemId> items(m_entries.size());
        std::ranges::transform(m_entries, items.begin(), &Entry::second);
        std::ranges::sort(items);
        return items;
    }

private:
    using Entry = std::pair<float, ItemId>;

    void trim()
    {
        if (m_entries.size() <= m_length)
            return;
        std::ranges::nth_element(m_entries, m_entries.begin() + std::ptrdiff_t(m_length));
        m_bound = m_entries[m_length].first;
        m_entries.resize(m_length);
    }

    std::size_t m_length;
    std::atomic<float> m_bound = simd::Tally::infinity; ///< No item with a larger gap can get in.
    std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

/// The number of items in `pool` that are below `item`.
std::size_t countBelow(std::span<const ItemId> pool, std::size_t item, std::size_t rows)
{
    // Few rows are outside a large pool, which narrows the search.
    const std::size_t outside = rows - pool.size();
    const ItemId* const items = pool.data();
    return std::size_t(std::lower_bound(items + (item - std::min(item, outside)),
                                        items + std::min(item, pool.size()), ItemId(item)) -
                       items);
}

} // namespace

Survey surveyPool(const Model& model, const Dataset& data, std::span<const ItemId> pool,
                  SurveyOptions options)
{
    const auto rows = std::size_t(data.rows());
    Survey survey;
    if (options.keepsScores)
        survey.scores.emplace().resize(rows);
    Shortlist shortlist(options.doubtful);
    std::vector<simd::Tally> tallies((rows + Model::blockRows - 1) / Model::blockRows);
    model.scoreBlocks(data, [&](const Scores& block, std::size_t first) {
        std::array<float, Model::blockRows> counts;
        counts.fill(1);
        // Going from gap to gap saves reading the pool's whole list.
        const std::size_t end = first + block.gap.size();
        std::size_t at = countBelow(pool, first, rows);
        const std::size_t last = countBelow(pool, end, rows);
        for (std::size_t item = first; last - at < end - item; ++item) {
            if (at < last && std::size_t(pool[at]) == item)
                ++at;
            else
                counts[item - first] = 0;
        }
        tallies[first / Model::blockRows] = simd::tallyScores(block, counts.data());
        shortlist.offer(block.gap, counts, first);
        if (survey.scores)
            survey.scores->paste(block, first);
    });

    survey.doubtful = shortlist.items();
    survey.constant = std::ranges::all_of(tallies, [&](const simd::Tally& tally) {
        return tally.minPrediction == tallies[0].maxPrediction && tally.maxPrediction == tally.minPrediction;
    });
    if (pool.empty())
        return survey;
    survey.minMargin = simd::Tally::infinity;
    for (const simd::Tally& tally : tallies) {
        survey.maxChange = std::max<double>(survey.maxChange, tally.maxChange);
        survey.maxEntropy = std::max<double>(survey.maxEntropy, tally.maxEntropy);
        survey.minMargin = std::min<double>(survey.minMargin, tally.minMargin);
        survey.meanEntropy += tally.sumEntropy / double(pool.size());
        survey.meanError += tally.sumError / double(pool.size());
    }
    return survey;
}

} // namespace plateau
