#pragma once

#include "core/base/Description.h"
#include "core/data/Dataset.h"
#include "core/models/Scores.h"
#include "core/models/WarmStart.h"

#include <functional>
#include <memory>
#include <optional>

namespace plateau {

class LogisticRegression;

/// A fitted model. It is read-only, so threads can share it.
class Model
{
public:
    virtual ~Model() = default;

    /// Scores every row, on all cores.
    [[nodiscard]] Scores score(const Dataset& data, Scores::Use use = Scores::Use::Ranking) const;

    /// Gets the scores of up to `blockRows` rows, from row `first` on. Several threads call it at once.
    using BlockHandler = std::function<void(const Scores& block, std::size_t first)>;
    static constexpr std::size_t blockRows = 512;

    /// The same, but hands the scores over a block at a time and keeps none.
    void scoreBlocks(const Dataset& data, const BlockHandler& take,
                     Scores::Use use = Scores::Use::Ranking) const;

    /// The same model, but with `offsets` (in the shape of its outputs) added before it picks a class.
    /// Its probabilities, and so the sampling and the stability score, stay as they are.
    [[nodiscard]] virtual std::shared_ptr<const Model> leaning(std::span<const float> offsets) const = 0;

    /// One row for each of rows [first, first + count): a single score for two classes (positive for the
    /// second), else one a class.
    [[nodiscard]] virtual DenseRows outputs(const Dataset& data, Eigen::Index first,
                                            Eigen::Index count) const = 0;

    /// Of a classifier: a column a class, for the same rows. By default the outputs are taken for log-odds.
    [[nodiscard]] virtual DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                                  Eigen::Index count) const;

    /// If an item gets every class whose probability is over a threshold, and not the likeliest: that
    /// threshold.
    [[nodiscard]] virtual std::optional<float> setThreshold() const { return std::nullopt; }

    [[nodiscard]] virtual WarmStart warmStart() const = 0;

    /// All that it takes to apply the model, as in docs/file-formats.md. Empty if it cannot be exported.
    [[nodiscard]] virtual Description describe() const { return {}; }

    /// Whether each feature adds its own part to the outputs, whatever the other features are.
    [[nodiscard]] virtual bool isAdditive() const { return false; }

    /// The logistic regression that this model is, or has as a member, fitted to the same rows. The forecast
    /// of the gain starts from it; if it is null, the forecast fits one.
    [[nodiscard]] virtual const LogisticRegression* logistic() const { return nullptr; }

    struct Outlook
    {
        double error = 0; ///< The RMSE to expect on new items, in the target's units.
        double fall = 0;  ///< How much of it labeling the whole pool would remove.
    };

    /// For numbers. If the model cannot tell, the rule `auto` has no forecast and never advises a stop.
    [[nodiscard]] virtual std::optional<Outlook>
    errorOutlook(const Dataset& /*data*/, std::span<const ItemId> /*pool*/, std::uint64_t /*seed*/) const
    {
        return std::nullopt;
    }

    /// For numbers: the share of the labels' variance that is explained when each is predicted from the
    /// others. If the model cannot tell, it is cross-validated.
    [[nodiscard]] virtual std::optional<double> explainedShare() const { return std::nullopt; }

    /// Whether scoring a row takes microseconds. A round then scores only part of a large pool.
    [[nodiscard]] virtual bool isSlow() const { return false; }

    /// Past this many examples, a sample of them is enough to judge a model by.
    static constexpr std::size_t mostHeldOut = 10'000;
    /// The outputs for each example by a model that was fitted without it, if fitting has given them anyway.
    [[nodiscard]] virtual const DenseRows* heldOutOutputs() const { return nullptr; }

    /// Of a blend: the weights of its linear model, its kernel model and its trees.
    [[nodiscard]] virtual std::vector<float> memberWeights() const { return {}; }

protected:
    /// Fills `scores`, which has `count` entries, for rows [first, first + count).
    virtual void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                           Scores& scores) const = 0;
};

} // namespace plateau
