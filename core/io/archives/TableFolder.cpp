#include "core/io/Warnings.h"
#include "core/io/archives/Archive.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/Sheets.h"
#include "core/io/tools/PeoplesFiles.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

void appendTablePart(Source& whole, const Source& part, const std::string& name)
{
    const std::size_t first = whole.table.rowCount();
    for (std::size_t row = 0; row < part.table.rowCount(); ++row)
        whole.table.appendPacked(part.table.packed(row));
    for (const auto& [row, answers] : part.answers)
        whole.answers[first + row] = answers;
    whole.offersLabelSets = whole.offersLabelSets || part.offersLabelSets;
    for (const Warning& warning : part.warnings)
        whole.warnings.push_back(
            {warning.line, fmt::format("{}: {}", name, warning.message), warning.remedy});
}

/// Spark and pandas keep a column that the data is divided by only in the names of folders: "label=spam".
void addPartitionColumns(Source& part, const QString& path)
{
    for (const QString& folder : path.section('/', 0, -2).split('/')) {
        const std::string name = folder.section('=', 0, 0).toStdString();
        if (folder.indexOf('=') < 1 || columnNamed(part.table.columns, name))
            continue;
        const std::string value = QUrl::fromPercentEncoding(folder.section('=', 1).toUtf8()).toStdString();
        part.table.columns.push_back({name});
        rewriteRows(part.table, [&](std::size_t, std::vector<std::string>& cells) {
            cells.back() = value == "__HIVE_DEFAULT_PARTITION__" ? "" : value;
            return true;
        });
    }
}

} // namespace

bool isAboutData(const QString& name)
{
    static const QRegularExpression about(
        R"((^|/)(read_?me|licen[cs]e|sample_?submission|~\$|_SUCCESS|(dataset_(info|dict)s?|state|datapackage|dataset-metadata)\.json$|cache-\w+\.arrow$)[^/]*$)",
        QRegularExpression::CaseInsensitiveOption);
    return about.match(name).hasMatch();
}

bool namesPictures(const Table& table)
{
    return table.rowCount() > 0 && std::ranges::any_of(table.row(0), isImagePath);
}

QStringList tableFilesAmong(QStringList names)
{
    const auto isTable = [](const QString& name) {
        const std::string extension = dataExtension(name);
        // Texts and web pages are documents, and each may be an item.
        return std::ranges::any_of(formats(), [&](const Format& format) {
            return format.read && format.name != "text" && format.name != "html" &&
                   format.name != archiveFormat && std::ranges::count(format.extensions, extension) > 0;
        });
    };
    names.removeIf([&](const QString& name) { return isAboutData(name) || !isTable(name); });
    return names;
}

Match sniffTableFolder(const Probe& probe)
{
    constexpr qsizetype filesToLookAt = 200;
    if (!probe.isFolder)
        return Match::No;
    QStringList names = listFolder(probe.path, {}, filesToLookAt);
    names.removeIf(isAboutData);
    const qsizetype tables = tableFilesAmong(names).size();
    // Beside many documents or pictures, a table only describes them.
    constexpr qsizetype fewOthers = 2;
    return tables == 0                                            ? Match::No
           : names.size() - tables <= std::max(tables, fewOthers) ? Match::Likely
                                                                  : Match::Possible;
}

void readTableFolder(Source& source, const ReadOptions& given, const Progress& progress)
{
    const QString folder = source.path;
    if (!QFileInfo(folder).isDir())
        throw Error("{} is not a folder. Choose a folder of data files.", shownName(folder));
    QStringList others = listFolder(folder, progress);
    const QStringList tables = tableFilesAmong(others);
    if (tables.isEmpty())
        throw Error("{} has no tables. Choose another folder.", shownName(folder));
    ReadOptions options = given;
    options.format.clear();
    std::vector<std::string> names;
    for (const QString& name : tables)
        names.push_back(name.toStdString());
    // The sheet of a lone workbook is the workbook's own.
    if (names.size() > 1) {
        source.sheets = names;
        if (!options.sheet.empty())
            names = {names[chosenSheet(source, std::exchange(options.sheet, {}))]};
    }

    const auto readPart = [&](const std::string& name) {
        const QString path = folder + '/' + QString::fromStdString(name);
        Source part = readCells(path, detectFormat(path), options, progress);
        addPartitionColumns(part, QString::fromStdString(name));
        return part;
    };
    Source whole = readPart(names[0]);
    std::vector<TablePart> parts{{QString::fromStdString(names[0]), whole.table.rowCount()}};
    for (const std::string& name : std::span(names).subspan(1)) {
        const Source part = readPart(name);
        // The paths of pictures start where their table is.
        if (part.table.columns != whole.table.columns || part.format != whole.format ||
            (namesPictures(part.table) && imageFolderOf(part) != imageFolderOf(whole)))
            throw UnchosenSheet(source, names, "files");
        appendTablePart(whole, part, name);
        parts.push_back({QString::fromStdString(name), whole.table.rowCount()});
    }
    nameAnnotatorsByFile(whole, parts);
    if (names.size() > 1)
        warn(whole, "The files {} have the same columns, and were read as one table.", excerptList(names));
    if (!source.sheets.empty()) {
        whole.sheets = source.sheets;
        whole.sheet = names[0];
    }
    others.removeIf([&](const QString& name) {
        return std::ranges::binary_search(tables, name) || isAboutData(name) ||
               isImagePath(name.toStdString());
    });
    if (!others.isEmpty())
        warn(whole, "Files that are no tables were left out ({} of them): {}{}.", others.size(),
             others.mid(0, 5).join(", ").toStdString(), others.size() > 5 ? " and so on" : "");
    source = std::move(whole);
}

} // namespace plateau
