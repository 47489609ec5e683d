#include "core/project/review/LikelyClasses.h"

#include "core/base/Random.h"
#include "core/features/Words.h"
#include "core/loop/Guessing.h"
#include "core/loop/Measuring.h"
#include "core/models/Model.h"
#include "core/project/Project.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace plateau {
namespace {

/// The beginnings of the words, so that "cards" meets "card".
std::set<std::string> wordStemsOf(std::string_view text)
{
    constexpr std::size_t stemLength = 4;
    constexpr std::size_t longestText = 4000;
    std::set<std::string> stems;
    for (const std::string& word : splitWords(guessKey(text.substr(0, longestText))))
        stems.insert(word.substr(0, stemLength));
    return stems;
}

double shareAmong(const std::set<std::string>& some, const std::set<std::string>& all)
{
    const auto found =
        std::ranges::count_if(some, [&](const std::string& each) { return all.contains(each); });
    return some.empty() ? 0 : double(found) / double(some.size());
}

} // namespace

LikelyClasses::LikelyClasses(const Snapshot& snapshot, Learner& learner, const Round* round,
                             const Progress& progress)
{
    const bool hasModel = round && round->model;
    m_model = hasModel ? round->model : learner.model(snapshot, progress);
    m_features = hasModel ? learner.roundFeatures(snapshot, progress) : learner.features(snapshot, progress);
    for (const LabelClass& each : snapshot.log.labels().classes())
        m_classes.push_back(each.id);
}

ClassSet LikelyClasses::of(const Project& project, ItemId item, std::size_t count) const
{
    if (MeasuringItems(project.state()).contains(item))
        return {};
    const Labels& labels = project.labels();
    const std::vector<LabelClass>& classes = labels.classes();
    // A class that the model has seen little of is as likely as any, for all that it knows.
    std::vector<double> chances(classes.size());
    for (std::size_t at = 0; at < classes.size(); ++at)
        chances[at] = 1 / double(classes.size() * (1 + labels.examplesOf(classes[at].id)));
    bool isInformed = m_model && item < m_features->items.rows();
    if (isInformed) {
        const DenseRows probabilities = m_model->probabilities(m_features->items.subset({&item, 1}), 0, 1);
        for (Eigen::Index column = 0; column < probabilities.cols(); ++column) {
            if (const auto at = labels.classIndex(m_classes[std::size_t(column)]))
                chances[*at] += probabilities(0, column);
        }
    }

    std::set<std::string> words;
    const std::vector<std::string> cells = project.cells(item);
    for (const std::size_t column : columnsWith(project.columns(), Role::Text))
        words.merge(wordStemsOf(cells[column]));
    const Label guess = guessOf(project.state(), item).value_or(Label());
    // A class whose whole name is in the text is taken to be about twenty times as likely.
    constexpr double weightOfName = 3;
    constexpr double weightOfGuess = 100;
    std::vector<std::pair<double, ClassId>> ranked;
    // Ties fall by lot. Were they always the same classes, a guess would stand out among them.
    Random lots(project.settings().seed, std::uint64_t(item));
    for (std::size_t at = 0; at < classes.size(); ++at) {
        const double evidence = weightOfName * shareAmong(wordStemsOf(classes[at].name), words) +
                                (guess.has(classes[at].id) ? weightOfGuess : 0);
        isInformed = isInformed || evidence > 0;
        ranked.emplace_back(std::log(chances[at]) + evidence + 1e-6 * lots.uniform(), classes[at].id);
    }
    std::ranges::sort(ranked, std::greater());
    ClassSet likely(isInformed ? std::min(count, ranked.size()) : 0);
    for (std::size_t at = 0; at < likely.size(); ++at)
        likely[at] = ranked[at].second;
    std::ranges::sort(likely);
    return likely;
}

} // namespace plateau
