#include "core/project/Learner.h"

#include "core/features/FeatureMap.h"
#include "core/goals/Goal.h"
#include "core/io/images/Pictures.h"
#include "core/loop/Guessing.h"
#include "core/loop/Schedule.h"
#include "core/project/Project.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/LostPictures.h"
#include "core/task/TaskTraits.h"

#include <QFileInfo>

namespace plateau {
namespace {

Revision lastRoundOf(const Snapshot& snapshot)
{
    return snapshot.history.empty() ? 0 : snapshot.history.back().revision;
}

} // namespace

struct Learner::Fitted
{
    std::shared_ptr<const LoopFeatures> features;
    Revision revision = 0;
    Revision lastRound = 0;
    Settings settings;
    std::shared_ptr<const Model> model;
};

/// With the settings that it was made for.
struct Learner::Space
{
    Space(const Snapshot& snapshot, FeatureSpace made)
        : settings(snapshot.settings)
        , features(std::move(made))
        , featuresSince(snapshot.log.featuresSince())
    {
    }

    Settings settings;
    FeatureSpace features;
    Revision featuresSince;
    mutable std::atomic<bool> hasStoredSmoothing = false;
};

Learner::Learner(std::shared_ptr<const LoopFeatures> features)
    : m_features(std::move(features))
{
}

void Learner::catchUp(Snapshot snapshot, const RoundRunner::RoundHandler& deliver, const Progress& progress,
                      const RoundRunner::RankingHandler& onRanked)
{
    if (nextRound(snapshot))
        m_runner.catchUp(snapshot, roundSpace(snapshot, progress), Purpose::Project, progress, deliver,
                         onRanked);
}

void Learner::catchUp(Project& project, const Progress& progress)
{
    if (!project.roundDue())
        return;
    catchUp(
        project.snapshot(), [&](const std::shared_ptr<const Round>& round) { project.storeRound(*round); },
        progress);
    saveFeatures(project);
}

std::vector<Question> Learner::ranking(const Snapshot& snapshot, const Progress& progress)
{
    return rankingOf(snapshot, roundSpace(snapshot, progress), snapshot.log.labels().items().count(),
                     progress);
}

std::shared_ptr<const Model> Learner::model(const Snapshot& snapshot, const Progress& progress)
{
    const FeatureSpace features = space(snapshot, progress);
    const auto fits = [&](const Fitted& kept) {
        return kept.features == features.learned && kept.revision == snapshot.log.revision() &&
               kept.lastRound == lastRoundOf(snapshot) && kept.settings == snapshot.settings;
    };
    const auto make = [&] {
        return std::make_shared<const Fitted>(Fitted{features.learned, snapshot.log.revision(),
                                                     lastRoundOf(snapshot), snapshot.settings,
                                                     modelFor(snapshot, features, progress)});
    };
    return m_fitted.get(progress, fits, make)->model;
}

std::vector<float> Learner::guesses(const Snapshot& snapshot, std::span<const ItemId> items,
                                    const Progress& progress)
{
    return guessesFor(snapshot, space(snapshot, progress), items, progress);
}

std::vector<Prediction> Learner::predict(const Snapshot& snapshot, const Progress& progress)
{
    return traitsOf(snapshot.settings.task)
        .predict(*model(snapshot, progress), features(snapshot, progress)->items, snapshot.log.labels());
}

FeatureSpace Learner::space(const Snapshot& snapshot, const Progress& progress)
{
    const std::shared_ptr<const LoopFeatures> plain = features(snapshot, progress);
    const auto fits = [&](const Space& kept) {
        return kept.features.plain == plain && sameKernel(kept.settings, snapshot.settings);
    };
    const auto make = [&] {
        auto made = std::make_shared<Space>(snapshot, FeatureSpace(plain, snapshot.settings, progress));
        // The cached smoothing fits only features that came from the cache too, and those bring no map.
        if (smooths(snapshot.settings, plain->items) && !builtInFeatures(snapshot, progress)->map &&
            !m_rebuilt) {
            auto stored = readSmoothing(openReader(snapshot), made->featuresSince, plain->items);
            made->hasStoredSmoothing = stored != nullptr;
            made->features.smoothing = std::make_shared<Cached<Smoothing>>(std::move(stored));
        }
        return made;
    };
    return m_space.get(progress, fits, make)->features;
}

FeatureSpace Learner::roundSpace(const Snapshot& snapshot, const Progress& progress)
{
    const Settings& settings = snapshot.settings;
    // A project that is still being made has no file to read the texts from, and brings the features.
    const bool byTopic = ranksByTopic(settings, snapshot.columns, snapshot.log.labels().items().count()) &&
                         QFileInfo::exists(snapshot.path);
    const auto make = [&] {
        return topicFeatures(readItems(openReader(snapshot), snapshot, progress), progress);
    };
    const std::shared_ptr<const LoopFeatures> topics =
        byTopic ? m_topics.get(progress, [](const LoopFeatures&) { return true; }, make) : nullptr;
    FeatureSpace rounds =
        topics ? FeatureSpace(guessed(m_guessedTopics, topics, snapshot, progress), settings, progress)
               : space(snapshot, progress);
    if (!settings.description.empty())
        rounds.described = [&, topics] {
            const std::shared_ptr<const LoopFeatures> words =
                topics ? topics : builtInFeatures(snapshot, progress);
            return itemsLike(snapshot.settings.description,
                             words->map ? *words->map : *featureMap(snapshot, progress), snapshot.columns,
                             words->items);
        };
    return rounds;
}

void Learner::saveFeatures(Project& project)
{
    if (const auto ready = m_features.peek(); ready && m_rebuilt) {
        project.storeFeatures(*ready);
        m_rebuilt = false;
    }
    const std::shared_ptr<const Space> used = m_space.peek();
    if (const auto smoothing = used ? used->features.smoothing->peek() : nullptr;
        smoothing && !used->hasStoredSmoothing.exchange(true))
        project.storeSmoothing(used->featuresSince, *smoothing);
}

std::shared_ptr<const LoopFeatures> Learner::features(const Snapshot& snapshot, const Progress& progress)
{
    return guessed(m_guessed, encodedFeatures(snapshot, progress), snapshot, progress);
}

std::shared_ptr<const LoopFeatures> Learner::roundFeatures(const Snapshot& snapshot, const Progress& progress)
{
    return roundSpace(snapshot, progress).learned;
}

std::shared_ptr<const LoopFeatures> Learner::guessed(Cached<Guessed>& cache,
                                                     std::shared_ptr<const LoopFeatures> plain,
                                                     const Snapshot& snapshot, const Progress& progress)
{
    if (!snapshot.guesses)
        return plain;
    const std::size_t classNames = snapshot.log.labels().namesGiven().size();
    const auto fits = [&](const Guessed& kept) {
        return kept.plain == plain && kept.guesses == snapshot.guesses && kept.classNames == classNames &&
               kept.basis == snapshot.log.basis();
    };
    const auto make = [&] {
        return std::make_shared<const Guessed>(
            Guessed{plain, snapshot.guesses, classNames, snapshot.log.basis(), withGuesses(plain, snapshot)});
    };
    return cache.get(progress, fits, make)->features;
}

std::shared_ptr<const LoopFeatures> Learner::encodedFeatures(const Snapshot& snapshot,
                                                             const Progress& progress)
{
    std::shared_ptr<const LoopFeatures> builtIn = builtInFeatures(snapshot, progress);
    if (snapshot.log.encoder().empty())
        return builtIn;
    const Revision since = snapshot.log.featuresSince();
    const auto join = [&] {
        auto joined = std::make_shared<const LoopFeatures>(
            withVectors(openReader(snapshot), snapshot, *builtIn, progress));
        return std::make_shared<const Encoded>(Encoded{since, std::move(joined)});
    };
    return m_encoded.get(progress, [&](const Encoded& kept) { return kept.since == since; }, join)->features;
}

std::shared_ptr<const FeatureMap> Learner::featureMap(const Snapshot& snapshot, const Progress& progress)
{
    if (auto fresh = builtInFeatures(snapshot, progress)->map)
        return fresh;
    const auto fits = [](const FeatureMap&) { return true; };
    return m_map.get(progress, fits, [&] {
        const Database database = openReader(snapshot);
        if (auto stored = readFeatureMap(database, snapshot, progress))
            return stored;
        return buildFeatures(snapshot, readItems(database, snapshot, progress), {}, progress).map;
    });
}

std::shared_ptr<const LoopFeatures> Learner::builtInFeatures(const Snapshot& snapshot,
                                                             const Progress& progress)
{
    const auto fits = [](const LoopFeatures&) { return true; };
    return m_features.get(progress, fits, [&] {
        const Database database = openReader(snapshot);
        std::optional<LoopFeatures> loaded = readFeatures(database, snapshot, progress);
        // New data must be encoded as the items were, and a cache from before maps were kept cannot say how.
        // Pictures are slow to read again, and may be out of reach.
        if (loaded && columnsWith(snapshot.columns, Role::Image).empty() && !hasFeatureMap(database))
            loaded.reset();
        if (!loaded) {
            loaded = buildFeatures(snapshot, readItems(database, snapshot, progress),
                                   readTestItems(database, snapshot, progress), progress);
            m_rebuilt = true;
        } else if (mendPictureFeatures(database, snapshot, *loaded, progress)) {
            m_rebuilt = true;
        }
        return std::make_shared<const LoopFeatures>(std::move(*loaded));
    });
}

} // namespace plateau
