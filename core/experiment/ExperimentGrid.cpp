#include "core/experiment/ExperimentGrid.h"

#include "core/base/Error.h"
#include "core/loop/Registry.h"
#include "core/stream/StreamOptions.h"

#include "core/task/TaskTraits.h"
#include <algorithm>
#include <set>

namespace plateau {
namespace {

void checkGridList(const std::vector<std::string>& names, std::string_view key)
{
    if (names.empty())
        throw Error("The list \"{}\" is empty. Name at least one.", key);
    std::set<std::string> seen;
    for (const std::string& name : names) {
        if (!seen.insert(name).second)
            throw Error("The list \"{}\" has \"{}\" twice. Remove one.", key, name);
    }
}

} // namespace

std::string GridData::title() const
{
    if (!name.empty())
        return name;
    const std::string whole = path.substr(0, path.find_last_not_of('/') + 1);
    std::string text = whole.substr(whole.find_last_of('/') + 1);
    for (std::size_t at = 0; at < classes.size(); ++at)
        text += (at == 0 ? ": " : " vs ") + classes[at];
    return text;
}

std::string GridCell::method() const
{
    if (sampler.empty())
        return model;
    return model + (kernel == "linear" ? "" : " (" + kernel + ")") + ", " + sampler +
           (encoder == builtInEncoder ? "" : ", " + encoder.substr(encoder.find_last_of('/') + 1));
}

std::vector<GridCell> cellsOf(const ExperimentGrid& grid)
{
    std::vector<GridCell> cells;
    for (std::size_t data = 0; data < grid.data.size(); ++data) {
        if (grid.isStream()) {
            for (const std::string& learner : grid.learners)
                cells.push_back({data, learner, {}, {}});
            continue;
        }
        for (const std::string& encoder : grid.encoders) {
            for (const std::string& model : grid.models) {
                for (const std::string& kernel : grid.kernels) {
                    for (const std::string& sampler : grid.samplers)
                        cells.push_back({data, model, kernel, sampler, encoder});
                }
            }
        }
    }
    return cells;
}

std::vector<RunId> runsOf(const ExperimentGrid& grid, Shard shard)
{
    if (shard.index >= shard.count)
        throw Error("There is no shard {} of {}. Shards count from 0.", shard.index, shard.count);
    const std::size_t cells = cellsOf(grid).size();
    std::vector<RunId> runs;
    for (std::size_t repeat = 0; repeat < grid.repeats; ++repeat) {
        for (std::size_t cell = 0; cell < cells; ++cell) {
            // A cell's repeats are dealt in turn, so that no shard gets all of a costly cell.
            if ((cell * grid.repeats + repeat) % shard.count == shard.index)
                runs.push_back({cell, repeat});
        }
    }
    return runs;
}

Settings settingsOf(const ExperimentGrid& grid, const GridCell& cell)
{
    Settings settings = defaultSettings(taskOfModel(cell.model));
    settings.model = cell.model;
    settings.kernel = cell.kernel;
    settings.sampler = cell.sampler;
    settings.encoder = cell.encoder;
    settings.rules = grid.rules;
    settings.eta = grid.data[cell.data].eta ? grid.data[cell.data].eta : grid.eta;
    settings.c = grid.c;
    if (!traitsOf(settings.task).measure.isShare)
        settings.errorTolerance = grid.tolerance;
    else
        settings.tolerance = grid.tolerance.value_or(settings.tolerance);
    settings.budget = grid.budget.value_or(settings.budget);
    settings.batch = grid.batch.value_or(settings.batch);
    settings.seed = grid.seed;
    settings.goal = grid.goal;
    settings.target = grid.target;
    settings.findClass = grid.findClass;
    return settings;
}

void checkGrid(const ExperimentGrid& grid)
{
    if (!grid.isStream() && grid.protocol != "paper" && grid.protocol != "interactive")
        throw Error("There is no protocol \"{}\". Choose interactive, paper or stream.", grid.protocol);
    if (grid.data.empty())
        throw Error("There is no \"data\". Name at least one fully labeled data set.");
    std::set<std::string> titles;
    for (const GridData& data : grid.data) {
        if (!titles.insert(data.title()).second)
            throw Error("Two data sets are called \"{}\". Remove one, or give it another \"name\".",
                        data.title());
        if (grid.isStream() && !data.embeddings.empty())
            throw Error("A stream learns from the columns of {}, not from embeddings. Leave them out.",
                        data.title());
    }
    if (grid.repeats < 1 || grid.repeats > 10'000)
        throw Error("There are {} repeats, but there must be between 1 and 10000.", grid.repeats);
    if (grid.isStream()) {
        checkGridList(grid.learners, "learner");
        for (const std::string& learner : grid.learners)
            checkStreamOptions({.learner = learner, .rate = grid.rate});
        return;
    }
    checkGridList(grid.models, "model");
    checkGridList(grid.encoders, "encoder");
    checkGridList(grid.kernels, "kernel");
    checkGridList(grid.samplers, "sampler");
    checkGridList(grid.rules, "stop");
    if (const auto numeric = std::ranges::find(grid.models, Task::Regress, taskOfModel);
        numeric != grid.models.end() && std::ranges::count(grid.models, Task::Classify, taskOfModel) > 0)
        throw Error("The model {} is for numbers, and the others for classes. Give it a grid of its own.",
                    *numeric);
    for (const GridCell& cell : cellsOf(grid))
        validate(settingsOf(grid, cell));
}

} // namespace plateau
