#include "core/io/Output.h"

#include "core/io/Formats.h"
#include "core/io/exported/ExportColumns.h"

#include <QFileInfo>

namespace plateau {

bool Output::isPersons(std::span<const std::string_view> cells) const
{
    return !labeledByColumn || cells[*labeledByColumn].empty() || cells[*labeledByColumn] == byPerson;
}

void Output::checkSideFile(const QString& path) const
{
    const QString target = QFileInfo(path).canonicalFilePath();
    for (const QString& kept : keptFiles) {
        if (!target.isEmpty() && target == QFileInfo(kept).canonicalFilePath())
            throw Error(
                "The export would also replace {}, which belongs to the project. Choose another name.",
                path.toStdString());
    }
}

std::vector<std::string> writeOutput(const QString& path, const Output& output, const WriteOptions& options,
                                     const Progress& progress)
{
    const Format& format = outputFormat(path, options.format);
    if (output.answeredColumn && !format.holdsSets)
        throw Error(
            "The format {} has room for one class an item. Choose another, such as CSV or JSON Lines.",
            format.name);
    return format.write(path, output, options, progress);
}

} // namespace plateau
