#include "core/models/blend/Tree.h"

#include <algorithm>
#include <numeric>

namespace plateau {

namespace {

class TreeSplitter
{
public:
    struct Cut
    {
        std::int32_t column = -1;
        float threshold = 0;
        double purity = 0; ///< Σ count² / size over the classes and both sides.
    };

    TreeSplitter(const TreeExamples& examples, std::size_t cuts, Random& random)
        : m_examples(examples)
        , m_cuts(cuts)
        , m_random(random)
        , m_order(std::size_t(examples.columns.cols()))
        , m_places(examples.classCount, -1)
    {
        std::iota(m_order.begin(), m_order.end(), 0);
    }

    /// Its column is -1 if the rows are of one class, or cannot be told apart.
    Cut bestCut(std::span<const ItemId> rows)
    {
        numberClasses(rows);
        Cut best;
        auto wanted = std::size_t(std::ceil(1.5 * std::sqrt(double(m_order.size()))));
        // No cut beats one that leaves both sides pure.
        const double pure = m_totals.size() > 1 ? double(rows.size()) : 0;
        for (std::size_t drawn = 0; best.purity < pure && wanted > 0 && drawn < m_order.size(); ++drawn) {
            std::swap(m_order[drawn], m_order[drawn + m_random.below(m_order.size() - drawn)]);
            wanted -= tryColumn(m_order[drawn], rows, best) ? 1 : 0;
        }
        return best;
    }

private:
    /// Deep in a tree only a few of many classes are left, so they are numbered afresh.
    void numberClasses(std::span<const ItemId> rows)
    {
        m_totals.clear();
        m_classes.resize(rows.size());
        for (std::size_t at = 0; at < rows.size(); ++at) {
            int& place = m_places[m_examples.classes[rows[at]]];
            if (place < 0) {
                place = int(m_totals.size());
                m_totals.push_back(0);
            }
            ++m_totals[m_classes[at] = place];
        }
        for (const ItemId row : rows)
            m_places[m_examples.classes[row]] = -1;
    }

    /// @return false if the column is the same in all the rows.
    bool tryColumn(std::int32_t column, std::span<const ItemId> rows, Cut& best)
    {
        const float* const all = m_examples.columns.col(column).data();
        m_values.resize(rows.size());
        std::ranges::transform(rows, m_values.begin(), [&](ItemId row) { return all[row]; });
        const auto values = Eigen::ArrayXf::Map(m_values.data(), std::ssize(m_values));
        const float low = values.minCoeff();
        const float high = values.maxCoeff();
        if (high - low < 1e-5F)
            return false;

        // The cuts are a step apart, from a random start, with a bin before each and one after the last.
        const std::size_t cuts = std::min(m_cuts, rows.size() - 1);
        const std::size_t classes = m_totals.size();
        const float step = (high - low) / float(cuts);
        const auto shift = float(0.02 + 0.96 * m_random.uniform());
        const float perStep = 1 / step;
        m_counts.assign((cuts + 1) * classes, 0);
        for (std::size_t at = 0; at < rows.size(); ++at)
            ++m_counts[std::size_t(int((m_values[at] - low) * perStep + shift)) * classes + m_classes[at]];
        for (std::size_t cut = 0; cut < cuts; ++cut) {
            int* const left = &m_counts[cut * classes];
            double size = 0;
            double leftSquares = 0;
            double rightSquares = 0;
            for (std::size_t at = 0; at < classes; ++at) {
                size += left[at];
                leftSquares += double(left[at]) * left[at];
                rightSquares += double(m_totals[at] - left[at]) * (m_totals[at] - left[at]);
                left[classes + at] += left[at];
            }
            const double purity = leftSquares / size + rightSquares / (double(rows.size()) - size);
            if (purity > best.purity)
                best = {column, low + (float(cut + 1) - shift) * step, purity};
        }
        return true;
    }

    const TreeExamples& m_examples;
    std::size_t m_cuts;
    Random& m_random;
    std::vector<std::int32_t> m_order;
    std::vector<int> m_places;
    std::vector<int> m_classes;
    std::vector<int> m_totals;
    std::vector<int> m_counts;
    std::vector<float> m_values;
};

} // namespace

void Tree::vote(const DenseRows& rows, std::span<const ItemId> chosen, DenseRows& votes) const
{
    struct Walker
    {
        const float* values;
        ItemId row;
        std::int32_t place;
    };
    std::vector<Walker> walkers(chosen.size());
    std::ranges::transform(chosen, walkers.begin(),
                           [&](ItemId row) { return Walker{rows.data() + row * rows.cols(), row, 0}; });
    // All rows take a step in turn and without a branch, so that their reads overlap. Every few steps, those
    // that have reached a leaf drop out.
    const int steps = nodes.size() > 1 ? 8 : 0;
    while (!walkers.empty()) {
        for (int step = 0; step < steps; ++step) {
            for (Walker& walker : walkers) {
                const Node& node = nodes[walker.place];
                walker.place = node.next + std::int32_t(walker.values[node.column] > node.threshold);
            }
        }
        std::size_t kept = 0;
        for (const Walker walker : walkers) {
            const std::int32_t vote = nodes[walker.place].vote;
            const int hasArrived = int(vote >= 0);
            votes(walker.row, vote * hasArrived) += float(hasArrived);
            walkers[kept] = walker;
            kept += std::size_t(1 - hasArrived);
        }
        walkers.resize(kept);
    }
}

Tree growTree(const TreeExamples& examples, std::vector<ItemId> rows, std::size_t cuts, Random& random)
{
    TreeSplitter splitter(examples, cuts, random);
    Tree tree{{Tree::Node()}};
    std::vector<std::span<ItemId>> members{rows};
    for (std::size_t at = 0; at < tree.nodes.size(); ++at) {
        const std::span<ItemId> here = members[at];
        const TreeSplitter::Cut cut = splitter.bestCut(here);
        std::size_t left = 0;
        for (std::size_t row = 0; cut.column >= 0 && row < here.size(); ++row) {
            if (examples.columns(here[row], cut.column) <= cut.threshold)
                std::swap(here[row], here[left++]);
        }
        if (left == 0 || left == here.size()) {
            // Over many trees, the class of a random row gives the shares of a mixed leaf.
            tree.nodes[at] = {.next = std::int32_t(at),
                              .vote = examples.classes[here[random.below(here.size())]]};
            continue;
        }
        tree.nodes[at] = {cut.column, cut.threshold, std::int32_t(tree.nodes.size())};
        tree.nodes.resize(tree.nodes.size() + 2);
        members.push_back(here.first(left));
        members.push_back(here.subspan(left));
    }
    return tree;
}

} // namespace plateau
