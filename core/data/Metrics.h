#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace plateau {

/// An estimate with its 95% interval.
struct Interval
{
    double value = 0;
    double low = 0;
    double high = 0;
};

/// A proportion or a mean with its 95% interval. Without a random sample it has no value, and the ends are
/// only what the labels allow.
struct Estimate
{
    std::optional<double> value;
    double low = 0;
    double high = 1;

    /// The longer of the two arms.
    [[nodiscard]] double margin() const { return value ? std::max(high - *value, *value - low) : high - low; }
};

/// `first` less `second`, where their samples are independent (Newcombe 1998).
[[nodiscard]] Estimate differenceOf(const Estimate& first, const Estimate& second);

/// The share `right` / `total` with Wilson's score interval. `total` must not be 0.
[[nodiscard]] Interval wilson(std::size_t right, std::size_t total);

/// The root of the mean of squared errors, with an interval from the normal approximation to its logarithm.
/// `squares` must not be empty.
[[nodiscard]] Interval rootMeanSquare(std::span<const double> squares);

/// How often each true class was given each predicted class. Counts may be fractional.
class Confusion
{
public:
    explicit Confusion(std::size_t classCount = 0);

    void add(std::size_t truth, std::size_t predicted, double weight = 1);

    [[nodiscard]] std::size_t classCount() const { return m_truths.size(); }
    [[nodiscard]] double count(std::size_t truth, std::size_t predicted) const;
    [[nodiscard]] double total() const { return m_total; }
    [[nodiscard]] double accuracy() const;
    /// Nothing if the class was never predicted.
    [[nodiscard]] std::optional<double> precision(std::size_t index) const;
    /// Nothing if the class never occurred.
    [[nodiscard]] std::optional<double> recall(std::size_t index) const;
    /// The mean F1 of the classes that occurred or were predicted.
    [[nodiscard]] double macroF1() const;
    /// Cohen's kappa; nothing if both sides put everything in one and the same class.
    [[nodiscard]] std::optional<double> kappa() const;

private:
    std::vector<double> m_counts;
    std::vector<double> m_truths;
    std::vector<double> m_predictions;
    double m_total = 0;
};

/// Macro-F1 from each class's count of right predictions, and of items that have it as their label or their
/// prediction. The interval joins Wilson's for each class; a class with no item could have any F1.
[[nodiscard]] Interval macroF1Interval(std::span<const std::size_t> right,
                                       std::span<const std::size_t> involved);

} // namespace plateau
