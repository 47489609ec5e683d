#include "core/stream/StreamWatch.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plateau {

bool DriftGuard::add(bool isWrong)
{
    constexpr std::size_t warmUp = 10;
    const double usual = std::clamp((double(m_wrong) + 1) / (double(m_checks) + 2), 0.05, 0.65);
    const double drifted = usual + 0.3;
    const double ratio = isWrong ? drifted / usual : (1 - drifted) / (1 - usual);
    // A model that is mostly wrong anyway, as among many classes, gives no sign of drift.
    if (m_checks >= warmUp && usual < 0.65)
        m_evidence = std::max(0.0, m_evidence + std::log(ratio));
    ++m_checks;
    m_wrong += isWrong ? 1 : 0;
    return m_evidence > std::log(2000.0);
}

void StabilityWindow::advance()
{
    if (m_items > 0 && m_items % blockItems == 0) {
        m_blocks[(m_items / blockItems) % blockCount] = m_open;
        m_open = 0;
        if (m_items >= blockItems * blockCount)
            m_score = std::sqrt(std::accumulate(m_blocks.begin(), m_blocks.end(), 0.0));
    }
    ++m_items;
}

void StabilityWindow::transfer(StateArchive& archive)
{
    for (double& block : m_blocks)
        archive(block);
    archive(m_open, m_items, m_score);
}

} // namespace plateau
