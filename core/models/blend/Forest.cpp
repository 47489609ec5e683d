#include "core/models/blend/Forest.h"

#include "core/base/Parallel.h"

#include <algorithm>
#include <mutex>

namespace plateau {

namespace {

constexpr std::size_t treeCount = 160;
/// Larger trees would take more time and memory than they add.
constexpr std::size_t mostRowsInTree = 12'000;

DenseRows sharesOfVotes(DenseRows votes)
{
    votes.array() += 0.5F / float(votes.cols());
    votes.array().colwise() /= Eigen::ArrayXf(votes.rowwise().sum());
    return votes;
}

} // namespace

/// Those that vary; of wide data, those that are set in the most examples.
void Forest::chooseColumns(const Dataset& examples)
{
    const auto most = std::size_t(std::clamp<Eigen::Index>(100'000'000 / examples.rows(), 100, 1000));
    std::vector<Eigen::Index> counts(std::size_t(examples.columns()));
    if (examples.isSparse()) {
        for (const std::int32_t column :
             std::span(examples.sparse().innerIndexPtr(), examples.sparse().nonZeros()))
            ++counts[column];
    } else {
        for (const auto row : examples.dense().rowwise())
            Eigen::Array<Eigen::Index, 1, Eigen::Dynamic>::Map(counts.data(), row.size()) +=
                (row.array() != 0).cast<Eigen::Index>();
    }
    m_columns = itemsBetween(0, examples.columns());
    std::erase_if(m_columns, [&](std::int32_t column) { return counts[column] == 0; });
    std::ranges::sort(m_columns, {}, [&](std::int32_t column) { return std::pair(-counts[column], column); });
    m_columns.resize(std::min(most, m_columns.size()));
    std::ranges::sort(m_columns);
    m_places.assign(counts.size(), -1);
    for (std::size_t place = 0; place < m_columns.size(); ++place)
        m_places[m_columns[place]] = std::int32_t(place);
}

DenseRows Forest::usedColumns(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    if (!data.isSparse())
        return data.dense()(Eigen::seqN(first, count), m_columns);
    DenseRows rows = DenseRows::Zero(count, Eigen::Index(m_columns.size()));
    for (Eigen::Index row = 0; row < count; ++row) {
        for (SparseRows::InnerIterator entry(data.sparse(), first + row); entry; ++entry) {
            if (m_places[entry.col()] >= 0)
                rows(row, m_places[entry.col()]) = entry.value();
        }
    }
    return rows;
}

std::shared_ptr<const Forest> Forest::fit(const FitRequest& request)
{
    const Examples& examples = request.examples;
    const auto forest = std::make_shared<Forest>();
    forest->m_classCount = examples.classCount;
    const Dataset labeled = request.data.subset(examples.items);
    forest->chooseColumns(labeled);
    const DenseRows rows = forest->usedColumns(labeled, 0, labeled.rows());
    const TreeExamples byColumn{
        rows, {examples.targets.begin(), examples.targets.end()}, examples.classCount};

    // The rest is left out of each tree, to judge it by.
    const double share = std::min(0.75, double(mostRowsInTree) / double(examples.size()));
    const bool isJudged = examples.size() <= mostJudged && request.memberWeights.empty();
    DenseRows votes = DenseRows::Zero(isJudged ? rows.rows() : 0, Eigen::Index(examples.classCount));
    std::mutex votesMutex;
    forest->m_trees.resize(treeCount);
    parallelFor(treeCount, [&](std::size_t index) {
        request.progress.check();
        Random random(request.seed, index);
        std::vector<ItemId> taken;
        std::vector<ItemId> left;
        for (ItemId row = 0; row < rows.rows(); ++row)
            (random.uniform() < share * examples.weightOf(row) ? taken : left).push_back(row);
        if (taken.empty())
            std::swap(taken, left);
        constexpr std::size_t searchedCuts = 12;
        forest->m_trees[index] =
            growTree(byColumn, std::move(taken), index % 2 == 0 ? searchedCuts : 1, random);
        if (isJudged) {
            // Whole numbers add up the same in any order.
            const std::scoped_lock lock(votesMutex);
            forest->m_trees[index].vote(rows, left, votes);
        }
    });
    forest->m_heldOut = outputsOfProbabilities(sharesOfVotes(std::move(votes)));
    return forest;
}

DenseRows Forest::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    const DenseRows rows = usedColumns(data, first, count);
    const std::vector<ItemId> all = itemsBetween(0, count);
    DenseRows votes = DenseRows::Zero(count, Eigen::Index(m_classCount));
    for (const Tree& tree : m_trees)
        tree.vote(rows, all, votes);
    return sharesOfVotes(std::move(votes));
}

Description Forest::describe() const
{
    std::vector<Description> trees;
    for (const Tree& tree : m_trees) {
        Property::Numbers features;
        Property::Numbers thresholds;
        Property::Numbers next;
        for (const Tree::Node& node : tree.nodes) {
            const bool isLeaf = node.vote >= 0;
            features.push_back(isLeaf ? -1 : m_columns[node.column]);
            thresholds.push_back(isLeaf ? 0 : node.threshold);
            next.push_back(isLeaf ? node.vote : node.next);
        }
        trees.push_back({{"feature", features}, {"threshold", thresholds}, {"next", next}});
    }
    return {{"kind", "trees"}, {"trees", trees}, describeOffsets(m_classCount)};
}

} // namespace plateau
