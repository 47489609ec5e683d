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
        float low = all[rows[0]];
        float high = low;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            m_values[at] = all[rows[at]];
            low = std::min(low, m_values[at]);
            high = std::max(high, m_values[at]);
        }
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

/// Moves the rows whose value is at most `threshold` to the front, without a branch that could be
/// mispredicted.
/// `room` is at least as long. @return their number.
std::size_t partitionRows(std::span<ItemId> rows, const float* values, float threshold,
                          std::span<ItemId> room)
{
    std::size_t left = 0;
    std::size_t right = 0;
    for (const ItemId row : rows) {
        rows[left] = room[right] = row;
        const auto isAbove = std::size_t(values[row] > threshold);
        left += 1 - isAbove;
        right += isAbove;
    }
    std::copy_n(room.data(), right, rows.data() + left);
    return left;
}

} // namespace

void Tree::vote(const Eigen::MatrixXf& columns, std::vector<ItemId> rows, DenseRows& votes) const
{
    // The rows go down together, so each node is read once.
    std::vector<std::pair<std::int32_t, std::span<ItemId>>> waiting{{0, rows}};
    std::vector<ItemId> room(rows.size());
    while (!waiting.empty()) {
        auto [place, here] = waiting.back();
        waiting.pop_back();
        while (nodes[place].vote < 0) {
            const Node& node = nodes[place];
            const std::size_t left =
                partitionRows(here, columns.col(node.column).data(), node.threshold, room);
            if (left > 0 && left < here.size())
                waiting.emplace_back(node.next + 1, here.subspan(left));
            place = node.next + (left > 0 ? 0 : 1);
            here = left > 0 ? here.first(left) : here;
        }
        for (const ItemId row : here)
            ++votes(row, nodes[place].vote);
    }
}

Tree growTree(const TreeExamples& examples, std::vector<ItemId> rows, std::size_t cuts, Random& random)
{
    TreeSplitter splitter(examples, cuts, random);
    Tree tree{{Tree::Node()}};
    std::vector<std::span<ItemId>> members{rows};
    std::vector<ItemId> room(rows.size());
    for (std::size_t at = 0; at < tree.nodes.size(); ++at) {
        const std::span<ItemId> here = members[at];
        const TreeSplitter::Cut cut = splitter.bestCut(here);
        const std::size_t left = cut.column < 0 ? 0
                                                : partitionRows(here, examples.columns.col(cut.column).data(),
                                                                cut.threshold, room);
        if (left == 0 || left == here.size()) {
            // Over many trees, the class of a random row gives the shares of a mixed leaf.
            tree.nodes[at] = {.vote = examples.classes[here[random.below(here.size())]]};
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
