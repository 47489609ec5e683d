#include "core/lab/ResultFolder.h"

#include "core/io/files/AtomicFile.h"
#include "core/io/json/JsonValues.h"
#include "core/lab/GridFile.h"
#include "core/lab/GridRunner.h"
#include "core/lab/RunJson.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

#include <filesystem>

namespace plateau {
namespace {

QString manifestPath(const QString& folder)
{
    return folder + "/experiment.json";
}

/// Content stands in for paths, so that machines may keep the data in different places.
QString experimentPrint(ExperimentGrid grid, const QStringList& dataPrints)
{
    for (GridData& data : grid.data) {
        data.path = "/data";
        data.name.clear();
        data.embeddings.clear();
    }
    const QByteArray text =
        QJsonDocument(gridJson(grid, "/")).toJson(QJsonDocument::Compact) + dataPrints.join(' ').toUtf8();
    return QString::fromLatin1(QCryptographicHash::hash(text, QCryptographicHash::Sha256).toHex());
}

RunPoint savedRunPoint(const QJsonValue& value)
{
    RunPoint point{.labels = std::size_t(value["labels"].toInteger()),
                   .accuracy = value["accuracy"].toDouble(),
                   .macroF1 = value["macro_f1"].toDouble(),
                   .stability = value["stability"].toDouble()};
    fromJsonValue(value["rmse"], point.rmse);
    fromJsonValue(value["recall"], point.recall);
    fromJsonValue(value["micro_f1"], point.microF1);
    fromJsonValue(value["closeness"], point.closeness);
    fromJsonValue(value["forecast"], point.forecast);
    return point;
}

Run savedRun(const QJsonValue& value)
{
    Run run{.hpp = savedRunPoint(value["hpp"]), .all = savedRunPoint(value["all"])};
    const QJsonArray curve = value["curve"].toArray();
    for (const auto& point : curve)
        run.curve.push_back(savedRunPoint(point));
    const QJsonObject stops = value["stops"].toObject();
    for (const QString& rule : stops.keys())
        run.stops[rule.toStdString()] = {savedRunPoint(stops[rule]), stops[rule]["fired"].toBool()};
    fromJsonValue(value["items"], run.items);
    fromJsonValue(value["eta"], run.eta);
    return run;
}

} // namespace

bool isResultFolder(const QString& folder)
{
    return QFileInfo::exists(manifestPath(folder));
}

ResultFolder::ResultFolder(QString path)
    : m_path(std::move(path))
{
    if (!isResultFolder(m_path))
        throw Error("{} holds no experiment. Choose the folder that a grid was run into.",
                    m_path.toStdString());
    const QJsonObject manifest = readJsonObject(manifestPath(m_path));
    if (manifest["plateau_experiment"].toInt() != 1)
        throw Error("{} is damaged, or was not written by this version of Plateau. Choose another folder.",
                    manifestPath(m_path).toStdString());
    m_grid = gridFromJson(manifest["grid"].toObject(), m_path);
    // Relative paths hold if the folder has moved together with its data, and absolute ones if it has moved
    // alone.
    const ExperimentGrid unmoved =
        gridFromJson(manifest["grid"].toObject(), manifest["folder"].toString(m_path));
    for (std::size_t at = 0; at < m_grid.data.size(); ++at) {
        if (!QFileInfo::exists(QString::fromStdString(m_grid.data[at].path)))
            m_grid.data[at] = unmoved.data[at];
    }
    m_version = manifest["version"].toString();
    m_dataPrints = manifest["data_fingerprints"].toVariant().toStringList();
    // Earlier releases of the Python package made up a fingerprint, and wrote it here.
    m_fingerprint = manifest["fingerprint"].toString(experimentPrint(m_grid, m_dataPrints));
}

ResultFolder ResultFolder::claim(const QString& path, const ExperimentGrid& grid,
                                 const QStringList& dataPrints)
{
    if (path.isEmpty() || !QDir().mkpath(path + "/runs"))
        throw Error("Cannot make the folder \"{}\". Choose a place that may be written to.",
                    path.toStdString());
    if (!isResultFolder(path)) {
        const QString draft = path + "/." + QUuid::createUuid().toString(QUuid::Id128);
        const QJsonObject manifest{{"plateau_experiment", 1},
                                   {"version", PLATEAU_VERSION},
                                   {"folder", QDir(path).absolutePath()},
                                   {"grid", gridJson(grid, path)},
                                   {"data_fingerprints", QJsonArray::fromStringList(dataPrints)}};
        writeFile(draft, QJsonDocument(manifest).toJson());
        // A link never replaces a file, even over NFS. Renaming is for file systems that have no links.
        std::error_code failure;
        std::filesystem::create_hard_link(draft.toStdU16String(), manifestPath(path).toStdU16String(),
                                          failure);
        if (failure && !isResultFolder(path))
            QFile::rename(draft, manifestPath(path));
        QFile::remove(draft);
    }
    ResultFolder folder(path);
    if (experimentPrint(grid, folder.m_dataPrints) != folder.m_fingerprint ||
        folder.m_dataPrints.size() != dataPrints.size())
        throw Error("{} holds the results of a different grid. Choose another folder.", path.toStdString());
    if (folder.m_version != PLATEAU_VERSION)
        throw Error(
            "{} holds results of Plateau {}, which may differ from this version's. Choose another folder.",
            path.toStdString(), folder.m_version.toStdString());
    for (qsizetype at = 0; at < dataPrints.size(); ++at) {
        if (dataPrints[at] != folder.m_dataPrints[at])
            throw Error("{} is not the data that the results in {} came from: it has changed. Restore it, or "
                        "choose another folder.",
                        grid.data[std::size_t(at)].path, path.toStdString());
    }
    return folder;
}

void ResultFolder::borrow(const ResultFolder& other, std::vector<RunId>& missing,
                          const std::function<void(const RunResult&)>& onResult) const
{
    const std::vector<GridCell> cells = cellsOf(m_grid);
    const std::vector<GridCell> theirs = cellsOf(other.m_grid);
    std::erase_if(missing, [&](RunId id) {
        const GridCell& cell = cells[id.cell];
        const auto twin = std::ranges::find_if(theirs, [&](const GridCell& each) {
            return other.m_dataPrints.value(qsizetype(each.data)) == m_dataPrints[qsizetype(cell.data)] &&
                   hasSameRuns(m_grid, cell, other.m_grid, each);
        });
        std::optional<RunResult> result;
        if (twin != theirs.end() && other.m_version == m_version)
            result = other.read({std::size_t(twin - theirs.begin()), id.repeat});
        if (!result)
            return false;
        result->id = id;
        write(*result);
        if (onResult)
            onResult(*result);
        return true;
    });
}

QString ResultFolder::runPath(RunId id) const
{
    return m_path + QString("/runs/%1-%2.json").arg(id.cell).arg(id.repeat);
}

std::optional<RunResult> ResultFolder::read(RunId id) const
{
    const QJsonObject object = readJsonObject(runPath(id));
    if (object["fingerprint"].toString() != m_fingerprint ||
        object["cell"].toInteger(-1) != qint64(id.cell) ||
        object["repeat"].toInteger(-1) != qint64(id.repeat))
        return std::nullopt;
    RunResult result{
        .id = id, .run = savedRun(object["run"]), .offered = std::size_t(object["offered"].toInteger())};
    if (result.run.curve.empty())
        return std::nullopt;
    const QJsonObject seconds = object["cpu_seconds"].toObject();
    for (const QString& stop : seconds.keys())
        result.seconds[stop.toStdString()] = seconds[stop].toDouble();
    return result;
}

void ResultFolder::write(const RunResult& result) const
{
    QJsonObject seconds;
    for (const auto& [stop, time] : result.seconds)
        seconds[QString::fromStdString(stop)] = time;
    const QJsonObject object{{"fingerprint", m_fingerprint},       {"cell", qint64(result.id.cell)},
                             {"repeat", qint64(result.id.repeat)}, {"offered", qint64(result.offered)},
                             {"run", runJson(result.run)},         {"cpu_seconds", seconds}};
    writeFile(runPath(result.id), QJsonDocument(object).toJson(QJsonDocument::Compact));
}

} // namespace plateau
