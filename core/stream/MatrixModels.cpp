#include "core/stream/OnlineModel.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace plateau {
namespace {

double denseDot(const std::vector<double>& left, const std::vector<double>& right)
{
    return std::transform_reduce(left.begin(), left.end(), right.begin(), 0.0);
}

double normalShare(double x)
{
    return std::erfc(-x / std::numbers::sqrt2) / 2;
}

/// Dense heads and symmetric matrices that start as the identity: one for all heads, or one each.
class MatrixModel : public OnlineModel
{
public:
    MatrixModel(std::size_t dimension, bool sharesMatrix)
        : m_sharesMatrix(sharesMatrix)
        , m_z(dimension + 1)
        , m_u(dimension + 1)
    {
        m_heads.emplace_back(m_z.size());
        addIdentity();
    }

    [[nodiscard]] std::size_t headCount() const override { return m_heads.size(); }

    void addClass() override
    {
        if (m_heads.size() == 1) {
            m_heads.push_back(m_heads.front());
            for (double& weight : m_heads.back())
                weight = -weight;
            if (!m_sharesMatrix)
                m_matrices.push_back(m_matrices.front());
        }
        m_heads.emplace_back(m_z.size());
        if (!m_sharesMatrix)
            addIdentity();
    }

    void score(const CentredItem& z, std::span<double> scores) override
    {
        const double scale = z.squared == 0 ? 0 : z.perRadius;
        for (std::size_t index = 0; index < z.sum.size(); ++index)
            m_z[index] = -z.sum[index] * z.perCount * scale;
        addEntries(m_z, scale, z.x);
        m_z.back() = z.intercept;
        m_projected.reset();
        for (std::size_t head = 0; head < m_heads.size(); ++head)
            scores[head] = denseDot(m_heads[head], m_z);
    }

    void transfer(StateArchive& archive) override
    {
        for (auto& head : m_heads)
            archive(head);
        for (auto& matrix : m_matrices)
            archive(matrix);
    }

protected:
    /// Sets u = Pz for a matrix P. @return z·u.
    double project(std::size_t matrix)
    {
        if (m_projected != matrix) {
            const double* row = m_matrices[matrix].data();
            for (double& value : m_u) {
                value = std::transform_reduce(m_z.begin(), m_z.end(), row, 0.0);
                row += m_z.size();
            }
            m_projected = matrix;
        }
        return std::max(0.0, denseDot(m_z, m_u));
    }

    /// w += step·u. @return the relative change.
    double moveHead(std::size_t head, double step)
    {
        std::vector<double>& weights = m_heads[head];
        for (std::size_t index = 0; index < weights.size(); ++index)
            weights[index] += step * m_u[index];
        return relativeChange(step * step * denseDot(m_u, m_u), denseDot(weights, weights));
    }

    /// P −= factor·uu′.
    void shrink(std::size_t matrix, double factor)
    {
        double* cell = m_matrices[matrix].data();
        for (const double left : m_u) {
            for (const double right : m_u)
                *cell++ -= left * right * factor;
        }
        m_projected.reset();
    }

private:
    void addIdentity()
    {
        std::vector<double>& matrix = m_matrices.emplace_back(m_z.size() * m_z.size());
        for (std::size_t index = 0; index < m_z.size(); ++index)
            matrix[index * (m_z.size() + 1)] = 1;
    }

    bool m_sharesMatrix;
    std::vector<std::vector<double>> m_heads;
    std::vector<std::vector<double>> m_matrices;
    std::vector<double> m_z;
    std::vector<double> m_u;
    std::optional<std::size_t> m_projected;
};

/// Least squares. BBQ asks while an item's variance exceeds 1/√t (Cesa-Bianchi, Gentile and Orabona). DGS
/// asks inside a confidence band (Dekel, Gentile and Sridharan), scaled by a = 0.01.
class RidgeModel final : public MatrixModel
{
public:
    enum class Rule { Bbq, Dgs };

    RidgeModel(std::size_t dimension, Rule rule)
        : MatrixModel(dimension, true)
        , m_rule(rule)
    {
    }

    OnlineQuery query(const CentredItem&, double margin, std::size_t, double) override
    {
        const auto t = double(++m_items);
        const double variance = project(0);
        if (m_rule == Rule::Bbq)
            return {variance / (1 + variance) > 1 / std::sqrt(t)};
        const double band = std::sqrt(0.01 * variance * (1 + 4 * m_spent + 36 * std::log(t / 0.1)));
        return {margin <= band, band};
    }

    double learn(const CentredItem&, const OnlineLesson& lesson) override
    {
        const double variance = project(0);
        double moved = 0;
        for (std::size_t head = 0; head < headCount(); ++head) {
            const double score = lesson.scores[head];
            const double kept = m_rule == Rule::Dgs && variance > 0 ? std::clamp(score, -1.0, 1.0) : score;
            const double pull = kept == score ? 0 : (kept - score) / variance;
            moved += moveHead(head, pull + (lesson.sign(head) - kept) / (1 + variance));
        }
        shrink(0, 1 / (1 + variance));
        m_spent += variance / (1 + variance);
        return moved;
    }

    void transfer(StateArchive& archive) override
    {
        MatrixModel::transfer(archive);
        archive(m_items, m_spent);
    }

private:
    Rule m_rule;
    std::size_t m_items = 0;
    double m_spent = 0;
};

/// Bayesian probit regression that asks with its prediction's entropy, in the style of Chu et al.
class ProbitModel final : public MatrixModel
{
public:
    explicit ProbitModel(std::size_t dimension)
        : MatrixModel(dimension, false)
    {
    }

    OnlineQuery query(const CentredItem&, double margin, std::size_t head, double draw) override
    {
        const double doubt = std::max(1e-12, normalShare(-margin / std::sqrt(1 + project(head))));
        const double entropy = -doubt * std::log2(doubt) - (1 - doubt) * std::log2(1 - doubt);
        return {draw < std::max(0.05, entropy)};
    }

    double learn(const CentredItem&, const OnlineLesson& lesson) override
    {
        double moved = 0;
        for (std::size_t head = 0; head < headCount(); ++head) {
            const ScoreBelief prior{lesson.scores[head], project(head)};
            if (prior.variance < 1e-12)
                continue;
            const ScoreBelief next = probitPosterior(prior, lesson.sign(head));
            moved += moveHead(head, (next.mean - prior.mean) / prior.variance);
            shrink(head, (prior.variance - next.variance) / (prior.variance * prior.variance));
        }
        return moved;
    }
};

} // namespace

ScoreBelief probitPosterior(ScoreBelief prior, double sign)
{
    const double spread = std::sqrt(1 + prior.variance);
    const double r = sign * prior.mean / spread;
    // Far in the tail, both the density and the share underflow.
    const double h =
        r < -30 ? -r - 1 / r : std::exp(-r * r / 2) / std::sqrt(2 * std::numbers::pi) / normalShare(r);
    return {prior.mean + sign * prior.variance * h / spread,
            prior.variance - prior.variance * prior.variance * h * (h + r) / (1 + prior.variance)};
}

std::vector<OnlineMethod> matrixMethods()
{
    return {
        {{"bbq", "BBQ", "Least squares that asks for items unlike the labeled ones. For tables."},
         true,
         makeOnline<RidgeModel, RidgeModel::Rule::Bbq>},
        {{"dgs", "DGS", "Least squares that asks while the class is in doubt. For tables."},
         true,
         makeOnline<RidgeModel, RidgeModel::Rule::Dgs>},
        {{"probit", "Bayesian probit", "Asks as often as its prediction is uncertain. For tables."},
         true,
         makeOnline<ProbitModel>},
    };
}

} // namespace plateau
