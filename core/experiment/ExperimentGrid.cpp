#include "core/experiment/ExperimentGrid.h"

#include "core/base/Error.h"
#include "core/goals/Goal.h"
#include "core/loop/Registry.h"
#include "core/loop/SettingTable.h"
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

Settings statedSettings(const ExperimentGrid& grid, const GridCell& cell)
{
    Settings settings = defaultSettings(grid.task.value_or(taskOfModel(cell.model)));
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
    settings.checks = grid.checks.value_or(settings.checks);
    settings.seed = grid.seed;
    settings.goal = cell.goal;
    settings.target = grid.target;
    settings.findClass = grid.findClass;
    return settings;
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

bool ExperimentGrid::someGoalTakes(std::string_view setting) const
{
    return std::ranges::any_of(goals,
                               [&](const std::string& goal) { return goalNamed(goal).takes(setting); });
}

std::string GridCell::method() const
{
    if (sampler.empty())
        return model;
    return model + (kernel == "linear" ? "" : " (" + kernel + ")") + ", " + sampler +
           (encoder == builtInEncoder ? "" : ", " + encoder.substr(encoder.find_last_of('/') + 1)) +
           (goal == GridCell().goal ? "" : ", " + goal);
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
                    for (const std::string& goal : grid.goals) {
                        for (const std::string& sampler :
                             std::span(grid.samplers)
                                 .first(!goalNamed(goal).takes("sampler")
                                            ? std::min<std::size_t>(1, grid.samplers.size())
                                            : grid.samplers.size()))
                            cells.push_back({data, model, kernel, sampler, encoder, goal});
                    }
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
    return withoutIdle(statedSettings(grid, cell));
}

std::string cellTitle(const ExperimentGrid& grid, const GridCell& cell)
{
    std::string title;
    const auto add = [&](const std::vector<Method>& methods, const std::string& name) {
        const auto found = std::ranges::find(methods, name, &Method::name);
        title += fmt::format("{}{}", title.empty() ? "" : ", ", found == methods.end() ? name : found->title);
    };
    if (grid.isStream()) {
        add(streamLearnerCatalog(), cell.model);
        return title;
    }
    const bool hasSampler = goalNamed(cell.goal).takes("sampler");
    if (grid.goals.size() > 1)
        add(goalCatalog(), cell.goal);
    if (grid.models.size() > 1 || (!hasSampler && title.empty()))
        add(modelCatalog(), cell.model);
    if (grid.kernels.size() > 1)
        add({{"linear", "no kernel"}, {"rbf", "RBF kernel"}, {"poly", "polynomial kernel"}}, cell.kernel);
    if (grid.encoders.size() > 1)
        add({{builtInEncoder, "built-in features"}}, cell.encoder.substr(cell.encoder.find_last_of('/') + 1));
    if (hasSampler && (grid.samplers.size() > 1 || title.empty()))
        add(samplerCatalog(), cell.sampler);
    return title;
}

bool hasSameRuns(const ExperimentGrid& grid, const GridCell& cell, const ExperimentGrid& otherGrid,
                 const GridCell& other)
{
    if (grid.protocol != otherGrid.protocol || grid.seed != otherGrid.seed || cell.model != other.model ||
        otherGrid.own)
        return false;
    if (grid.isStream())
        return grid.rate == otherGrid.rate;
    Settings theirs = settingsOf(otherGrid, other);
    theirs.rules = grid.rules;
    const auto wasJudged = [&](const std::string& rule) {
        return std::ranges::count(otherGrid.rules, rule) > 0;
    };
    return grid.timeAlone == otherGrid.timeAlone && theirs == settingsOf(grid, cell) &&
           std::ranges::all_of(grid.rules, wasJudged);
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
    for (const std::string& model : grid.models) {
        if (taskOfModel(model) != taskOfModel(grid.models.front()))
            throw Error("The models {} and {} are for different kinds of label. Give each a grid of its own.",
                        grid.models.front(), model);
    }
    checkGridList(grid.goals, "goal");
    const auto own = std::make_shared<OwnMethods>();
    for (const std::string& name : grid.own.value_or(std::vector<std::string>())) {
        if (name.empty() || name.find_first_of(",\"\r\n") != std::string::npos ||
            name.find_first_of("=+-@\t") == 0)
            throw Error(
                "\"{}\" cannot name a method. Begin with a letter, and use no comma or quotation mark.",
                name);
        own->models[name];
        own->samplers[name];
        own->rules[name];
    }
    for (const GridCell& cell : cellsOf(grid)) {
        Settings settings = settingsOf(grid, cell);
        settings.own = own;
        validate(settings);
    }
}

void checkGridSettings(const ExperimentGrid& grid)
{
    const std::vector<GridCell> cells = grid.isStream() ? std::vector<GridCell>() : cellsOf(grid);
    for (const Setting& setting : settingTable()) {
        const auto applies = [&](const GridCell& cell) {
            return setting.whyIdle(statedSettings(grid, cell)).empty();
        };
        for (GridCell cell : std::ranges::any_of(cells, applies) ? std::vector<GridCell>() : cells) {
            // Such a cell has only the first of the samplers.
            cell.sampler = grid.samplers.size() > 1 ? "" : cell.sampler;
            const Settings stated = statedSettings(grid, cell);
            if (setting.access.get(stated) != setting.access.get(defaultSettings(stated.task)))
                setting.checkApplies(stated);
        }
    }
}

std::optional<Task> statedTask(Task task)
{
    return taskOfModel(traitsOf(task).model) == task ? std::nullopt : std::optional(task);
}

} // namespace plateau
