#include "core/base/Parallel.h"
#include "core/features/FeatureMap.h"
#include "core/io/Source.h"
#include "core/io/files/AtomicFile.h"
#include "core/loop/Schedule.h"
#include "core/models/linear/LogisticRegression.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"
#include "core/project/file/FeatureCache.h"
#include "tests/bench/Bench.h"

#include <fmt/ranges.h>

#include <atomic>
#include <map>

namespace plateau::bench {
namespace {

/// The time to add up every value once, on all cores.
double plainRead(const Dataset& data)
{
    const float* const values = data.isSparse() ? data.sparse().valuePtr() : data.dense().data();
    const auto count = std::size_t(data.isSparse() ? data.sparse().nonZeros() : data.dense().size());
    static std::atomic<float> lastSum;
    const Clock::time_point start = Clock::now();
    parallelChunks(count, 1 << 19, [&](std::size_t first, std::size_t end) {
        using Strip = Eigen::Array<float, 32, 1>;
        Strip sums = Strip::Zero();
        for (; first + Strip::SizeAtCompileTime <= end; first += Strip::SizeAtCompileTime)
            sums += Eigen::Map<const Strip>(values + first);
        lastSum = sums.sum();
    });
    return millisecondsSince(start);
}

template <typename T>
void writeArray(const QString& path, const T* values, Eigen::Index count)
{
    AtomicFile file(path);
    file.write({reinterpret_cast<const char*>(values), std::size_t(count) * sizeof(T)});
    file.commit();
}

} // namespace

void timeRounds(const QString& pool, std::size_t labels)
{
    const std::string truth = readTruth(pool);
    Project project(pool + ".plateau");
    Learner learner;
    const auto features = learner.features(project.snapshot(), {});
    std::map<std::string, std::vector<double>> times;
    // Checkpoints are a tenth of the labels apart, so these rounds include at least one.
    while (project.history().back().labels < labels + labels / 10 + 25) {
        while (!project.roundDue()) {
            const ItemId item = project.current()->item;
            const Clock::time_point start = Clock::now();
            project.label(item, truth[std::size_t(item)]);
            times["commit"].push_back(millisecondsSince(start));
        }
        Snapshot snapshot = project.snapshot();
        std::shared_ptr<const Round> round;
        double ranked = 0;
        double whole = 0;
        const Clock::time_point start = Clock::now();
        const auto deliver = [&](std::shared_ptr<const Round> done) {
            whole = millisecondsSince(start);
            round = std::move(done);
        };
        learner.catchUp(std::move(snapshot), deliver, {},
                        [&](const std::vector<Question>&) { ranked = millisecondsSince(start); });
        project.storeRound(*round);
        if (round->summary.labels < labels)
            continue;
        times[round->summary.checkpoint ? "checkpoint" : "round"].push_back(whole);
        times[round->summary.checkpoint ? "checkpoint_ranked" : "ranked"].push_back(ranked);
        times["read"].push_back(plainRead(features->items));
    }
    fmt::print("{}\n", times);
}

void shareProject(const QString& pool)
{
    const Project project(pool + ".plateau");
    const auto features = Learner().features(project.snapshot(), {});
    const Dataset& data = features->items;
    if (data.isSparse()) {
        writeArray(pool + ".values", data.sparse().valuePtr(), data.sparse().nonZeros());
        writeArray(pool + ".columns", data.sparse().innerIndexPtr(), data.sparse().nonZeros());
        writeArray(pool + ".starts", data.sparse().outerIndexPtr(), data.rows() + 1);
    } else {
        writeArray(pool + ".values", data.dense().data(), data.dense().size());
    }
    const std::vector<ItemId> labeled = trainingExamples(project.labels()).items;
    writeArray(pool + ".labeled", labeled.data(), std::ssize(labeled));
}

void timeFits(const QString& pool, std::size_t repeats)
{
    const auto features = Learner().features(Project(pool + ".plateau").snapshot(), {});
    Examples examples;
    for (const unsigned char itemClass : readTruth(pool)) {
        examples.add(ItemId(examples.size()), itemClass);
        examples.classCount = std::max<std::size_t>(examples.classCount, itemClass + 1);
    }
    const double c = LogisticRegression::defaultC(features->items, 2);
    std::vector<double> times(repeats);
    for (double& time : times) {
        const Clock::time_point start = Clock::now();
        const auto model = LogisticRegression::fit({features->items, examples, c});
        time = millisecondsSince(start);
    }
    fmt::print("{{\"fits\": {}}}\n", times);
}

void timeFeatures(const QString& pool, std::size_t repeats)
{
    const Source source = readSource(pool + ".csv");
    std::vector<double> times(repeats);
    for (double& time : times) {
        const Clock::time_point start = Clock::now();
        const Dataset data = FeatureMap(source.table).apply(source.table);
        time = millisecondsSince(start);
    }
    fmt::print("{{\"features\": {}}}\n", times);
}

} // namespace plateau::bench
