#pragma once

#include "core/models/FitRequest.h"

namespace plateau {

/// What another model's guesses add to the outputs of a logistic regression (ours).
///
/// The guessed class gains a + b × sureness. Both weights are fitted with the others, but a starts from the
/// log-odds of a guess that is right four times in five. So with few labels the model is the guess, however
/// many classes there are, and a useless guess soon counts for nothing.
class GuessPrior
{
public:
    /// It adds nothing.
    GuessPrior() = default;
    /// Before any label. It adds nothing unless the request uses guesses.
    explicit GuessPrior(const FitRequest& request);

    /// For each weight that matters to these guesses, what one unit of it adds to their outputs.
    [[nodiscard]] std::vector<Matrix> termsOf(std::span<const Guess> guesses) const;
    /// `outputs` has a row for each of `guesses`, unless there are none.
    void addTo(DenseRows& outputs, std::span<const Guess> guesses) const;

    [[nodiscard]] const Eigen::Vector2d& weights() const { return m_weights; }
    void move(const Eigen::Vector2d& step) { m_weights += step; }
    /// The weights' part of the loss, after such a step.
    [[nodiscard]] double penalty(const Eigen::Vector2d& step) const;
    [[nodiscard]] Eigen::Vector2d gradient() const;
    [[nodiscard]] static Eigen::Vector2d precisions();

private:
    /// The output that a guess raises and by how much, which is negative for the first of two classes.
    [[nodiscard]] std::pair<Eigen::Index, float> effectOf(const Guess& guess) const;

    std::vector<int> m_positions;
    Eigen::Index m_outputs = 1;
    Eigen::Vector2d m_start = Eigen::Vector2d::Zero();
    Eigen::Vector2d m_weights = m_start;
};

} // namespace plateau
