#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Layouts.h"
#include "core/io/tools/ToolTable.h"

#include <QDir>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

/// Paths relative to the folder.
struct PictureListing
{
    QStringList pictures;
    QStringList metadata;
    QStringList unsupported; ///< Pictures of kinds for which there is no decoder.
    QStringList parquet;     ///< Metadata that cannot be read.
    qsizetype texts = 0;
};

PictureListing listPictures(const QString& root, const Progress& progress, qsizetype enough = -1)
{
    static const QStringList undecoded{"heic", "heif", "hif", "avif", "jxl", "jp2", "cr2",
                                       "cr3",  "nef",  "arw", "dng",  "orf", "raf", "rw2",
                                       "dcm",  "psd",  "svg", "tga",  "exr"};
    PictureListing listing;
    for (const QString& path : listFolder(root, progress, enough)) {
        const QString name = path.section('/', -1);
        if (isImagePath(name.toStdString()))
            listing.pictures << path;
        else if (isPictureMetadata(name))
            listing.metadata << path;
        else if (name == "metadata.parquet")
            listing.parquet << path;
        else if (undecoded.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive))
            listing.unsupported << path;
        else if (name.endsWith(".txt", Qt::CaseInsensitive))
            ++listing.texts;
    }
    return listing;
}

/// Adds the rows of one metadata file, and their pictures to `described`.
/// @return false if it is some other file of that name.
bool addPictureMetadata(Source& source, const QString& file, std::set<QString>& described,
                        const Progress& progress)
{
    Source metadata{.path = QDir(source.path).filePath(file), .hasLabelSets = source.hasLabelSets};
    if (QFileInfo(metadata.path).size() == 0)
        return false;
    const Format& format = formatNamed(QFileInfo(file).suffix().toStdString(), Access::Read);
    metadata.format = format.name;
    format.read(metadata, {.header = true}, progress);
    if (const auto name = columnNamed(metadata.table.columns, "filename");
        name && file.endsWith("_classes.csv")) {
        readToolTable(metadata, {});
        metadata.table.columns[*name].name = "file_name";
        source.offersLabelSets = source.offersLabelSets || metadata.offersLabelSets;
    }
    if (std::ranges::count(metadata.table.columns, "file_name", &Column::name) == 0) {
        warn(source,
             "{} has no column \"file_name\", so it is not used. To label its rows, open it instead of the "
             "folder.",
             file.toStdString());
        return false;
    }
    for (const Warning& warning : metadata.warnings)
        source.warnings.push_back(
            {warning.line, fmt::format("{}: {}", file.toStdString(), warning.message), warning.remedy});

    std::vector<Column>& columns = source.table.columns;
    std::vector<std::size_t> positions;
    for (const Column& column : metadata.table.columns) {
        positions.push_back(
            std::size_t(std::ranges::find(columns, column.name, &Column::name) - columns.begin()));
        if (positions.back() == columns.size())
            columns.push_back({column.name});
    }
    for (const auto& [at, role] : metadata.declaredRoles)
        source.declaredRoles.emplace(positions[at], role);
    const QString prefix = file.left(file.lastIndexOf('/') + 1);
    for (std::size_t row = 0; row < metadata.table.rowCount(); ++row) {
        std::vector<std::string> read = metadata.table.row(row);
        std::vector<std::string> cells(columns.size());
        for (std::size_t at = 0; at < positions.size(); ++at)
            cells[positions[at]] = std::move(read[at]);
        QString name = QString::fromStdString(cells[0]);
        if (!QFileInfo::exists(QDir(source.path).filePath(prefix + name)))
            name.replace('\\', '/');
        const QString path = QDir::cleanPath(prefix + name);
        if (name.isEmpty() || QDir::isAbsolutePath(name) || name.contains("://") || path.startsWith("../"))
            throw Error(
                "{}, row {}: {} is no path inside the folder. Copy the picture there, and correct the row.",
                shownName(metadata.path), row + 1, excerpt(cells[0]));
        described.insert(path);
        cells[0] = path.toStdString();
        source.table.append(cells);
    }
    return true;
}

} // namespace

bool isPictureMetadata(const QString& path)
{
    const QString name = path.section('/', -1);
    return name == "metadata.csv" || name == "metadata.jsonl" || name == "_classes.csv";
}

QStringList subfolderClasses(const QStringList& paths)
{
    static const QStringList noClass{"unlabeled", "unlabelled", "unsorted"};
    std::vector<QStringList> folders;
    for (const QString& path : paths) {
        folders.push_back(path.split('/'));
        folders.back().removeLast();
    }
    const auto isSplit = [](const QStringList& parts) {
        return parts.isEmpty() || isSplitName(parts.front().toStdString());
    };
    const auto isShared = [&](const QStringList& parts) {
        return parts.value(0) == folders.front().value(0);
    };
    // "train" beside "car" is a vehicle, so a level is dropped only if all of it says nothing.
    while (!std::ranges::all_of(folders, &QStringList::isEmpty) &&
           (std::ranges::all_of(folders, isSplit) || std::ranges::all_of(folders, isShared))) {
        for (QStringList& parts : folders)
            parts = parts.mid(1);
    }
    QStringList classes;
    for (const QStringList& parts : folders)
        classes << (noClass.contains(parts.value(0), Qt::CaseInsensitive) ? QString() : parts.value(0));
    return classes;
}

Match sniffImageFolder(const Probe& probe)
{
    if (!probe.isFolder)
        return Match::No;
    const PictureListing listing = listPictures(probe.path, {}, 5000);
    const qsizetype pictures = listing.pictures.size() + listing.unsupported.size();
    if (pictures == 0)
        return Match::No;
    return pictures >= listing.texts ? Match::Certain : Match::Possible;
}

void readImageFolder(Source& source, const ReadOptions& options, const Progress& progress)
{
    if (!QFileInfo(source.path).isDir())
        throw Error("{} is not a folder. Choose the folder that holds the pictures.", shownName(source.path));
    const PictureListing listing = listPictures(source.path, progress);
    if (listing.pictures.isEmpty())
        throw Error("The folder {} has no pictures that can be read. Save them as JPEG, PNG, WebP or TIFF.",
                    shownName(source.path));
    refuseUnread(source.path, listing.unsupported, listing.pictures, "JPEG or PNG");
    refuseUnread(source.path, listing.parquet, listing.metadata, "CSV");

    source.table.columns = {{"file_name"}};
    source.declaredRoles[0] = Role::Image;
    std::set<QString> described;
    bool hasMetadata = false;
    for (const QString& file : listing.metadata) {
        // Both kinds side by side say the same, and JSON says it more exactly.
        if (!file.endsWith(".csv") || !listing.metadata.contains(file.chopped(3) + "jsonl"))
            hasMetadata = addPictureMetadata(source, file, described, progress) || hasMetadata;
    }

    const QStringList classes = hasMetadata ? QStringList() : subfolderClasses(listing.pictures);
    source.hasClassFolders = !std::ranges::all_of(classes, &QString::isEmpty);
    const bool isLabeled = source.hasClassFolders && options.folderLabels;
    if (isLabeled) {
        source.table.columns.push_back({"label"});
        source.declaredRoles[1] = Role::Label;
    }
    const std::size_t describedRows = source.table.rowCount();
    for (qsizetype at = 0; at < listing.pictures.size(); ++at) {
        if (described.contains(listing.pictures[at]))
            continue;
        std::vector<std::string> cells{listing.pictures[at].toStdString()};
        if (isLabeled)
            cells.push_back(classes[at].toStdString());
        source.table.append(cells);
    }
    if (hasMetadata && source.table.rowCount() > describedRows)
        warn(source, "Pictures that the metadata does not name come last, without a label: {}.",
             source.table.rowCount() - describedRows);
}

} // namespace plateau
