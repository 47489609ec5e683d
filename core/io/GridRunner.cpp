#include "core/io/GridRunner.h"

#include "core/data/GivenLabels.h"
#include "core/data/Parallel.h"
#include "core/experiment/GridSimulator.h"
#include "core/io/Pictures.h"
#include "core/io/ResultFolder.h"
#include "core/io/Source.h"

#include <QCryptographicHash>
#include <QFile>

#include <algorithm>
#include <mutex>

namespace plateau {
namespace {

Source sourceWithClasses(const Source& whole, const GridData& data)
{
    const GivenLabels labels = givenLabels(whole.table);
    for (const std::string& name : data.classes) {
        if (std::ranges::count(labels.classes, name) == 0)
            throw Error("{} has no class \"{}\". Check the grid's \"classes\".", data.path, name);
    }
    Source part{.path = whole.path, .imageSubfolder = whole.imageSubfolder};
    part.table.columns = whole.table.columns;
    for (std::size_t row = 0; row < labels.rows.size(); ++row) {
        if (labels.rows[row] >= 0 && std::ranges::count(data.classes, labels.classes[labels.rows[row]]) > 0)
            part.table.appendPacked(whole.table.packed(row));
    }
    return part;
}

std::vector<Source> readGridData(const ExperimentGrid& grid, std::vector<std::string>& warnings,
                                 const Progress& progress)
{
    const auto read = [&](const GridData& data) {
        Source source =
            readSource(QString::fromStdString(data.path), {.labelColumn = data.labelColumn}, progress);
        for (const Warning& warning : source.warnings)
            warnings.push_back(fmt::format("{}{}: {}", data.path,
                                           warning.line > 0 ? fmt::format(", line {}", warning.line) : "",
                                           warning.message));
        return source;
    };
    // Many class pairs may come from one folder, which is read once.
    std::map<std::pair<std::string, std::string>, Source> wholes;
    std::vector<Source> sources(grid.data.size());
    for (std::size_t at = 0; at < sources.size(); ++at) {
        const GridData& data = grid.data[at];
        if (data.classes.empty()) {
            sources[at] = read(data);
            continue;
        }
        const auto [whole, isNew] = wholes.try_emplace({data.path, data.labelColumn.value_or("")});
        if (isNew)
            whole->second = read(data);
        sources[at] = sourceWithClasses(whole->second, data);
    }
    return sources;
}

/// Of all that a model can see: the roles, the cells and the pictures.
QString sourcePrint(const Source& source, const Progress& progress)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto add = [&](std::string_view text) {
        hash.addData(QByteArrayView(text.data(), qsizetype(text.size())));
        hash.addData(QByteArrayView("\xfe"));
    };
    const Table& table = source.table;
    for (const Column& column : table.columns) {
        add(column.name);
        add(roleName(column.role));
    }
    const std::vector<std::size_t> pictures = columnsWith(table.columns, Role::Image);
    const QString folder = imageFolderOf(source);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        progress.check();
        add(table.packed(row));
        for (const std::size_t column : pictures) {
            QFile file(picturePath(folder, table.cell(row, column)));
            if (file.open(QIODevice::ReadOnly))
                hash.addData(&file);
        }
    }
    return QString::fromLatin1(hash.result().toHex());
}

} // namespace

GridOutcome runGrid(const ExperimentGrid& grid, const QString& folder, Shard shard,
                    const std::function<void(const RunResult&)>& onResult, const Progress& progress)
{
    checkGrid(grid);
    std::vector<RunId> runs = runsOf(grid, shard);
    const std::vector<GridCell> cells = cellsOf(grid);
    GridOutcome outcome;
    const std::vector<Source> sources = readGridData(grid, outcome.warnings, progress);
    QStringList prints;
    for (const Source& source : sources)
        prints << sourcePrint(source, progress);

    // A new folder is claimed only once the data is known to suit, so that it can be mended and run again.
    std::optional<ResultFolder> results;
    if (isResultFolder(folder)) {
        results = ResultFolder::claim(folder, grid, prints);
        outcome.kept = std::erase_if(runs, [&](RunId id) { return results->read(id).has_value(); });
    }
    std::vector<GridSimulator> simulators(sources.size());
    for (const RunId id : runs) {
        const std::size_t data = cells[id.cell].data;
        try {
            if (!simulators[data])
                simulators[data] = gridSimulator(grid, sources[data].table,
                                                 pictureLoader(imageFolderOf(sources[data])), progress);
        } catch (const Error& error) {
            throw Error("{}: {}", grid.data[data].path, error.what());
        }
    }
    if (!results)
        results = ResultFolder::claim(folder, grid, prints);

    std::mutex mutex;
    progress.step("Simulating", outcome.kept, outcome.kept + runs.size());
    // With a count of one, a run's inner loops would spread to threads whose time is not counted.
    parallelFor(std::max<std::size_t>(2, runs.size()), [&](std::size_t at) {
        if (at >= runs.size())
            return;
        progress.check();
        const GridCell& cell = cells[runs[at].cell];
        RunResult result;
        try {
            result = simulators[cell.data](cell, runs[at], {progress.stop, {}});
        } catch (const Error& error) {
            throw Error("{}, {}, repeat {}: {}", grid.data[cell.data].title(), cell.method(), runs[at].repeat,
                        error.what());
        }
        results->write(result);
        const std::scoped_lock lock(mutex);
        if (onResult)
            onResult(result);
        progress.step("Simulating", outcome.kept + ++outcome.ran, outcome.kept + runs.size());
    });
    return outcome;
}

GridResults loadResults(const QString& folder)
{
    const ResultFolder saved(folder);
    GridResults results{saved.grid(), {}};
    const std::size_t cells = cellsOf(results.grid).size();
    for (std::size_t cell = 0; cell < cells; ++cell) {
        for (std::size_t repeat = 0; repeat < results.grid.repeats; ++repeat) {
            if (auto result = saved.read({cell, repeat}))
                results.runs.push_back(std::move(*result));
        }
    }
    return results;
}

} // namespace plateau
