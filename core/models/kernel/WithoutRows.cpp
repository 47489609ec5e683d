#include "core/models/kernel/WithoutRows.h"

#include "core/base/Random.h"
#include "core/features/Kernel.h"
#include "core/models/kernel/Covariance.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <bit>
#include <numeric>

namespace plateau {
namespace {

/// Past this many features, the made-up points would be too few to span them, and the file too large.
constexpr Eigen::Index mostNarrowColumns = 250;

template <typename Value>
Value& partOf(Description& description, std::string_view name)
{
    return const_cast<Value&>(propertyOf<Value>(description, name));
}

DenseRows denseRowsOf(const Dataset& data)
{
    return data.isSparse() ? DenseRows(data.sparse()) : data.dense();
}

/// `items` and, below them, the points of `model`. They are dense unless `items` is wide and sparse.
Dataset stackedWithPoints(const Dataset& items, const Description& model)
{
    const SparseRows top = items.isSparse() ? items.sparse() : SparseRows(items.dense().sparseView());
    const auto& points = propertyOf<std::vector<Description>>(model, "points");
    SparseRows rows(top.rows() + std::ssize(points), top.cols());
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        rows.startVec(row);
        if (row < top.rows()) {
            for (SparseRows::InnerIterator entry(top, row); entry; ++entry)
                rows.insertBack(row, entry.col()) = entry.value();
            continue;
        }
        const auto& indices = propertyOf<Property::Numbers>(points[row - top.rows()], "indices");
        const auto& values = propertyOf<Property::Numbers>(points[row - top.rows()], "values");
        for (std::size_t at = 0; at < indices.size(); ++at)
            rows.insertBack(row, Eigen::Index(indices[at])) = float(values[at]);
    }
    rows.finalize();
    return items.isSparse() && items.columns() > mostNarrowColumns ? Dataset(rows.markAsRValue())
                                                                   : Dataset(DenseRows(rows));
}

/// Draws from the normal distribution that has the mean and, roughly, the covariance of the items. Each point
/// mixes all of them.
Dataset madeUpPoints(const Dataset& items, Eigen::Index count)
{
    // Whoever knew the draws could solve for the items, so the seed comes from the items themselves.
    std::uint64_t seed = 0;
    for (const float norm : items.norms())
        seed = Random(seed, std::bit_cast<std::uint32_t>(norm)).next();
    Random random(seed);
    const auto draws = [&](Eigen::Index columns) {
        DenseRows values(count, columns);
        std::generate_n(values.data(), values.size(), [&] { return float(random.normal()); });
        return values;
    };
    DenseRows rows = denseRowsOf(items);
    const Eigen::RowVectorXf mean = rows.colwise().mean();
    rows = (rows.rowwise() - mean) / std::sqrt(float(rows.rows()));
    // Without noise of its own in each feature, the points of a few items would lie in the plane through
    // them.
    constexpr float noise = 0.3F;
    DenseRows points = noise * draws(rows.cols()) * rows.colwise().norm().asDiagonal();
    points += Dataset(draws(rows.rows())).times(rows, 0, count);
    return Dataset(DenseRows(points.rowwise() + mean));
}

/// A fit to few items would swing wildly between them, so made-up ones fill the gaps.
Dataset paddedItems(const Dataset& items)
{
    constexpr Eigen::Index enough = 1500;
    if (items.columns() > mostNarrowColumns || items.rows() >= enough)
        return items;
    DenseRows rows(enough, items.columns());
    rows << denseRowsOf(items), madeUpPoints(items, enough - items.rows()).dense();
    return Dataset(std::move(rows));
}

/// (gram + ridge × its mean diagonal × I)⁻¹ × targets.
Matrix ridgeSolution(Matrix gram, const Matrix& targets, double ridge)
{
    gram.diagonal().array() += ridge * gram.diagonal().mean() + 1e-30;
    return Eigen::LLT<Eigen::Ref<Matrix>>(gram).solve(targets);
}

Matrix leastSquares(const Matrix& inputs, const Matrix& outputs)
{
    const Matrix transposed = inputs.transpose();
    return ridgeSolution(transposed * inputs, transposed * outputs, 1e-7);
}

class RowRemover
{
public:
    RowRemover(const Dataset& items, const Progress& progress)
        : m_items(paddedItems(items))
        , m_progress(progress)
    {
    }

    /// @return false if the model needs its rows.
    bool rewrite(Description& model) const
    {
        m_progress.check();
        const std::string kind = propertyOf<std::string>(model, "kind");
        if (kind == "nystrom")
            return !isWide() && rewriteNystrom(model);
        if (kind == "gpr")
            rewriteProcess(model);
        if (kind == "blend" && isWide())
            dropKernelMember(model);
        if (kind != "blend" && kind != "sets")
            return true;
        return std::ranges::all_of(partOf<std::vector<Description>>(model, "members"),
                                   [&](Description& member) { return rewrite(member); });
    }

private:
    [[nodiscard]] bool isWide() const { return m_items.columns() > mostNarrowColumns; }

    [[nodiscard]] Dataset pointsAmong(const Dataset& rows) const
    {
        return rows.subset(itemsBetween(m_items.rows(), rows.rows()));
    }

    /// A made-up point does less than a row, so there are more of them.
    [[nodiscard]] Dataset standInsFor(const Dataset& points) const
    {
        return madeUpPoints(m_items, std::clamp<Eigen::Index>(2 * points.rows(), 300, 600));
    }

    static void dropKernelMember(Description& blend)
    {
        auto& members = partOf<std::vector<Description>>(blend, "members");
        auto& weights = partOf<Property::Numbers>(blend, "weights");
        const auto kernel = std::ranges::find_if(members, [](const Description& member) {
            return propertyOf<std::string>(member, "kind") == "nystrom";
        });
        weights.erase(weights.begin() + (kernel - members.begin()));
        members.erase(kernel);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double& weight : weights)
            weight /= sum;
    }

    /// The weights of each output of a model. @return false if it is not linear.
    static bool collectWeights(Description& model, std::vector<Property::Numbers*>& outputs)
    {
        const std::string kind = propertyOf<std::string>(model, "kind");
        if (kind == "sets")
            return std::ranges::all_of(partOf<std::vector<Description>>(model, "members"),
                                       [&](Description& member) { return collectWeights(member, outputs); });
        if (kind != "lr" && kind != "svm")
            return kind == "constant";
        for (Property::Numbers& weights : partOf<std::vector<Property::Numbers>>(model, "weights"))
            outputs.push_back(&weights);
        return true;
    }

    /// The new projection leads straight to the inner model's outputs. One that led to all the old features
    /// would tell where the old points were.
    bool rewriteNystrom(Description& model) const
    {
        std::vector<Property::Numbers*> outputs;
        if (!collectWeights(partOf<Description>(model, "model"), outputs))
            return false;
        auto& projection = partOf<std::vector<Property::Numbers>>(model, "projection");
        Matrix weights(projection.front().size(), outputs.size());
        for (Eigen::Index output = 0; output < weights.cols(); ++output) {
            weights.col(output) = Vector::Map(outputs[output]->data(), weights.rows());
            outputs[output]->assign(outputs.size(), 0);
            (*outputs[output])[output] = 1;
        }
        const auto& shape = propertyOf<Description>(model, "kernel");
        const Kernel kernel{propertyOf<std::string>(shape, "kind") == "rbf" ? Kernel::Kind::Rbf
                                                                            : Kernel::Kind::Polynomial,
                            propertyOf<double>(shape, "width"), int(propertyOf<double>(shape, "degree"))};
        const Dataset rows = stackedWithPoints(m_items, model);
        const Dataset points = pointsAmong(rows);
        const Dataset standIns = standInsFor(points);
        const auto between = [&](const Dataset& others) {
            return Matrix(kernel.between(rows, others).cast<double>());
        };
        projection = rowLists(leastSquares(
            between(standIns), between(points) * Matrix(rowsOfLists<Matrix>(projection) * weights)));
        partOf<std::vector<Description>>(model, "points") = describeRows(standIns);
        return true;
    }

    void rewriteProcess(Description& model) const
    {
        const auto& widths = propertyOf<Property::Numbers>(model, "widths");
        const Covariance covariance{.signal = propertyOf<double>(model, "signal"),
                                    .widths = Vector::Map(widths.data(), std::ssize(widths))};
        auto& alpha = partOf<Property::Numbers>(model, "alpha");
        const Dataset rows = stackedWithPoints(m_items, model);
        const Dataset points = pointsAmong(rows);
        const Matrix outputs =
            covariance.between(rows, points) * Vector::Map(alpha.data(), std::ssize(alpha));
        if (!isWide()) {
            const Dataset standIns = standInsFor(points);
            alpha = numberList(leastSquares(covariance.between(rows, standIns), outputs).col(0));
            partOf<std::vector<Description>>(model, "points") = describeRows(standIns);
            return;
        }
        // Ridge regression in its dual form. The 1 that is added to each product stands for the bias.
        const Vector shares = propertyOf<double>(model, "spread") *
                              ridgeSolution(rows.dots(rows).cast<double>().array() + 1, outputs, 0.01).col(0);
        const Eigen::RowVectorXf row = shares.transpose().cast<float>();
        const Eigen::RowVectorXf weights = rows.isSparse() ? Eigen::RowVectorXf(row * rows.sparse())
                                                           : Eigen::RowVectorXf(row * rows.dense());
        model = Description{{"kind", "lr"},
                            {"weights", rowLists(weights)},
                            {"bias", Property::Numbers{propertyOf<double>(model, "centre") + shares.sum()}},
                            {"offsets", Property::Numbers{0}}};
    }

    Dataset m_items;
    const Progress& m_progress;
};

} // namespace

std::optional<Description> withoutRows(Description model, const Dataset& items, const Progress& progress)
{
    if (!model.empty() && !RowRemover(items, progress).rewrite(model))
        return std::nullopt;
    return model;
}

} // namespace plateau
