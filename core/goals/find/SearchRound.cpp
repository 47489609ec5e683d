#include "core/goals/find/SearchRound.h"

#include "core/base/RandomSample.h"
#include "core/goals/Goal.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/loop/ThresholdTuning.h"
#include "core/models/Model.h"

#include <algorithm>

namespace plateau {

namespace {

std::vector<ItemId> unreadItems(const Labels& labels, std::span<const ItemId> pool)
{
    std::vector<ItemId> items(pool.begin(), pool.end());
    std::ranges::copy_if(labels.items().reserve, std::back_inserter(items),
                         [&](ItemId item) { return labels.markOf(item).waits() && labels.isAssigned(item); });
    const auto reserve = items.begin() + std::ptrdiff_t(pool.size());
    std::sort(reserve, items.end());
    std::inplace_merge(items.begin(), reserve, items.end());
    return items;
}

/// The wanted class against all others. The finds together weigh as much as ten times the rest.
Examples findExamples(const Labels& labels, const LabelClass* wanted)
{
    constexpr double emphasis = 10;
    Examples examples{.classCount = 2};
    for (const Mark& mark : readMarks(labels))
        examples.add(mark.item, wanted != nullptr && mark.label.has(wanted->id) ? 1 : 0);
    const std::vector<std::size_t> counts = examples.perClass();
    const double otherWeight =
        std::min(1.0, double(counts[1]) / (emphasis * double(std::max<std::size_t>(1, counts[0]))));
    for (const double target : examples.targets)
        examples.weights.push_back(target == 1 ? 1 : otherWeight);
    return examples;
}

class SearchRound final : public RoundSteps
{
public:
    SearchRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
        : RoundSteps(request, progress)
        , m_labels(labels)
    {
    }

private:
    [[nodiscard]] bool canFit() const override { return m_finds > 0 && m_finds < m_read.size(); }

    /// By likeness to the finds; with none, by the description or the class's name, and then by chance.
    [[nodiscard]] std::vector<Question> chooseWithoutModel() override
    {
        const Dataset& data = m_request.data;
        const std::uint64_t seed = m_request.settings.seed;
        m_odds.resize(std::size_t(data.rows()));
        if (m_finds > 0) {
            const DenseRows distances = data.squaredDistances(data.subset(m_read.sample(20, seed).items));
            Eigen::Map<Eigen::VectorXf>(m_odds.data(), distances.rows()) = -distances.rowwise().mean();
            return chooseGuessedFirst();
        }
        for (std::size_t item = 0; item < m_odds.size(); ++item)
            m_odds[item] = float(Random(seed, item).next() >> 40) / float(1 << 24);
        std::vector<ItemId> leads = m_request.described ? m_request.described() : std::vector<ItemId>();
        if (leads.empty() && m_wanted && !m_request.leads.empty())
            leads = m_request.leads[*m_labels.classIndex(m_wanted->id)];
        for (std::size_t at = 0; at < leads.size(); ++at)
            m_odds[leads[at]] = float(1 + leads.size() - at);
        return chooseGuessedFirst();
    }

    /// The recall test takes the ranking to be no worse than chance, and guesses may be. So they steer the
    /// search only while it turns up finds, and the long run of misses that ends it is ranked without them.
    [[nodiscard]] bool followsGuesses() const
    {
        const auto longestDrought = std::max<std::ptrdiff_t>(30, m_request.data.rows() / 50);
        const std::vector<double>& targets = m_read.targets;
        return std::find(targets.rbegin(), targets.rend(), 1) - targets.rbegin() < longestDrought;
    }

    [[nodiscard]] std::vector<Question> chooseGuessedFirst()
    {
        const std::vector<Guess>& guesses = m_request.data.guesses();
        if (guesses.empty() || !m_wanted || !followsGuesses())
            return choose();
        const auto [least, most] = std::ranges::minmax(m_odds);
        for (std::size_t item = 0; item < guesses.size(); ++item) {
            if (guesses[item].label && guesses[item].label->has(m_wanted->id))
                m_odds[item] += 1 + most - least;
        }
        return choose();
    }

    void fit() override
    {
        const Settings& settings = m_request.settings;
        const double weight = settings.c ? 1 : double(m_read.size()) / double(m_finds);
        std::vector<int> isWanted = followsGuesses() ? m_request.guessPositions : std::vector<int>();
        for (int& position : isWanted)
            position = position < 0 ? -1 : int(m_wanted == &m_labels.classes()[position]);
        m_round.model = fitterOf(settings)({.data = m_request.data,
                                            .examples = m_read,
                                            .c = cOf(settings, m_request.data, 2) * weight,
                                            .warmStart = m_request.warmStart,
                                            .seed = Random(settings.seed, m_read.size()).next(),
                                            .progress = m_fit.progress,
                                            .guessPositions = isWanted});
    }

    void score() override
    {
        Survey survey = surveyPool(*m_round.model, m_request.data, m_unread, {.keepsScores = true});
        describePool(survey);
        m_odds = std::move(survey.scores->lead);
        for (std::size_t item = 0; item < m_odds.size(); ++item)
            m_odds[item] *= 2 * survey.scores->prediction[item] - 1;
    }

    [[nodiscard]] std::vector<Question> choose() override
    {
        std::vector<Question> ranking;
        for (const ItemId item :
             smallestBy(m_unread, m_request.rankCount, [&](ItemId each) { return -m_odds[each]; }))
            ranking.push_back({item, Reason::Likely});
        return ranking;
    }

    /// The recall test judges a search, so no stopping rule may fire on this round.
    void judge() override
    {
        m_summary.allClasses = m_summary.checkpoint = false;
        m_summary.eta = m_request.settings.eta.value_or(defaultThresholds(m_request.data).eta);
    }

    const Labels& m_labels;
    const LabelClass* m_wanted = wantedClass(m_labels, m_request.settings);
    Examples m_read = findExamples(m_labels, m_wanted);
    std::size_t m_finds = m_read.perClass()[1];
    std::vector<ItemId> m_unread = unreadItems(m_labels, m_request.pool);
    std::vector<float> m_odds; ///< By item. Higher is likelier.
};

} // namespace

std::vector<Mark> readMarks(const Labels& labels)
{
    std::vector<Mark> marks;
    std::ranges::copy_if(labels.marks(), std::back_inserter(marks), [&](const Mark& mark) {
        return mark.state == Mark::State::Labeled && labels.sharedMark(mark.item).item == mark.item &&
               labels.isPresent(mark.item);
    });
    if (!std::ranges::is_sorted(marks, {}, &Mark::turn))
        std::ranges::sort(marks, {}, &Mark::turn);
    return marks;
}

Round runSearchRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    return SearchRound(request, labels, progress).run();
}

} // namespace plateau
