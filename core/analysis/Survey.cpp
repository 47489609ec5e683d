#include "core/analysis/Survey.h"

#include "core/models/Scoring.h"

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

/// The rows that are not in `pool`, ascending.
std::vector<ItemId> rowsOutside(std::span<const ItemId> pool, std::size_t rows)
{
    constexpr std::size_t stride = 32;
    std::vector<ItemId> outside;
    outside.reserve(rows - pool.size());
    ItemId next = 0;
    for (std::size_t first = 0; first < pool.size(); first += stride) {
        const std::span<const ItemId> run = pool.subspan(first, std::min(stride, pool.size() - first));
        // In a large pool most runs have no gap, which their last item shows.
        for (std::size_t at = 0; run.back() - next != ItemId(run.size() - at) - 1; ++next) {
            if (run[at] == next)
                ++at;
            else
                outside.push_back(next);
        }
        next = run.back() + 1;
    }
    while (next < ItemId(rows))
        outside.push_back(next++);
    return outside;
}

} // namespace

Survey surveyPool(const Model& model, const Dataset& data, std::span<const ItemId> pool,
                  SurveyOptions options)
{
    const auto rows = std::size_t(data.rows());
    Survey survey;
    if (options.keepsScores)
        survey.scores.emplace().resize(rows);
    const std::vector<ItemId> outside = rowsOutside(pool, rows);
    Shortlist shortlist(options.doubtful);
    std::vector<simd::Tally> tallies((rows + Model::blockRows - 1) / Model::blockRows);
    model.scoreBlocks(data, [&](const Scores& block, std::size_t first) {
        std::array<float, Model::blockRows> counts;
        counts.fill(1);
        const auto end = ItemId(first + block.gap.size());
        for (auto row = std::ranges::lower_bound(outside, ItemId(first)); row != outside.end() && *row < end;
             ++row)
            counts[std::size_t(*row) - first] = 0;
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
