#pragma once

#include "core/stream/StateArchive.h"

#include <array>

namespace plateau {

/// Page's cumulative sum over check items: it weighs the error rate so far against one 30 points higher.
class DriftGuard
{
public:
    /// @return whether the evidence for the higher rate has passed 2,000 to 1.
    bool add(bool isWrong);
    void transfer(StateArchive& archive) { archive(m_checks, m_wrong, m_evidence); }

private:
    std::size_t m_checks = 0;
    std::size_t m_wrong = 0;
    double m_evidence = 0;
};

/// The root of the summed squared changes of the weights over the last items, in blocks.
class StabilityWindow
{
public:
    static constexpr std::size_t blockItems = 25;
    static constexpr std::size_t blockCount = 20;

    /// Counts the next item.
    void advance();
    /// Adds to the last item's change.
    void add(double squaredChange) { m_open += squaredChange; }
    /// Nothing until the window is full.
    [[nodiscard]] std::optional<double> score() const { return m_score; }
    void transfer(StateArchive& archive);

private:
    std::array<double, blockCount> m_blocks{};
    double m_open = 0;
    std::size_t m_items = 0;
    std::optional<double> m_score;
};

} // namespace plateau
