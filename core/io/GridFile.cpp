#include "core/io/GridFile.h"

#include "core/io/AtomicFile.h"
#include "core/io/FileBytes.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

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

GridData gridDataFrom(const QJsonValue& value, const QDir& folder)
{
    const QJsonObject object = value.isObject() ? value.toObject() : QJsonObject{{"path", value}};
    checkGridKeys(object, {"path", "name", "eta", "label_column", "classes"});
    const QString path = QString::fromStdString(gridText(object["path"], value.isObject() ? "path" : "data"));
    GridData data{.path = QDir::cleanPath(folder.absoluteFilePath(path)).toStdString(),
                  .eta = gridEta(object["eta"])};
    if (object.contains("name"))
        data.name = gridText(object["name"], "name");
    if (object.contains("label_column"))
        data.labelColumn = gridText(object["label_column"], "label_column");
    readGridNames(object, "classes", data.classes);
    return data;
}

QJsonValue gridDataJson(const GridData& data, const QDir& folder)
{
    const QString path =
        folder.relativeFilePath(QFileInfo(QString::fromStdString(data.path)).absoluteFilePath());
    QJsonObject object{{"path", path}};
    if (!data.name.empty())
        object["name"] = QString::fromStdString(data.name);
    if (data.eta)
        object["eta"] = *data.eta;
    if (data.labelColumn)
        object["label_column"] = QString::fromStdString(*data.labelColumn);
    if (!data.classes.empty())
        object["classes"] = gridNamesJson(data.classes);
    return object.size() == 1 ? QJsonValue(path) : QJsonValue(object);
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
                                   : QStringList{"model", "kernel", "sampler", "stop", "eta", "time_alone"}));
    for (const auto& entry : gridList(object["data"]))
        grid.data.push_back(gridDataFrom(entry, QDir(folder)));
    nameAlikeData(grid.data, QDir(folder));
    readGridNames(object, "model", grid.models);
    if (std::ranges::count(grid.models, "gpr") > 0)
        grid.samplers = {defaultSettings(Task::Regress).sampler};
    readGridNames(object, "kernel", grid.kernels);
    readGridNames(object, "sampler", grid.samplers);
    readGridNames(object, "stop", grid.rules);
    readGridNames(object, "learner", grid.learners);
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
    if (object.contains("rate") && !object["rate"].isDouble())
        throw Error("\"rate\" takes a number between 0 and 1.");
    if (object.contains("time_alone") && !object["time_alone"].isBool())
        throw Error("\"time_alone\" takes true or false.");
    grid.rate = object["rate"].toDouble(grid.rate);
    grid.timeAlone = object["time_alone"].toBool();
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
    object["sampler"] = gridNamesJson(grid.samplers);
    object["stop"] = gridNamesJson(grid.rules);
    object["eta"] = grid.eta ? QJsonValue(*grid.eta) : QJsonValue("auto");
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
        return gridFromJson(document.object(), QFileInfo(path).absolutePath());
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
