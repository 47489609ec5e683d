#include "core/project/Learner.h"

#include "core/base/Parallel.h"
#include "core/features/FeatureMap.h"
#include "core/io/images/Pictures.h"
#include "core/loop/History.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/RunRound.h"
#include "core/loop/Schedule.h"
#include "core/loop/goals/Goal.h"
#include "core/models/Model.h"
#include "core/models/kernel/KernelModel.h"
#include "core/models/sets/SetCalibration.h"
#include "core/project/Backlog.h"
#include "core/project/Project.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/LostPictures.h"
#include "core/task/TaskTraits.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {
namespace {

RoundRequest fitRequest(const Snapshot& snapshot, const LabelLog& log, const ProjectFeatures& features)
{
    RoundRequest request{.data = features.items,
                         .settings = snapshot.settings,
                         .examples = trainingExamples(log.labels(), snapshot.settings.task),
                         .warmStart = &snapshot.warmStart,
                         .revision = log.revision(),
                         .basis = log.basis()};
    request.outOfTurn = givenOutOfTurn(log, request.examples);
    for (const LabelClass& labelClass : log.labels().classes())
        request.classIds.push_back(labelClass.id);
    return request;
}

/// The pool of `log`, given the one at revision `since`. Listing a large pool afresh would add a third to a
/// round.
std::vector<ItemId> updatedPool(std::vector<ItemId> pool, Revision since, const LabelLog& log)
{
    constexpr std::size_t mostEvents = 50;
    const Labels& labels = log.labels();
    if (since > log.revision() || log.revision() - since > mostEvents)
        return poolItems(labels);
    for (const Event& event : std::span(log.events()).subspan(since)) {
        if (event.kind != EventKind::Label && event.kind != EventKind::Skip &&
            event.kind != EventKind::Exclude)
            return poolItems(labels);
        const ItemId item = labels.items().originals[event.item];
        const auto found = std::ranges::lower_bound(pool, item);
        if (found != pool.end() && *found == item && !labels.inPool(item))
            pool.erase(found);
    }
    // Otherwise an item has come back.
    return pool.size() == labels.poolSize() ? std::move(pool) : poolItems(labels);
}

std::vector<std::vector<ItemId>> leadsFor(const Labels& labels, const ProjectFeatures& features)
{
    const auto isMissing = [&](const LabelClass& each) { return labels.examplesOf(each.id) == 0; };
    if (!features.vectorMap || std::ranges::none_of(labels.classes(), isMissing))
        return {};
    std::vector<std::string> names(labels.classes().size());
    std::ranges::transform(labels.classes(), names.begin(), &LabelClass::name);
    return features.vectorMap->leads(features.items, features.names, names);
}

/// For the round that sees `log`, a prefix of the snapshot's. It has no pool yet.
RoundRequest roundRequest(const Snapshot& snapshot, const LabelLog& log, const ProjectFeatures& features)
{
    const Labels& labels = log.labels();
    RoundRequest request = fitRequest(snapshot, log, features);
    request.checkRows = features.checks.rows() > 0 ? &features.checks : nullptr;
    // Without the rounds that this one replaces, some of which a backlog never runs.
    request.history = {
        snapshot.history.begin(),
        std::ranges::lower_bound(snapshot.history, request.examples.size(), {}, &RoundSummary::labels)};
    request.checkLabels = std::size_t(std::ranges::count_if(labels.marks(), &Mark::checks));
    // Items that were put off stay in the pool, and may well rank first, but the queue passes over them.
    request.rankCount = rankingLength(snapshot.settings) +
                        std::size_t(std::ranges::count(labels.marks(), Mark::State::Later, &Mark::state));
    return request;
}

} // namespace

Learner::Learner(std::shared_ptr<const ProjectFeatures> features)
    : m_features(std::move(features))
{
}

void Learner::catchUp(Snapshot snapshot, const std::function<void(std::shared_ptr<const Round>)>& deliver,
                      const Progress& progress, const RankingHandler& onRanked)
{
    const LabelLog& log = snapshot.log;
    const std::vector<DueRound> backlog = dueRounds(snapshot);
    if (backlog.empty())
        return;
    const std::shared_ptr<const ProjectFeatures> loaded = roundFeatures(snapshot, progress);

    std::optional<LabelLog> past;
    for (std::size_t position = 0; position < backlog.size(); ++position) {
        if (addsLittle(backlog, position, snapshot.history))
            continue;
        const auto report = [&](std::string_view stage, double fraction) {
            if (progress.report)
                progress.report(stage, (double(position) + fraction) / double(backlog.size()));
        };
        progress.step("Training", position, backlog.size());
        const LabelLog& seen = logAt(log, backlog[position].revision, past);
        // What was learned on other features is no start for these.
        const bool isAfresh =
            snapshot.history.empty() || snapshot.history.back().revision < log.featuresSince();
        if (isAfresh && !snapshot.history.empty())
            snapshot.warmStart = {};
        RoundRequest request = roundRequest(snapshot, seen, *loaded);
        request.leads = leads(snapshot, seen.labels(), progress);
        Leftovers last = swapLeftovers({});
        request.pool = updatedPool(std::move(last.pool), last.revision, seen);
        request.previousModel = isAfresh ? nullptr : std::move(last.model);
        request.onRanked = onRanked;
        auto round = std::make_shared<const Round>(
            goalNamed(snapshot.settings.goal).round(request, seen.labels(), {progress.stop, report}));
        swapLeftovers({round->model, std::move(request.pool), seen.revision()});
        appendRound(snapshot.history, round->summary);
        snapshot.warmStart = round->warmStart;
        deliver(std::move(round));
    }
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

std::vector<std::vector<ItemId>> Learner::leads(const Snapshot& snapshot, const Labels& labels,
                                                const Progress& progress)
{
    constexpr std::size_t mostLeads = 1000;
    std::vector<std::vector<ItemId>> leads = leadsFor(labels, *features(snapshot, progress));
    const LabelClass* wanted = wantedClass(labels, snapshot.settings);
    if (snapshot.settings.description.empty() || !wanted || labels.examplesOf(wanted->id) > 0)
        return leads;
    const std::shared_ptr<const FeatureMap> map = featureMap(snapshot, progress);
    if (map->embeddingWidth() > 0 || columnsWith(snapshot.columns, Role::Text).empty())
        return leads;

    // What the sentence adds to an empty row is its words alone.
    Table rows;
    rows.columns = snapshot.columns;
    std::vector<std::string_view> cells(rows.columns.size());
    rows.append(std::span<const std::string_view>(cells));
    for (const std::size_t column : columnsWith(rows.columns, Role::Text))
        cells[column] = snapshot.settings.description;
    rows.append(std::span<const std::string_view>(cells));
    const DenseRows dots = builtInFeatures(snapshot, progress)
                               ->items.dots(map->apply(rows, pictureLoader(snapshot.imageFolder)));
    const Eigen::VectorXf likeness = dots.col(1) - dots.col(0);
    std::vector<ItemId> alike = itemsBetween(0, likeness.size());
    std::erase_if(alike, [&](ItemId item) { return likeness[item] <= 1e-6; });
    std::ranges::stable_sort(alike, std::greater(), [&](ItemId item) { return likeness[item]; });
    alike.resize(std::min(alike.size(), mostLeads));
    leads.resize(labels.classes().size());
    if (!alike.empty())
        leads[*labels.classIndex(wanted->id)] = std::move(alike);
    return leads;
}

std::vector<Question> Learner::ranking(const Snapshot& snapshot, const Progress& progress)
{
    const std::shared_ptr<const ProjectFeatures> loaded = roundFeatures(snapshot, progress);
    const Labels& labels = snapshot.log.labels();
    RoundRequest request = roundRequest(snapshot, snapshot.log, *loaded);
    request.leads = leads(snapshot, labels, progress);
    request.pool = poolItems(labels);
    request.rankCount = labels.items().count();
    return goalNamed(snapshot.settings.goal).round(request, labels, progress).ranking;
}

std::shared_ptr<const Model> Learner::model(const Snapshot& snapshot, const Progress& progress)
{
    const Space loaded = space(snapshot, progress);
    RoundRequest request = fitRequest(snapshot, snapshot.log, *loaded.features);
    request.pool = poolItems(snapshot.log.labels());
    request.purpose = Purpose::Prediction;
    progress.step("Predicting", 0, 1);
    const Round round = runRound(request, progress);
    if (!round.model)
        throw Error("There is no model to predict with yet. Label {} first.",
                    traitsOf(snapshot.settings.task).hasClasses ? "items of at least two classes"
                                                                : "more items");

    return loaded.map ? std::make_shared<KernelModel>(loaded.map, round.model) : round.model;
}

std::vector<Prediction> Learner::predict(const Snapshot& snapshot, const Progress& progress)
{
    return predictionsOf(*model(snapshot, progress), features(snapshot, progress)->items,
                         snapshot.log.labels());
}

std::vector<Prediction> predictionsOf(const Model& model, const Dataset& data, const Labels& labels)
{
    const Scores scores = model.score(data);
    std::vector<Prediction> predictions(scores.prediction.size());
    if (const std::optional<float> threshold = model.setThreshold()) {
        std::vector<ClassId> ids(labels.classes().size());
        std::ranges::transform(labels.classes(), ids.begin(), &LabelClass::id);
        parallelChunks(predictions.size(), Model::blockRows, [&](std::size_t first, std::size_t end) {
            const DenseRows chances =
                model.probabilities(data, Eigen::Index(first), Eigen::Index(end - first));
            for (std::size_t item = first; item < end; ++item)
                predictions[item] = {
                    labels.targetOf(classesOver(chances, Eigen::Index(item - first), *threshold, ids)),
                    scores.confidence[item]};
        });
        return predictions;
    }
    for (std::size_t item = 0; item < predictions.size(); ++item) {
        const float predicted = scores.prediction[item];
        predictions[item] = {labels.classes().empty() ? Target(predicted)
                                                      : Target(labels.classes()[std::size_t(predicted)].id),
                             scores.confidence[item]};
    }
    return predictions;
}

Learner::Space Learner::space(const Snapshot& snapshot, const Progress& progress)
{
    const std::shared_ptr<const ProjectFeatures> plain = features(snapshot, progress);
    const auto fits = [&](const Space& kept) {
        return kept.plain == plain && sameKernel(kept.settings, snapshot.settings);
    };
    return *m_space.get(progress, fits, [&] {
        auto made = std::make_shared<Space>(
            Space{snapshot.settings, nystromFor(snapshot.settings, plain->items), plain, plain});
        if (made->map)
            made->features =
                std::make_shared<ProjectFeatures>(made->map->apply(plain->items, progress),
                                                  made->map->apply(plain->checks, {.stop = progress.stop}));
        return made;
    });
}

std::shared_ptr<const ProjectFeatures> Learner::roundFeatures(const Snapshot& snapshot,
                                                              const Progress& progress)
{
    // A project that is still being made has no file to read the texts from.
    if (!ranksByTopic(snapshot.settings, snapshot.columns, snapshot.log.labels().items().count()) ||
        !QFileInfo::exists(snapshot.path))
        return space(snapshot, progress).features;
    return m_topics.get(
        progress, [](const ProjectFeatures&) { return true; },
        [&] {
            const Table items = readItems(openReader(snapshot), snapshot, progress);
            return std::make_shared<const ProjectFeatures>(ProjectFeatures{
                .items = FeatureMap(items, {}, progress, Scaling::Topics).apply(items, {}, progress)});
        });
}

Learner::Leftovers Learner::swapLeftovers(Leftovers leftovers)
{
    const std::scoped_lock lock(m_leftoversMutex);
    return std::exchange(m_leftovers, std::move(leftovers));
}

void Learner::saveFeatures(Project& project)
{
    if (const auto ready = m_features.peek(); ready && m_rebuilt) {
        project.storeFeatures(*ready);
        m_rebuilt = false;
    }
}

std::shared_ptr<const ProjectFeatures> Learner::features(const Snapshot& snapshot, const Progress& progress)
{
    std::shared_ptr<const ProjectFeatures> builtIn = builtInFeatures(snapshot, progress);
    if (snapshot.log.encoder().empty())
        return builtIn;
    const Revision since = snapshot.log.featuresSince();
    const auto join = [&] {
        auto joined = std::make_shared<const ProjectFeatures>(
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

std::shared_ptr<const ProjectFeatures> Learner::builtInFeatures(const Snapshot& snapshot,
                                                                const Progress& progress)
{
    const auto fits = [](const ProjectFeatures&) { return true; };
    return m_features.get(progress, fits, [&] {
        const Database database = openReader(snapshot);
        std::optional<ProjectFeatures> loaded = readFeatures(database, snapshot, progress);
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
        return std::make_shared<const ProjectFeatures>(std::move(*loaded));
    });
}

} // namespace plateau
