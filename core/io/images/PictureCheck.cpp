#include "core/io/images/PictureCheck.h"

#include "core/base/Parallel.h"
#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/images/Pictures.h"
#include "core/io/table/Layouts.h"

#include <QFileInfo>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

namespace plateau {
namespace {

bool namesAnyFile(const Source& source, std::size_t column, const QString& folder, const Progress& progress)
{
    for (std::size_t row = 0; row < source.table.rowCount(); ++row) {
        progress.check();
        if (QFileInfo(picturePath(folder, source.table.cell(row, column))).isFile())
            return true;
    }
    return false;
}

/// Many tables hold bare file names, with the pictures in a folder next to them.
void findPictureFolder(Source& source, std::size_t column, const Progress& progress)
{
    const QString stated = std::exchange(source.imageSubfolder, {});
    const QString beside = imageFolderOf(source);
    for (const QString& name : QStringList{stated, "", QFileInfo(source.path).baseName(), "images", "img"}) {
        const QString folder = beside + '/' + name;
        if (QFileInfo(folder).isDir() && namesAnyFile(source, column, folder, progress)) {
            source.imageSubfolder = name;
            return;
        }
    }
}

void ignoreAbsentPictures(Source& source, const Progress& progress)
{
    const std::vector<std::size_t> columns = columnsWith(source.table.columns, Role::Image);
    if (columns.empty())
        return;
    findPictureFolder(source, columns.front(), progress);
    for (const std::size_t column : columns) {
        if (namesAnyFile(source, column, imageFolderOf(source), progress))
            continue;
        source.table.columns[column].role = source.declaredRoles[column] = Role::Ignored;
        warn(source,
             "The column {} is ignored, as none of its pictures is in {}. To use them, put the file in the "
             "folder where their paths start.",
             excerpt(source.table.columns[column].name), imageFolderOf(source).toStdString());
    }
}

/// For each row, why it cannot be used; empty if it can.
std::vector<std::string> pictureFaults(const Source& source, const Progress& progress)
{
    const Table& table = source.table;
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Image);
    const QString folder = imageFolderOf(source);
    std::vector<std::string> faults(table.rowCount());
    std::atomic<std::size_t> done = 0;
    parallelFor(faults.size(), [&](std::size_t row) {
        progress.step("Checking pictures", done++, faults.size());
        for (const std::size_t column : columns) {
            const std::string_view cell = table.cell(row, column);
            if (isMissing(cell))
                continue;
            if (const std::optional<std::string> fault = pictureFault(picturePath(folder, cell)))
                faults[row] = fmt::format("{} {}", cell, *fault);
        }
    });
    return faults;
}

void warnOfFrames(Source& source)
{
    const QString folder = imageFolderOf(source);
    std::vector<std::string_view> cells;
    for (const std::size_t column : columnsWith(source.table.columns, Role::Image)) {
        for (std::size_t row = 0; row < source.table.rowCount(); ++row) {
            const std::string_view cell = source.table.cell(row, column);
            const QString path = picturePath(folder, cell);
            if (QStringList{"gif", "tif", "tiff", "webp"}.contains(QFileInfo(path).suffix(),
                                                                   Qt::CaseInsensitive) &&
                frameCount(path) > 1)
                cells.push_back(cell);
        }
    }
    if (!cells.empty())
        warn(source,
             "Only the first page or frame is shown of pictures that have several: {}, such as {}. To label "
             "the others, save each as a file.",
             cells.size(), cells.front());
}

} // namespace

void checkPictures(Source& source, const Progress& progress)
{
    const bool isFolder = source.format == imageFolderFormat;
    if (!isFolder)
        ignoreAbsentPictures(source, progress);
    if (columnsWith(source.table.columns, Role::Image).empty())
        return;
    const std::vector<std::string> faults = pictureFaults(source, progress);

    std::vector<std::string> damaged;
    std::vector<std::string> blank;
    rewriteRows(source.table, [&](std::size_t row, std::vector<std::string>&) {
        // An empty file that no metadata names is nobody's row, and holds nothing to lose.
        const bool isBlank = isFolder && (source.hasClassFolders || source.table.columns.size() == 1) &&
                             faults[row].ends_with(" is empty");
        if (!faults[row].empty())
            (isBlank ? blank : damaged)
                .push_back(isFolder ? faults[row] : fmt::format("{} (row {})", faults[row], row + 1));
        return faults[row].empty();
    });
    constexpr std::size_t mostNamed = 50;
    if (!damaged.empty())
        throw Error("{} has pictures that cannot be read ({} in all): {}. Replace those files, or take them "
                    "out of the data.",
                    shownName(source.path), damaged.size(),
                    fmt::join(std::span(damaged).first(std::min(damaged.size(), mostNamed)), "; "));
    if (source.table.rowCount() == 0)
        throw Error("{} has only empty pictures. Choose another folder.", shownName(source.path));
    for (const std::string& fault : blank)
        warn(source, "The file {}, and was left out.", fault);
    warnOfFrames(source);
}

} // namespace plateau
