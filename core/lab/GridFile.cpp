#include "core/lab/GridFile.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/FileBytes.h"
#include "core/loop/Registry.h"
#include "core/task/TaskTraits.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/goals/Goal.h"
#include <algorithm>

namespace plateau {
namespace {

void checkGridKeys(const QJsonObject& object, const QStringList& known)
{
    for (const QString& key : object.keys()) {
        if (!known.contains(key))
            throw Error("The key \"{}\" is not known here. Choose from: {}.", key.toStdString(),
                        known.join(", ").toStdString());
    }
}

std::string gridText(const QJsonValue& value, std::string_view key)
{
    if (!value.isString() || value.toString().isEmpty())
        throw Error("\"{}\" takes text in quotation marks.", key);
    return value.toString().toStdString();
}

/// A single value stands for a list of one.
QJsonArray gridList(const QJsonValue& value)
{
    if (value.isArray() || value.isUndefined())
        return value.toArray();
    QJsonArray list;
    list.append(value);
    return list;
}

void readGridNames(const QJsonObject& object, const char* key, std::vector<std::string>& names)
{
    if (!object.contains(key))
        return;
    names.clear();
    for (const auto& name : gridList(object[key]))
        names.push_back(gridText(name, key));
}

QJsonArray gridNamesJson(const std::vector<std::string>& names)
{
    QJsonArray array;
    for (const std::string& name : names)
        array.append(QString::fromStdString(name));
    return array;
}

std::optional<double> gridEta(const QJsonValue& value)
{
    if (value.isUndefined() || value.toString() == "auto")
        return std::nullopt;
    if (!value.isDouble())
        throw Error("\"eta\" takes a number, \"auto\", or a list of these with one for each data set.");
    return value.toDouble();
}

/// Text is allowed, since JSON has no numbers as large as a seed can be.
std::uint64_t gridWhole(const QJsonValue& value, std::string_view key, std::uint64_t usual)
{
    if (value.isUndefined())
        return usual;
    if (value.toInteger(-1) >= 0)
        return std::uint64_t(value.toInteger());
    bool isWhole = false;
    const std::uint64_t number = value.toString().toULongLong(&isWhole);
    if (!isWhole)
        throw Error("\"{}\" takes a whole number that is not negative.", key);
    return number;
}

std::optional<double> gridNumber(const QJsonObject& object, const char* key)
{
    if (!object.contains(key))
        return std::nullopt;
    if (!object[key].isDouble())
        throw Error("\"{}\" takes a number.", key);
    return object[key].toDouble();
}

bool gridSwitch(const QJsonObject& object, const char* key, bool usual)
{
    if (object.contains(key) && !object[key].isBool())
        throw Error("\"{}\" takes true or false.", key);
    return object[key].toBool(usual);
}

constexpr std::pair<const char*, std::string GridData::*> gridDataTexts[]{{"name", &GridData::name},
                                                                          {"encoding", &GridData::encoding},
                                                                          {"delimiter", &GridData::delimiter},
                                                                          {"sheet", &GridData::sheet}};

constexpr std::pair<const char*, std::vector<std::string> GridData::*> gridDataLists[]{
    {"classes", &GridData::classes},
    {"text_column", &GridData::textColumns},
    {"ignore_column", &GridData::ignoredColumns}};

GridData gridDataFrom(const QJsonValue& value, const QDir& folder)
{
    const QJsonObject object = value.isObject() ? value.toObject() : QJsonObject{{"path", value}};
    checkGridKeys(object, {"path", "name", "eta", "classes", "label_column", "text_column", "ignore_column",
                           "encoding", "delimiter", "quotes", "sheet", "embeddings"});
    const auto absolute = [&](const std::string& path) {
        return QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(path))).toStdString();
    };
    GridData data{.path = absolute(gridText(object["path"], value.isObject() ? "path" : "data")),
                  .eta = gridEta(object["eta"]),
                  .quotes = gridSwitch(object, "quotes", true)};
    for (const auto& [key, member] : gridDataTexts) {
        if (object.contains(key))
            data.*member = gridText(object[key], key);
    }
    for (const auto& [key, member] : gridDataLists)
        readGridNames(object, key, data.*member);
    if (data.delimiter.size() > 1 || data.delimiter.find_first_of("\"\r\n") == 0)
        throw Error(
            R"("delimiter" takes one ASCII character that is no quotation mark, such as ";" or "\t".)");
    if (object.contains("label_column"))
        data.labelColumn = gridText(object["label_column"], "label_column");
    if (object.contains("embeddings"))
        data.embeddings = absolute(gridText(object["embeddings"], "embeddings"));
    return data;
}

QJsonValue gridDataJson(const GridData& data, const QDir& folder)
{
    const auto relative = [&](const std::string& path) {
        const QString found =
            folder.relativeFilePath(QFileInfo(QString::fromStdString(path)).absoluteFilePath());
        return found.isEmpty() ? QString(".") : found;
    };
    QJsonObject object{{"path", relative(data.path)}};
    for (const auto& [key, member] : gridDataTexts) {
        if (!(data.*member).empty())
            object[key] = QString::fromStdString(data.*member);
    }
    for (const auto& [key, member] : gridDataLists) {
        if (!(data.*member).empty())
            object[key] = gridNamesJson(data.*member);
    }
    if (data.eta)
        object["eta"] = *data.eta;
    if (data.labelColumn)
        object["label_column"] = QString::fromStdString(*data.labelColumn);
    if (!data.quotes)
        object["quotes"] = false;
    if (!data.embeddings.empty())
        object["embeddings"] = relative(data.embeddings);
    return object.size() == 1 ? QJsonValue(relative(data.path)) : QJsonValue(object);
}

/// Files of one name in different folders are told apart by their paths.
void nameAlikeData(std::vector<GridData>& data, const QDir& folder)
{
    const std::vector<GridData> given = data;
    for (GridData& entry : data) {
        if (entry.name.empty() && std::ranges::any_of(given, [&](const GridData& other) {
                return other.path != entry.path && other.title() == entry.title();
            }))
            entry.name = folder.relativeFilePath(QString::fromStdString(entry.path)).toStdString();
    }
}

} // namespace

ExperimentGrid gridFromJson(const QJsonObject& object, const QString& folder)
{
    ExperimentGrid grid;
    if (object.contains("protocol"))
        grid.protocol = gridText(object["protocol"], "protocol");
    checkGridKeys(object, QStringList{"protocol", "data", "repeats", "seed"} +
                              (grid.isStream()
                                   ? QStringList{"learner", "rate"}
                                   : QStringList{"model", "kernel", "sampler", "stop", "eta", "c",
                                                 "tolerance", "budget", "batch", "time_alone", "encoder",
                                                 "goal", "target", "find_class", "task", "own", "checks"}));
    for (const auto& entry : gridList(object["data"]))
        grid.data.push_back(gridDataFrom(entry, QDir(folder)));
    nameAlikeData(grid.data, QDir(folder));
    if (object.contains("task")) {
        const TaskTraits* task = findTask(gridText(object["task"], "task"));
        grid.task = task ? statedTask(task->task) : std::nullopt;
        if (!grid.task)
            throw Error(
                R"("task" takes "multilabel". Otherwise leave it out: the model tells classes from numbers.)");
        grid.models = {std::string(task->model)};
    }
    if (grid.protocol == "paper")
        grid.models = {std::string(linearModel)};
    readGridNames(object, "model", grid.models);
    if (!grid.models.empty())
        grid.samplers = {defaultSettings(taskOfModel(grid.models.front())).sampler};
    readGridNames(object, "kernel", grid.kernels);
    readGridNames(object, "sampler", grid.samplers);
    readGridNames(object, "stop", grid.rules);
    readGridNames(object, "learner", grid.learners);
    readGridNames(object, "encoder", grid.encoders);
    // A folder that is gone is no fault until it is needed: its results can still be read.
    for (std::string& encoder : grid.encoders)
        encoder =
            QDir::isAbsolutePath(QString::fromStdString(encoder)) ? encoder : encoderNamed(encoder, folder);
    if (object["eta"].isArray()) {
        const QJsonArray etas = object["eta"].toArray();
        if (std::size_t(etas.size()) != grid.data.size())
            throw Error("\"eta\" lists {} values for {} data sets. Give one for each.", etas.size(),
                        grid.data.size());
        for (std::size_t at = 0; at < grid.data.size(); ++at) {
            if (!grid.data[at].eta)
                grid.data[at].eta = gridEta(etas[qsizetype(at)]);
        }
    } else {
        grid.eta = gridEta(object["eta"]);
    }
    readGridNames(object, "goal", grid.goals);
    if (object.contains("own"))
        readGridNames(object, "own", grid.own.emplace());
    if (object.contains("find_class"))
        grid.findClass = gridText(object["find_class"], "find_class");
    grid.target = gridNumber(object, "target");
    grid.c = gridNumber(object, "c");
    grid.tolerance = gridNumber(object, "tolerance");
    if (object.contains("budget"))
        grid.budget = gridWhole(object["budget"], "budget", 0);
    if (object.contains("checks"))
        grid.checks = gridWhole(object["checks"], "checks", 0);
    if (object.contains("batch"))
        grid.batch = gridWhole(object["batch"], "batch", 0);
    grid.rate = gridNumber(object, "rate").value_or(grid.rate);
    grid.timeAlone = gridSwitch(object, "time_alone", false);
    grid.repeats = gridWhole(object["repeats"], "repeats", grid.protocol == "paper" ? 20 : grid.repeats);
    grid.seed = gridWhole(object["seed"], "seed", grid.seed);
    checkGrid(grid);
    return grid;
}

QJsonObject gridJson(const ExperimentGrid& grid, const QString& folder)
{
    QJsonArray data;
    for (const GridData& entry : grid.data)
        data.append(gridDataJson(entry, QDir(QDir(folder).absolutePath())));
    QJsonObject object{{"protocol", QString::fromStdString(grid.protocol)},
                       {"data", data},
                       {"repeats", qint64(grid.repeats)}};
    object["seed"] =
        grid.seed <= UINT32_MAX ? QJsonValue(qint64(grid.seed)) : QJsonValue(QString::number(grid.seed));
    if (grid.isStream()) {
        object["learner"] = gridNamesJson(grid.learners);
        object["rate"] = grid.rate;
        return object;
    }
    object["model"] = gridNamesJson(grid.models);
    object["kernel"] = gridNamesJson(grid.kernels);
    const auto isTaken = [&](std::string_view setting) {
        return std::ranges::any_of(grid.goals,
                                   [&](const std::string& goal) { return goalNamed(goal).takes(setting); });
    };
    if (isTaken("sampler"))
        object["sampler"] = gridNamesJson(grid.samplers);
    if (isTaken("stop"))
        object["stop"] = gridNamesJson(grid.rules);
    object["eta"] = grid.eta ? QJsonValue(*grid.eta) : QJsonValue("auto");
    if (grid.c)
        object["c"] = *grid.c;
    if (grid.tolerance)
        object["tolerance"] = *grid.tolerance;
    if (grid.budget)
        object["budget"] = qint64(*grid.budget);
    if (grid.checks)
        object["checks"] = qint64(*grid.checks);
    if (grid.batch)
        object["batch"] = qint64(*grid.batch);
    if (grid.encoders != ExperimentGrid().encoders)
        object["encoder"] = gridNamesJson(grid.encoders);
    if (grid.goals != ExperimentGrid().goals)
        object["goal"] = gridNamesJson(grid.goals);
    if (grid.task)
        object["task"] = QString::fromUtf8(traitsOf(*grid.task).name);
    if (grid.own)
        object["own"] = gridNamesJson(*grid.own);
    if (grid.target)
        object["target"] = *grid.target;
    if (!grid.findClass.empty())
        object["find_class"] = QString::fromStdString(grid.findClass);
    if (grid.timeAlone)
        object["time_alone"] = true;
    return object;
}

ExperimentGrid readGrid(const QString& path)
{
    const QByteArray bytes = QByteArray::fromStdString(FileBytes::start(path, 1 << 22));
    QJsonParseError fault;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &fault);
    if (!document.isObject())
        throw Error("{}, line {}: {}. A grid is a JSON object, such as {{\"data\": [\"a.csv\"]}}.",
                    shownName(path), bytes.left(fault.offset).count('\n') + 1,
                    document.isNull() ? fault.errorString().toStdString() : "this is a list");
    try {
        ExperimentGrid grid = gridFromJson(document.object(), QFileInfo(path).absolutePath());
        checkGridSettings(grid);
        return grid;
    } catch (const Error& error) {
        throw Error("{}: {}", shownName(path), error.what());
    }
}

void writeGrid(const QString& path, const ExperimentGrid& grid)
{
    AtomicFile file(path);
    file.write(QJsonDocument(gridJson(grid, QFileInfo(path).absolutePath())).toJson().toStdString());
    file.commit();
}

} // namespace plateau
