#include "core/project/export/CodebookExport.h"

#include "core/loop/Status.h"
#include "core/project/export/ExportParts.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"

#include <QFileInfo>

#include <fmt/ranges.h>

#include <algorithm>

namespace plateau {

std::vector<std::string> exportCodebook(const Snapshot& snapshot, const QString& path)
{
    checkExportTarget(snapshot, path);
    if (std::ranges::count(codebookFormats, QFileInfo(path).suffix().toLower().toStdString()) == 0)
        throw Error("{} cannot hold a codebook. End its name in one of: {}.", path.toStdString(),
                    fmt::join(codebookFormats, ", "));
    const Labels& labels = snapshot.log.labels();
    if (labels.classes().empty())
        throw Error("The project has no classes, so there is no codebook. Add a class first.");

    Output output;
    output.table.columns = {{"class", Role::Label},
                            {"definition", Role::Text},
                            {"examples", Role::Text},
                            {"keywords", Role::Text},
                            {"labeled", Role::Numeric}};
    if (const std::string excel = readMeta(openReader(snapshot), "excel_delimiter"); !excel.empty())
        output.excelDelimiter = excel.front();
    const Counts counts = countLabels(labels);
    for (const LabelClass& each : labels.classes()) {
        const std::array cells{each.name, each.definition, each.examples, each.keywords,
                               std::to_string(counts.perClass[output.classes.size()])};
        output.table.append(std::span<const std::string>(cells));
        output.classes.push_back(each.name);
    }
    return writeOutput(path, output);
}

} // namespace plateau
