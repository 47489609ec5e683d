#include "core/lab/GridFile.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/goals/Goal.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/files/FileBytes.h"
#include "core/io/json/JsonValues.h"
#include "core/loop/Registry.h"
#include "core/task/TaskTraits.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace plateau {
namespace {

/// A single value stands for a list of one.
QJsonArray gridList(const QJsonValue& value)
{
    if (value.isArray() || value.isUndefined())
        return value.toArray();
    QJsonArray list;
    list.append(value);
    return list;
}

std::optional<double> gridEta(const QJsonValue& value)
{
    if (value.isUndefined() || value.toString() == "auto")
        return std::nullopt;
    if (!value.isDouble())
        throw Error("\"eta\" takes a number, \"auto\", or a list of these with one for each data set.");
    return value.toDouble();
}

/// A value must read back as it was written, which 1.5 does not as a count. A number may be in quotation
/// marks, since JSON has none as large as a seed can be.
template <typename T>
void readGridValue(const QJsonValue& json, std::string_view key, T& value)
{
    if constexpr (requires { value.has_value(); }) {
        readGridValue(json, key, value.emplace());
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
        value.clear();
        for (const auto& name : gridList(json))
            readGridValue(name, key, value.emplace_back());
    } else if (!fromJsonValue(json, value) || json == "" ||
               toJsonValue(value).toVariant().toString() != json.toVariant().toString()) {
        throw Error("\"{}\" takes {}.", key,
                    std::is_same_v<T, std::string> ? "text in quotation marks"
                    : std::is_same_v<T, bool>      ? "true or false"
                    : std::is_same_v<T, double>    ? "a number"
                                                   : "a whole number that is not negative");
    }
}

/// Takes the values of a JSON object. It knows the keys that it has been asked for.
class GridReader
{
public:
    explicit GridReader(QJsonObject object)
        : m_object(std::move(object))
    {
    }

    QJsonValue take(const char* key)
    {
        m_known << key;
        return m_object.take(key);
    }

    /// Leaves `value` alone if the key is absent.
    template <typename T>
    void operator()(const char* key, T& value)
    {
        if (const QJsonValue json = take(key); !json.isUndefined())
            readGridValue(json, key, value);
    }

    void refuseOtherKeys() const
    {
        if (!m_object.isEmpty())
            throw Error("The key \"{}\" is not known here. Choose from: {}.",
                        m_object.begin().key().toStdString(), m_known.join(", ").toStdString());
    }

private:
    QJsonObject m_object;
    QStringList m_known;
};

/// The keys that need no more than reading and writing. Each is written only if it is not at its default.
template <typename Visit>
void visitPlainKeys(const GridData&, const Visit& visit)
{
    visit("name", &GridData::name);
    visit("classes", &GridData::classes);
    visit("label_column", &GridData::labelColumn);
    visit("text_column", &GridData::textColumns);
    visit("ignore_column", &GridData::ignoredColumns);
    visit("encoding", &GridData::encoding);
    visit("delimiter", &GridData::delimiter);
    visit("quotes", &GridData::quotes);
    visit("sheet", &GridData::sheet);
    visit("embeddings", &GridData::embeddings);
}

template <typename Visit>
void visitPlainKeys(const ExperimentGrid&, const Visit& visit)
{
    visit("c", &ExperimentGrid::c);
    visit("tolerance", &ExperimentGrid::tolerance);
    visit("budget", &ExperimentGrid::budget);
    visit("checks", &ExperimentGrid::checks);
    visit("batch", &ExperimentGrid::batch);
    visit("time_alone", &ExperimentGrid::timeAlone);
    visit("encoder", &ExperimentGrid::encoders);
    visit("goal", &ExperimentGrid::goals);
    visit("target", &ExperimentGrid::target);
    visit("find_class", &ExperimentGrid::findClass);
    visit("own", &ExperimentGrid::own);
}

template <typename Part>
void writePlainKeys(const Part& part, QJsonObject& object)
{
    visitPlainKeys(part, [&](const char* key, auto member) {
        if (part.*member != Part().*member)
            object[key] = toJsonValue(part.*member);
    });
}

GridData gridDataFrom(const QJsonValue& value, const QDir& folder)
{
    GridReader read(value.toObject());
    GridData data{.eta = gridEta(read.take("eta"))};
    readGridValue(value.isObject() ? read.take("path") : value, value.isObject() ? "path" : "data",
                  data.path);
    visitPlainKeys(data, [&](const char* key, auto member) { read(key, data.*member); });
    read.refuseOtherKeys();
    if (data.delimiter.size() > 1 || data.delimiter.find_first_of("\"\r\n") == 0)
        throw Error(
            R"("delimiter" takes one ASCII character that is no quotation mark, such as ";" or "\t".)");
    for (std::string* path : {&data.path, &data.embeddings}) {
        if (!path->empty())
            *path = QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(*path))).toStdString();
    }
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
    writePlainKeys(data, object);
    if (data.eta)
        object["eta"] = *data.eta;
    if (!data.embeddings.empty())
        object["embeddings"] = relative(data.embeddings);
    return object.size() == 1 ? QJsonValue(relative(data.path)) : QJsonValue(object);
}

/// The keys that a stream has no use for.
void readPoolKeys(GridReader& read, ExperimentGrid& grid, const QString& folder)
{
    std::string name;
    read("task", name);
    if (!name.empty()) {
        const TaskTraits* task = findTask(name);
        grid.task = task ? statedTask(task->task) : std::nullopt;
        if (!grid.task)
            throw Error(
                R"("task" takes "multilabel". Otherwise leave it out: the model tells classes from numbers.)");
        grid.models = {std::string(task->model)};
    }
    if (grid.protocol == "paper")
        grid.models = {std::string(linearModel)};
    read("model", grid.models);
    if (!grid.models.empty())
        grid.samplers = {defaultSettings(taskOfModel(grid.models.front())).sampler};
    read("kernel", grid.kernels);
    read("sampler", grid.samplers);
    read("stop", grid.rules);
    visitPlainKeys(grid, [&](const char* key, auto member) { read(key, grid.*member); });
    // A folder that is gone is no fault until it is needed: its results can still be read.
    for (std::string& encoder : grid.encoders)
        encoder =
            QDir::isAbsolutePath(QString::fromStdString(encoder)) ? encoder : encoderNamed(encoder, folder);

    const QJsonValue eta = read.take("eta");
    if (!eta.isArray())
        grid.eta = gridEta(eta);
    else if (std::size_t(eta.toArray().size()) != grid.data.size())
        throw Error("\"eta\" lists {} values for {} data sets. Give one for each.", eta.toArray().size(),
                    grid.data.size());
    for (qsizetype at = 0; GridData & data : grid.data) {
        const QJsonValue own = eta[at++];
        data.eta = data.eta ? data.eta : gridEta(own);
    }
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
    GridReader read(object);
    ExperimentGrid grid;
    read("protocol", grid.protocol);
    for (const auto& entry : gridList(read.take("data")))
        grid.data.push_back(gridDataFrom(entry, QDir(folder)));
    nameAlikeData(grid.data, QDir(folder));
    if (grid.protocol == "paper")
        grid.repeats = 20;
    read("repeats", grid.repeats);
    read("seed", grid.seed);
    if (grid.isStream()) {
        read("learner", grid.learners);
        read("rate", grid.rate);
    } else {
        readPoolKeys(read, grid, folder);
    }
    read.refuseOtherKeys();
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
        object["learner"] = toJsonValue(grid.learners);
        object["rate"] = grid.rate;
        return object;
    }
    object["model"] = toJsonValue(grid.models);
    object["kernel"] = toJsonValue(grid.kernels);
    if (grid.someGoalTakes("sampler"))
        object["sampler"] = toJsonValue(grid.samplers);
    if (grid.someGoalTakes("stop"))
        object["stop"] = toJsonValue(grid.rules);
    object["eta"] = grid.eta ? QJsonValue(*grid.eta) : QJsonValue("auto");
    if (grid.task)
        object["task"] = QString::fromUtf8(traitsOf(*grid.task).name);
    writePlainKeys(grid, object);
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
    writeFile(path, QJsonDocument(gridJson(grid, QFileInfo(path).absolutePath())).toJson());
}

} // namespace plateau
