#include "core/stream/OnlineModel.h"

#include "core/stream/LazyWeights.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// What a perceptron does on a mistake: add the item, or mirror w in the plane at right angles to it.
enum class PerceptronUpdate { Add, Reflect };

class LazyModel : public OnlineModel
{
public:
    explicit LazyModel(std::size_t dimension)
        : m_dimension(dimension)
    {
        m_heads.push_back({LazyWeights(dimension)});
    }

    [[nodiscard]] std::size_t headCount() const override { return m_heads.size(); }

    void addClass() override
    {
        if (m_heads.size() == 1) {
            m_heads.push_back(m_heads.front());
            m_heads.back().weights.negate();
        }
        m_heads.push_back({LazyWeights(m_dimension)});
    }

    void beforeSumGrows(std::span<const StreamEntry> x, double xDotSum) override
    {
        for (Head& head : m_heads)
            head.weights.beforeSumGrows(x, xDotSum);
    }

    void score(const CentredItem& z, std::span<double> scores) override
    {
        for (std::size_t head = 0; head < m_heads.size(); ++head)
            scores[head] = m_heads[head].weights.score(z);
    }

    void transfer(StateArchive& archive) override
    {
        for (Head& head : m_heads) {
            head.weights.transfer(archive);
            archive(head.age);
        }
    }

protected:
    /// Each head has its own t, so that a late class starts with large steps.
    void tick()
    {
        for (Head& head : m_heads)
            ++head.age;
    }

    double hingeStep(const CentredItem& z, const OnlineLesson& lesson)
    {
        double moved = 0;
        for (std::size_t head = 0; head < m_heads.size(); ++head) {
            const double step = 1 / std::sqrt(std::max(1.0, double(m_heads[head].age)));
            if (lesson.sign(head) * lesson.scores[head] >= step)
                continue;
            LazyWeights& weights = m_heads[head].weights;
            weights.add(lesson.sign(head) * step, z, lesson.scores[head]);
            moved += relativeChange(step * step * z.squared, weights.squaredLength());
            weights.normalise(z.sum);
        }
        return moved;
    }

    double perceptronStep(const CentredItem& z, const OnlineLesson& lesson, PerceptronUpdate update)
    {
        double moved = 0;
        for (std::size_t head = 0; head < m_heads.size(); ++head) {
            const double score = lesson.scores[head];
            if (lesson.sign(head) * score > 0 || z.squared == 0)
                continue;
            LazyWeights& weights = m_heads[head].weights;
            double step = lesson.sign(head);
            // A reflection keeps the length, so the first item has to give w one.
            if (update == PerceptronUpdate::Reflect)
                step = weights.squaredLength() == 0 ? step / std::sqrt(z.squared) : -2 * score / z.squared;
            weights.add(step, z, score);
            moved += relativeChange(step * step * z.squared, weights.squaredLength());
        }
        return moved;
    }

private:
    struct Head
    {
        LazyWeights weights;
        std::size_t age = 0;
    };

    std::size_t m_dimension;
    std::vector<Head> m_heads;
};

/// IDT+SGD (Liu et al. 2015), as reconstructed in docs/measurements/streams.md.
class IdtModel final : public LazyModel
{
public:
    using LazyModel::LazyModel;

    void addClass() override
    {
        LazyModel::addClass();
        m_threshold = 1;
        m_items = m_mistakes = 0;
    }

    OnlineQuery query(const CentredItem& z, double margin, std::size_t, double) override
    {
        if (m_items > 0) {
            const auto t = double(m_items);
            const double bound = (2 * double(m_mistakes) / t + 1 / std::sqrt(t)) / std::sqrt(z.dimension);
            m_threshold = std::min(m_threshold, bound);
        }
        ++m_items;
        tick();
        return {margin < m_threshold, m_threshold};
    }

    double learn(const CentredItem& z, const OnlineLesson& lesson) override
    {
        m_mistakes += lesson.wasWanted && lesson.isMistake ? 1 : 0;
        return hingeStep(z, lesson);
    }

    void transfer(StateArchive& archive) override
    {
        LazyModel::transfer(archive);
        archive(m_threshold, m_items, m_mistakes);
    }

private:
    double m_threshold = 1;
    std::size_t m_items = 0;
    std::size_t m_mistakes = 0;
};

/// The same update on a random share of the items; its clock counts labels.
class RandomSgdModel final : public LazyModel
{
public:
    RandomSgdModel(std::size_t dimension, double rate)
        : LazyModel(dimension)
        , m_rate(rate)
    {
    }

    OnlineQuery query(const CentredItem&, double, std::size_t, double draw) override
    {
        return {draw < m_rate};
    }

    double learn(const CentredItem& z, const OnlineLesson& lesson) override
    {
        tick();
        return hingeStep(z, lesson);
    }

private:
    double m_rate;
};

/// Dasgupta, Kalai and Monteleoni: the threshold halves after 8 right answers in a row.
template <PerceptronUpdate update>
class DkmModel final : public LazyModel
{
public:
    using LazyModel::LazyModel;

    void addClass() override
    {
        LazyModel::addClass();
        m_share = 1;
        m_streak = 0;
    }

    OnlineQuery query(const CentredItem& z, double margin, std::size_t, double) override
    {
        const double threshold = m_share / std::sqrt(z.dimension);
        return {margin <= threshold, threshold};
    }

    double learn(const CentredItem& z, const OnlineLesson& lesson) override
    {
        if (lesson.wasWanted)
            m_streak = lesson.isMistake ? 0 : m_streak + 1;
        if (m_streak == 8) {
            m_share /= 2;
            m_streak = 0;
        }
        return perceptronStep(z, lesson, update);
    }

    void transfer(StateArchive& archive) override
    {
        LazyModel::transfer(archive);
        archive(m_share, m_streak);
    }

private:
    double m_share = 1;
    std::size_t m_streak = 0;
};

/// Cesa-Bianchi, Gentile and Zaniboni: asks with probability b/(b + margin), for b = 0.05.
template <PerceptronUpdate update>
class CbgzModel final : public LazyModel
{
public:
    using LazyModel::LazyModel;

    OnlineQuery query(const CentredItem&, double margin, std::size_t, double draw) override
    {
        constexpr double b = 0.05;
        return {draw < b / (b + margin)};
    }

    double learn(const CentredItem& z, const OnlineLesson& lesson) override
    {
        return perceptronStep(z, lesson, update);
    }
};

} // namespace

std::vector<OnlineMethod> marginMethods()
{
    using enum PerceptronUpdate;
    return {
        {{"idt", "IDT+SGD", "Asks when the margin is below a threshold that falls with the error rate."},
         false,
         makeOnline<IdtModel>},
        {{"dkm", "DKM", "A perceptron whose threshold halves after eight right answers in a row."},
         false,
         makeOnline<DkmModel<Add>>},
        {{"dkm-reflect", "DKM, reflecting", "DKM with the update that mirrors the weights."},
         false,
         makeOnline<DkmModel<Reflect>>},
        {{"cbgz", "CBGZ", "A perceptron that is the likelier to ask, the smaller the margin."},
         false,
         makeOnline<CbgzModel<Add>>},
        {{"cbgz-reflect", "CBGZ, reflecting", "CBGZ with the update that mirrors the weights."},
         false,
         makeOnline<CbgzModel<Reflect>>},
        {{"random", "Random", "Asks for a fixed share of the items: the baseline."},
         false,
         [](std::size_t dimension, const StreamOptions& options) -> std::unique_ptr<OnlineModel> {
             return std::make_unique<RandomSgdModel>(dimension, options.rate);
         }},
    };
}

} // namespace plateau
