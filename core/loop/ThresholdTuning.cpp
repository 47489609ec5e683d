#include "core/loop/ThresholdTuning.h"

#include "core/base/Parallel.h"
#include "core/loop/Registry.h"
#include "core/loop/Replay.h"
#include "core/loop/Split.h"

#include <algorithm>
#include <numeric>

namespace plateau {
namespace {

struct Candidate
{
    bool isEta = true;
    double value = 0;
};

std::vector<Candidate> candidatesFor(const RoundRequest& request, unsigned needs)
{
    const bool paper = request.purpose == Purpose::Paper;
    std::vector<Candidate> candidates;
    if (needs & NeedsEta) {
        const double unit = request.data.rmsNorm() * modelOf(request.settings).changeScale;
        for (const double value :
             paper ? std::vector{0.2, 0.5, 1.0, 1.5, 2.0, 2.5} : std::vector{0.1, 0.2, 0.3, 0.4, 0.45})
            candidates.push_back({true, paper ? value : value * unit});
    }
    for (int tenths = 3; (needs & NeedsQuireShare) && tenths <= 9; ++tenths)
        candidates.push_back({false, tenths / 10.0});
    return candidates;
}

/// Simulates once, and gives each candidate the cost of stopping where it would: the error rate there, plus a
/// little for the share of the labels used.
std::vector<double> trialCosts(const Dataset& data, const std::vector<int>& classes, std::size_t classCount,
                               const Settings& settings, std::size_t batch,
                               const std::vector<Candidate>& candidates, const Progress& progress)
{
    Random random(settings.seed);
    const Split split = paperSplit(classes, random);
    const Dataset testRows = data.subset(split.test);
    RoundRequest request{.data = data,
                         .settings = settings,
                         .examples = {.classCount = classCount},
                         .pool = split.pool,
                         .checkRows = &testRows,
                         .rankCount = batch,
                         .purpose = Purpose::Trial};
    for (const ItemId item : split.start)
        request.examples.add(item, classes[item]);

    std::vector<double> costs(candidates.size());
    std::vector<bool> fired(candidates.size());
    const auto observe = [&](std::span<const RoundSummary> history) {
        const RoundSummary& round = history.back();
        double wrong = 0;
        for (std::size_t at = 0; at < split.test.size(); ++at)
            wrong += round.checkPredictions[at] != float(classes[split.test[at]]) ? 1 : 0;
        for (std::size_t at = 0; at < candidates.size(); ++at) {
            if (fired[at])
                continue;
            costs[at] = wrong / double(split.test.size()) +
                        0.02 * double(round.labels) / double(round.labels + round.pool);
            const double value = candidates[at].isEta
                                     ? round.stability
                                     : round.quire.value_or(0) / history.front().quire.value_or(1);
            fired[at] = !round.constant && value <= candidates[at].value;
        }
        return std::ranges::count(fired, false) > 0;
    };
    replay(request, [&](ItemId item) { return classes[item]; }, observe, progress);
    return costs;
}

} // namespace

Thresholds defaultThresholds(const Dataset& data)
{
    return {0.3 * data.rmsNorm(), 0.5};
}

std::optional<Thresholds> tuneThresholds(const RoundRequest& request, const Scores& scores, double c,
                                         unsigned needs, const Progress& progress)
{
    if (request.purpose == Purpose::Paper && needs == (NeedsEta | NeedsQuireShare)) {
        auto both = tuneThresholds(request, scores, c, NeedsEta, progress);
        if (const auto quire = tuneThresholds(request, scores, c, NeedsQuireShare, progress); both && quire)
            both->quireShare = quire->quireShare;
        return both;
    }
    // The paper prescribes the search for η only; for QUIRE it would cost many times the run itself.
    const bool paper = request.purpose == Purpose::Paper && (needs & NeedsEta) != 0;
    Random random(request.settings.seed, request.examples.size());
    std::vector<std::pair<ItemId, int>> known;
    known.reserve(request.examples.size());
    for (std::size_t at = 0; at < request.examples.size(); ++at)
        known.emplace_back(request.examples.items[at], int(request.examples.targets[at]));
    for (const ItemId item : request.pool) {
        if (scores.confidence[item] >= 0.9F)
            known.emplace_back(item, int(scores.prediction[item]));
    }
    std::vector<ItemId> items;
    std::vector<int> classes;
    for (const auto& [item, target] : random.sample(std::move(known), paper ? 10'000 : 600)) {
        items.push_back(item);
        classes.push_back(target);
    }
    if (items.size() < std::max<std::size_t>(15, 4 * request.examples.classCount) ||
        std::ranges::min(classes) == std::ranges::max(classes))
        return std::nullopt;

    const Dataset data = request.data.subset(items);
    const std::vector<Candidate> candidates = candidatesFor(request, needs);
    std::vector<Settings> trials(paper ? 20 : 5, request.settings);
    for (Settings& settings : trials) {
        settings.seed = random.next();
        settings.c = c;
        // The score of a blend is that of its linear member, and trees alone take too long.
        if (modelOf(settings).isFlexible)
            settings.model = linearModel;
        settings.rules = {needs & NeedsQuireShare ? "quire" : "ms"};
    }
    const std::size_t batch = std::max<std::size_t>(1, items.size() / (paper ? 100 : 25));
    std::vector<std::vector<double>> costs(trials.size());
    parallelFor(trials.size(), [&](std::size_t trial) {
        costs[trial] = trialCosts(data, classes, request.examples.classCount, trials[trial], batch,
                                  candidates, progress);
    });

    // Candidates come in ascending order, so a tie goes to the one that stops later.
    Thresholds best = defaultThresholds(request.data);
    double lowest = 0;
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        double cost = 0;
        for (const std::vector<double>& trial : costs)
            cost += trial[at];
        if (at == 0 || candidates[at].isEta != candidates[at - 1].isEta || cost < lowest) {
            lowest = cost;
            (candidates[at].isEta ? best.eta : best.quireShare) = candidates[at].value;
        }
    }
    return best;
}

} // namespace plateau
