#pragma once

#include "core/stream/Centre.h"
#include "core/stream/StreamOptions.h"

#include <memory>

namespace plateau {

struct OnlineQuery
{
    bool ask = false;
    std::optional<double> threshold;
};

/// A label, as a model's heads see it.
struct OnlineLesson
{
    std::span<const double> scores; ///< One a head.
    std::size_t truth = 0;          ///< The class, counted in order of appearance.
    bool isMistake = false;         ///< The true class did not win outright.
    bool wasWanted = false;         ///< The model's own rule asked for it.

    [[nodiscard]] double sign(std::size_t head) const { return head == truth ? 1 : -1; }
};

/// Linear heads, each for one class against the rest, with the rule that asks for labels. Two classes share
/// one head, whose positive side is the first class.
class OnlineModel
{
public:
    virtual ~OnlineModel() = default;

    [[nodiscard]] virtual std::size_t headCount() const = 0;
    /// Makes room for a third or later class.
    virtual void addClass() = 0;
    /// `x` is about to join the mean.
    virtual void beforeSumGrows(std::span<const StreamEntry> /*x*/, double /*xDotSum*/) {}
    /// Comes before query() or learn() of the same item, and leaves the saved state alone.
    virtual void score(const CentredItem& z, std::span<double> scores) = 0;
    /// Called once an item. @param head the best one. @param draw is uniform in [0, 1).
    virtual OnlineQuery query(const CentredItem& z, double margin, std::size_t head, double draw) = 0;
    /// @return ‖Δw‖²/‖w‖², summed over the heads.
    virtual double learn(const CentredItem& z, const OnlineLesson& lesson) = 0;
    /// Reading needs as many heads as there were.
    virtual void transfer(StateArchive& archive) = 0;
};

struct OnlineMethod
{
    Method method;
    bool keepsMatrix = false; ///< It takes O(d²) time and memory.
    std::unique_ptr<OnlineModel> (*make)(std::size_t dimension, const StreamOptions& options) = nullptr;
};

/// For OnlineMethod::make.
template <typename Model, auto... arguments>
std::unique_ptr<OnlineModel> makeOnline(std::size_t dimension, const StreamOptions& /*options*/)
{
    return std::make_unique<Model>(dimension, arguments...);
}

/// The learners that keep only their weights: the default first, and the random baseline last.
[[nodiscard]] std::vector<OnlineMethod> marginMethods();
/// Those that also keep a matrix.
[[nodiscard]] std::vector<OnlineMethod> matrixMethods();

/// @throws Error if there is none.
[[nodiscard]] const OnlineMethod& onlineMethodNamed(std::string_view name);

struct ScoreBelief
{
    double mean = 0;
    double variance = 0;
};

/// The normal distribution nearest to the posterior of a score, after a label `sign` of ±1.
[[nodiscard]] ScoreBelief probitPosterior(ScoreBelief prior, double sign);

/// change/length, both squared, but at most 1.
[[nodiscard]] inline double relativeChange(double change, double length)
{
    if (change <= 0)
        return 0;
    return change < length ? change / length : 1;
}

} // namespace plateau
