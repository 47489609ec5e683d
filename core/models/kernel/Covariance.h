#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"

namespace plateau {

/// A Gaussian process's hyperparameters: K(x, z) = signal · exp(−½ Σⱼ ((xⱼ − zⱼ) / widthⱼ)²), and the
/// variance of the noise on a label.
struct Covariance
{
    double signal = 1;
    double noise = 0.1;
    Vector widths; ///< One a feature, or a single one for all.

    /// Where fitting starts. Dense data with up to 64 features gets a width for each.
    [[nodiscard]] static Covariance suitedTo(const Dataset& data);

    [[nodiscard]] Matrix between(const Dataset& rows, const Dataset& others) const;

    /// The inverse of the lower Cholesky factor of K + noise·I.
    [[nodiscard]] Matrix inverseFactor(const Dataset& rows) const;

    /// The log marginal likelihood of `targets`, less a constant. `gradient` gets its derivatives by the
    /// logarithms of signal, noise and each width.
    [[nodiscard]] double evidence(const Dataset& rows, const Vector& targets, Vector& gradient) const;

    /// Climbs the evidence of standardised `targets` from here, under a weak prior around `usual`. The noise
    /// stays above a ten-thousandth of the signal, so that equal rows cannot break the factorisation.
    [[nodiscard]] Covariance fitted(const Dataset& rows, const Vector& targets, const Covariance& usual,
                                    int steps, const Progress& progress) const;

    [[nodiscard]] Vector logarithms() const;
    [[nodiscard]] static Covariance fromLogarithms(const Vector& values);
};

} // namespace plateau
