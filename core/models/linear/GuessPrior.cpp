#include "core/models/linear/GuessPrior.h"

#include "core/models/linear/LogisticLoss.h"

#include <cmath>

namespace plateau {

GuessPrior::GuessPrior(const FitRequest& request)
{
    constexpr double startingOdds = 4;
    if (!request.usesGuesses())
        return;
    m_positions.assign(request.guessPositions.begin(), request.guessPositions.end());
    m_outputs = outputsFor(request.examples.classCount);
    m_start[0] = m_weights[0] = std::log(startingOdds * double(request.examples.classCount - 1));
}

std::pair<Eigen::Index, float> GuessPrior::effectOf(const Guess& guess) const
{
    if (!guess.label || m_positions.empty())
        return {0, 0};
    const auto positionOf = [&](ClassId id) {
        return std::cmp_less(id, m_positions.size()) ? m_positions[id] : -1;
    };
    int position = 0;
    if (guess.label->isOneClass())
        position = positionOf(guess.label->classId());
    else // Of a set, it is only asked whether it has one class.
        for (const ClassId id : guess.label->classes())
            position = std::max(position, positionOf(id));
    if (position < 0)
        return {0, 0};
    return m_outputs == 1 ? std::pair<Eigen::Index, float>(0, 2 * position - 1)
                          : std::pair<Eigen::Index, float>(position, 1);
}

std::vector<Matrix> GuessPrior::termsOf(std::span<const Guess> guesses) const
{
    if (m_positions.empty())
        return {};
    const bool hasSureness =
        std::ranges::any_of(guesses, [](const Guess& guess) { return guess.sureness != 0; });
    std::vector<Matrix> terms(hasSureness ? 2 : 1, Matrix::Zero(std::ssize(guesses), m_outputs));
    for (Eigen::Index row = 0; row < std::ssize(guesses); ++row) {
        const auto [output, size] = effectOf(guesses[row]);
        terms.front()(row, output) = size;
        if (hasSureness)
            terms.back()(row, output) = size * guesses[row].sureness;
    }
    return terms;
}

void GuessPrior::addTo(DenseRows& outputs, std::span<const Guess> guesses) const
{
    for (Eigen::Index row = 0; row < std::ssize(guesses); ++row) {
        const auto [output, size] = effectOf(guesses[row]);
        outputs(row, output) += size * float(m_weights[0] + m_weights[1] * guesses[row].sureness);
    }
}

double GuessPrior::penalty(const Eigen::Vector2d& step) const
{
    return (m_weights + step - m_start).cwiseAbs2().dot(precisions()) / 2;
}

Eigen::Vector2d GuessPrior::gradient() const
{
    return (m_weights - m_start).cwiseProduct(precisions());
}

Eigen::Vector2d GuessPrior::precisions()
{
    // The confidence that a language model states says little, so its weight needs more evidence.
    return {1, 10};
}

} // namespace plateau
