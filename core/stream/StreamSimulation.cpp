#include "core/stream/StreamSimulation.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/data/Cells.h"
#include "core/data/Metrics.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <numeric>

namespace plateau {
namespace {

Table scaledToUnitRange(const Table& table)
{
    const std::vector<std::size_t> numeric = columnsWith(table.columns, Role::Numeric);
    std::vector<double> lows(table.columns.size(), HUGE_VAL);
    std::vector<double> highs(table.columns.size(), -HUGE_VAL);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        table.split(row, cells);
        for (const std::size_t column : numeric) {
            if (const auto value = parseNumber(cells[column], table.columns[column].decimalComma)) {
                lows[column] = std::min(lows[column], *value);
                highs[column] = std::max(highs[column], *value);
            }
        }
    }
    Table scaled;
    scaled.columns = table.columns;
    for (Column& column : scaled.columns)
        column.decimalComma = false;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        std::vector<std::string> texts = table.row(row);
        for (const std::size_t column : numeric) {
            const double range = highs[column] - lows[column];
            const auto value = parseNumber(texts[column], table.columns[column].decimalComma);
            texts[column] =
                value ? fmt::format("{:.7g}", range > 0 ? (*value - lows[column]) / range : 0) : "";
        }
        scaled.append(texts);
    }
    return scaled;
}

} // namespace

StreamSimulation::StreamSimulation(const Table& table, bool scalesColumns)
    : m_table(&table)
{
    const std::vector<std::size_t> labelColumns = columnsWith(table.columns, Role::Label);
    if (labelColumns.empty())
        throw Error("A simulation needs every item's label, and the data has no label column. Name one.");
    std::map<std::string_view, ClassId> ids;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::string_view label = trimmed(table.cell(row, labelColumns.front()));
        if (label.empty())
            throw Error("Item {} has no label, and a simulation needs them all. Label or remove it.",
                        row + 1);
        m_truths.push_back(ids.emplace(label, ClassId(ids.size())).first->second);
    }
    m_classCount = ids.size();
    if (table.rowCount() < 10 || m_classCount < 2 || m_classCount > StreamLearner::classLimit)
        throw Error("A simulated stream needs at least 10 items and 2 to {} classes, but the data has {} and "
                    "{}. Check the label column.",
                    StreamLearner::classLimit, table.rowCount(), m_classCount);
    if (scalesColumns)
        m_scaled = scaledToUnitRange(table);
}

StreamPoint StreamSimulation::score(StreamLearner& learner, std::span<const std::size_t> items) const
{
    Confusion confusion(m_classCount);
    std::vector<std::string_view> cells;
    for (const std::size_t item : items) {
        rows().split(item, cells);
        confusion.add(std::size_t(m_truths[item]), std::size_t(learner.predict(cells).value_or(0)));
    }
    const StreamStatus status = learner.status();
    return {status.seen, status.labels, confusion.accuracy(), confusion.macroF1()};
}

StreamRun StreamSimulation::run(const StreamOptions& options, std::size_t repeat,
                                const Progress& progress) const
{
    using Clock = std::chrono::steady_clock;
    Random random(options.seed, repeat);
    std::vector<std::size_t> order(m_truths.size());
    std::iota(order.begin(), order.end(), 0);
    order = random.sample(std::move(order));
    const std::size_t streamed = order.size() * 4 / 5;
    const auto tests = std::span(order).subspan(streamed);

    StreamOptions own = options;
    own.seed = random.next();
    StreamLearner learner(rows().columns, own, m_scaled.has_value());
    StreamRun result;
    std::vector<std::string_view> cells;
    std::size_t nextPoint = 2;
    auto start = Clock::now();
    const auto measure = [&] {
        result.seconds += std::chrono::duration<double>(Clock::now() - start).count();
        const StreamPoint point = score(learner, tests);
        start = Clock::now();
        return point;
    };
    for (std::size_t at = 0; at < streamed; ++at) {
        if (at % 4096 == 0)
            progress.step("Streaming", at, streamed);
        rows().split(order[at], cells);
        if (learner.observe(cells).ask)
            learner.learn(m_truths[order[at]]);
        const StreamStatus status = learner.status();
        if (status.labels >= nextPoint) {
            result.curve.push_back(measure());
            nextPoint += 1 + nextPoint / 4;
        }
        if (status.stableAt && !result.stable)
            result.stable = measure();
    }
    result.end = measure();
    if (!result.curve.empty() && result.curve.back().labels == result.end.labels)
        result.curve.pop_back();
    result.curve.push_back(result.end);
    return result;
}

std::vector<StreamRun> StreamSimulation::runAll(const StreamOptions& options, std::size_t repeats,
                                                const Progress& progress) const
{
    std::vector<StreamRun> runs(repeats);
    std::atomic<std::size_t> done = 0;
    parallelFor(repeats, [&](std::size_t repeat) {
        runs[repeat] = run(options, repeat, {progress.stop, {}});
        progress.step("Streaming", ++done, repeats);
    });
    return runs;
}

} // namespace plateau
