#include "core/io/Source.h"

#include "core/io/Formats.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/Unpacked.h"
#include "core/io/images/PictureCheck.h"
#include "core/io/json/ToolExports.h"
#include "core/io/references/ReferenceTables.h"
#include "core/io/table/ItemCheck.h"
#include "core/io/table/LabelCheck.h"
#include "core/io/table/NumberCheck.h"
#include "core/io/table/SetColumns.h"
#include "core/io/tools/ToolTable.h"

#include <QDir>

#include <algorithm>

namespace plateau {

QString imageFolderOf(const Source& source)
{
    const QFileInfo file(source.path);
    const QDir folder(source.unpacked ? source.unpacked->pictureFolder() + '/' + source.imageSubfolder
                      : file.isDir()  ? source.path
                                      : file.absolutePath() + '/' + source.imageSubfolder);
    return folder.exists() ? folder.canonicalPath() : folder.absolutePath();
}

void keepPicturesBeside(const Source& source, const QString& project)
{
    if (source.unpacked && !columnsWith(source.table.columns, Role::Image).empty())
        source.unpacked->keepBeside(project);
}

Source readCells(const QString& path, const Format& format, const ReadOptions& options,
                 const Progress& progress)
{
    Source source{.path = path, .format = std::string(format.name), .hasLabelSets = options.labelSets};
    refuseOtherText(source, options);
    format.read(source, options, progress);
    return source;
}

Source readSource(const QString& path, const ReadOptions& given, const Progress& progress)
{
    ReadOptions options = given;
    const Format& format =
        options.format.empty() ? detectFormat(path) : formatNamed(options.format, Access::Read);
    Source source = readCells(path, format, options, progress);
    readBackExport(source, options);
    mendReferenceTable(source);
    readToolTable(source, options);

    if (source.table.rowCount() == 0) {
        const auto fault =
            std::ranges::find_if(source.warnings, [](const Warning& warning) { return warning.line > 0; });
        if (fault != source.warnings.end())
            throw Error(fault->remedy, "{} has no items that can be read. Line {}: {}", shownName(path),
                        fault->line, fault->message);
        throw Error("{} has no items: it {}. Choose a file with a row for each item.", shownName(path),
                    source.table.columns.empty() ? "is empty" : "holds only a header");
    }
    mendAsreviewLabels(source.table);
    options = withRolesPlaced(source, given);
    assignRoles(source, options);
    blankUnlabeled(source, options);
    if (options.labelSets)
        gatherLabelSets(source, options);
    else
        noticeLabelSets(source);
    checkNumbers(source, progress);
    checkPictures(source, progress);
    checkLabelColumn(source, options);
    checkSameWorks(source);
    checkItems(source, options);
    std::ranges::stable_sort(source.warnings, {}, &Warning::line);
    return source;
}

} // namespace plateau
