#include "core/stream/StreamLearner.h"

#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/stream/OnlineModel.h"
#include "core/stream/StreamFeatures.h"
#include "core/stream/StreamWatch.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

constexpr std::size_t sparseBuckets = std::size_t(1) << 18;
constexpr std::size_t matrixBuckets = 256;
constexpr std::size_t matrixDimensions = 1024;

static_assert(StreamLearner::stabilityWindow == StabilityWindow::blockItems * StabilityWindow::blockCount);

struct StreamRanking
{
    std::size_t best = 0; ///< The class, in order of appearance.
    double margin = 0;
};

StreamRanking rankScores(std::span<const double> scores)
{
    if (scores.size() == 1)
        return {scores[0] < 0 ? 1U : 0U, std::abs(scores[0])};
    const auto best = std::size_t(std::ranges::max_element(scores) - scores.begin());
    double second = -HUGE_VAL;
    for (std::size_t head = 0; head < scores.size(); ++head)
        second = head == best ? second : std::max(second, scores[head]);
    return {best, (scores[best] - second) / 2};
}

} // namespace

struct StreamLearner::State
{
    State(std::span<const Column> givenColumns, const StreamOptions& givenOptions, bool scaled)
        : columns(givenColumns.begin(), givenColumns.end())
        , options(givenOptions)
        , isScaled(scaled)
        , method(&onlineMethodNamed(options.learner))
        , features(columns, method->keepsMatrix ? matrixBuckets : sparseBuckets, isScaled)
        , centre(emptyCentre())
    {
        if (method->keepsMatrix && features.dimension() > matrixDimensions)
            throw Error("{} keeps a matrix and takes at most {} features, but this data has {}. Choose "
                        "IDT+SGD, or ignore some columns.",
                        method->method.title, matrixDimensions, features.dimension());
        makeModel();
    }

    /// Without an intercept the boundary passes through the mean, which suits only classes of like size.
    [[nodiscard]] Centre emptyCentre() const { return {features.dimension(), isScaled ? 0 : 0.1}; }

    void makeModel()
    {
        model = method->make(features.dimension(), options);
        for (std::size_t count = 2; count < classes.size(); ++count)
            model->addClass();
    }

    StreamRanking rank(const CentredItem& z)
    {
        scores.resize(model->headCount());
        model->score(z, scores);
        return rankScores(scores);
    }

    [[nodiscard]] std::optional<ClassId> classAt(std::size_t index) const
    {
        return classes.empty() ? std::nullopt : std::optional(classes[std::min(index, classes.size() - 1)]);
    }

    void joinMean()
    {
        const double xDotSum = centre.dotSum(x);
        model->beforeSumGrows(x, xDotSum);
        centre.add(x, xDotSum);
    }

    void forgetStability()
    {
        window = {};
        status.stableAt.reset();
    }

    void startAfresh()
    {
        centre = emptyCentre();
        makeModel();
        guard = {};
        forgetStability();
        status.checks = status.checksRight = 0;
        ++status.drifts;
        status.lastDriftAt = status.seen;
    }

    [[nodiscard]] bool isBudgetSpent() const { return options.budget && status.labels >= *options.budget; }

    void transfer(StateArchive& archive, bool isReading)
    {
        std::string shape = fmt::format("{} {} {} ", options.learner, options.queriedMean, isScaled);
        for (const Column& column : columns)
            shape += roleName(column.role == Role::Label ? Role::Ignored : column.role);
        std::uint64_t fingerprint = hashBytes(shape);
        archive(fingerprint);
        if (fingerprint != hashBytes(shape))
            throw Error("The stream's state was saved with another learner or other columns. Choose those "
                        "again, or start the stream again.");

        archive.length(classes, classLimit);
        for (ClassId& id : classes)
            archive(id);
        if (isReading)
            makeModel();
        features.transfer(archive);
        centre.transfer(archive);
        model->transfer(archive);
        guard.transfer(archive);
        window.transfer(archive);
        archive(status.seen, status.asked, status.labels, status.checks, status.checksRight, status.stableAt,
                status.drifts, status.lastDriftAt);
        archive(isPending, isWanted, last.prediction, last.margin, last.threshold, last.ask, last.isCheck);
        archive.length(x, features.dimension());
        for (StreamEntry& entry : x) {
            archive(entry.index, entry.value);
            archive.require(entry.index < features.dimension());
        }
    }

    std::vector<Column> columns;
    StreamOptions options;
    bool isScaled;
    const OnlineMethod* method;

    StreamFeatures features;
    Centre centre;
    std::vector<ClassId> classes; ///< In order of appearance.
    std::unique_ptr<OnlineModel> model;
    DriftGuard guard;
    StabilityWindow window;
    StreamStatus status;

    std::vector<StreamEntry> x; ///< The item observed last.
    Observation last;
    bool isPending = false;
    bool isWanted = false; ///< By the model's rule, whatever the budget says.

    std::vector<double> scores;
    std::vector<StreamEntry> scratch;
};

StreamLearner::StreamLearner(std::span<const Column> columns, const StreamOptions& options, bool isScaled)
{
    checkStreamOptions(options);
    m_state = std::make_unique<State>(columns, options, isScaled);
}

StreamLearner::StreamLearner(StreamLearner&&) noexcept = default;
StreamLearner& StreamLearner::operator=(StreamLearner&&) noexcept = default;
StreamLearner::~StreamLearner() = default;

Observation StreamLearner::observe(std::span<const std::string_view> cells)
{
    State& state = *m_state;
    const StreamOptions& options = state.options;
    state.features.encode(cells, true, state.x);
    if (!options.queriedMean)
        state.joinMean();
    const CentredItem z = state.centre.centred(state.x);
    state.centre.widen(z);
    const StreamRanking ranking = state.rank(z);

    // Drawing by the item's number leaves no generator to save.
    Random random(options.seed, state.status.seen++);
    const std::size_t head = std::min(ranking.best, state.scores.size() - 1);
    const OnlineQuery query = state.model->query(z, ranking.margin, head, random.uniform());
    const bool canPredict = state.classes.size() >= 2;
    state.isWanted = query.ask || !canPredict;
    if (!state.isWanted && !state.isBudgetSpent())
        state.window.advance();
    const std::optional<double> stability = state.window.score();
    if (!state.status.stableAt && stability && *stability <= options.stabilityThreshold)
        state.status.stableAt = state.status.seen;

    const double checkShare = std::max(options.checkShare, options.driftGuard ? options.guardCheckShare : 0);
    const bool isCheck = canPredict && !state.isBudgetSpent() && random.uniform() < checkShare;
    const bool isResting = state.isBudgetSpent() || (options.stopWhenStable && state.status.stableAt);
    state.last = {state.classAt(ranking.best), ranking.margin, query.threshold,
                  isCheck || (state.isWanted && !isResting), isCheck};
    state.isPending = true;
    state.status.asked += state.last.ask ? 1 : 0;
    return state.last;
}

std::optional<Observation> StreamLearner::pending() const
{
    return m_state->isPending ? std::optional(m_state->last) : std::nullopt;
}

void StreamLearner::learn(ClassId label)
{
    State& state = *m_state;
    if (!state.isPending)
        throw Error("No item of the stream is waiting for a label.");
    const auto truth = std::size_t(std::ranges::find(state.classes, label) - state.classes.begin());
    if (truth == classLimit)
        throw Error("A stream can have at most {} classes. Check that the labels are classes, not numbers "
                    "or free text.",
                    classLimit);
    if (truth == state.classes.size()) {
        state.classes.push_back(label);
        if (truth >= 2)
            state.model->addClass();
        state.forgetStability();
    }

    const CentredItem z = state.centre.centred(state.x);
    const StreamRanking ranking = state.rank(z);
    const bool isMistake = ranking.best != truth || ranking.margin == 0;
    const double moved = state.model->learn(z, {state.scores, truth, isMistake, state.isWanted});
    if (state.options.queriedMean)
        state.joinMean();
    if (state.isWanted)
        state.window.advance();
    state.window.add(moved / double(state.scores.size()));
    state.isPending = false;
    ++state.status.labels;

    if (state.last.isCheck) {
        const bool isRight = state.last.prediction == label;
        ++state.status.checks;
        state.status.checksRight += isRight ? 1 : 0;
        if (state.guard.add(!isRight) && state.options.driftGuard && !state.isBudgetSpent())
            state.startAfresh();
    }
}

std::optional<ClassId> StreamLearner::predict(std::span<const std::string_view> cells)
{
    State& state = *m_state;
    state.features.encode(cells, false, state.scratch);
    return state.classAt(state.rank(state.centre.centred(state.scratch)).best);
}

StreamStatus StreamLearner::status() const
{
    StreamStatus status = m_state->status;
    status.stability = m_state->window.score();
    status.isBudgetSpent = m_state->isBudgetSpent();
    status.unreadCells = m_state->features.unreadCells();
    return status;
}

std::string StreamLearner::save() const
{
    StateArchive archive;
    m_state->transfer(archive, false);
    return std::move(archive).sealed();
}

void StreamLearner::restore(std::string_view bytes)
{
    StateArchive archive(bytes);
    auto restored = std::make_unique<State>(m_state->columns, m_state->options, m_state->isScaled);
    restored->transfer(archive, true);
    m_state = std::move(restored);
}

} // namespace plateau
