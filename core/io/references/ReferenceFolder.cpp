#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/exported/Formulas.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/json/ToolExports.h"
#include "core/io/references/ReferenceFormats.h"
#include "core/io/references/ReferenceTables.h"
#include "core/io/table/Layouts.h"

#include <QDir>

#include "core/io/files/FileBytes.h"
#include <algorithm>

namespace plateau {

namespace {

bool hasAnyEnding(const QString& name, const QStringList& extensions)
{
    const QString lower = name.toLower();
    return extensions.contains(QFileInfo(lower.endsWith(".gz") ? lower.chopped(3) : lower).suffix());
}

/// Whether its name says that a file holds data, which must not be left out.
bool isNamedAsExport(const QString& name)
{
    return hasAnyEnding(name,
                        {"ris", "nbib", "ciw", "enw", "bib", "xml", "csv", "tsv", "xlsx", "xls", "zip"});
}

bool mayBeExport(const QString& name)
{
    return isNamedAsExport(name) || hasAnyEnding(name, {"txt", "cgi", "ovd", ""});
}

/// The references in a file; nothing if it holds something else. @throws Error, Cancelled.
std::optional<Source> readExport(const QString& path, const ReadOptions& options, const Progress& progress)
{
    const Format& format = detectFormat(path);
    if (format.name == "text")
        return std::nullopt;
    Source source{.path = path, .format = std::string(format.name)};
    format.read(source, {.encoding = options.encoding}, {progress.stop});
    if (format.name == "csv" || format.name == "tsv")
        removeFormulaGuards(source.table);
    mendReferenceTable(source);
    if (!namesReferenceFields(source.table.columns))
        return std::nullopt;
    mendAsreviewLabels(source.table);
    return source;
}

bool isExport(const QString& path)
{
    // A table that is larger holds more than a database lets anyone export.
    constexpr qint64 largestTable = 200'000'000;
    try {
        const auto read = detectFormat(path).read;
        return read == readTagged || read == readBibtex || read == readReferenceXml ||
               (QFileInfo(path).size() < largestTable && readExport(path, {}, {}));
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Match sniffReferenceFolder(const Probe& probe)
{
    if (!probe.isFolder)
        return Match::No;
    constexpr qsizetype mostLookedAt = 24;
    QStringList names = listFolder(probe.path, {}, mostLookedAt).mid(0, mostLookedAt);
    // The notes on a search, and its papers, may lie beside the exports.
    names.removeIf([](const QString& name) { return hasAnyEnding(name, {"pdf", "doc", "docx", "plateau"}); });
    const auto mayBe = std::ranges::count_if(names, mayBeExport);
    if (2 * mayBe < names.size())
        return Match::No;
    qsizetype exports = 0;
    for (const QString& name : names) {
        exports += mayBeExport(name) && isExport(QDir(probe.path).filePath(name)) ? 1 : 0;
        if (4 * exports >= names.size())
            return Match::Certain;
    }
    return Match::No;
}

void readReferenceFolder(Source& source, const ReadOptions& options, const Progress& progress)
{
    if (!QFileInfo(source.path).isDir())
        throw Error("{} is not a folder. Choose the folder that holds the exports.", shownName(source.path));
    const QStringList names = listFolder(source.path, progress);
    RecordTable table(source);
    std::vector<std::string> others;
    for (qsizetype done = 0; done < names.size(); ++done) {
        progress.step("Reading", std::size_t(done), std::size_t(names.size()));
        const std::string name = names[done].toStdString();
        const QString path = QDir(source.path).filePath(names[done]);
        const bool isRead = isNamedAsExport(path) || (mayBeExport(path) && isExport(path));
        const std::optional<Source> file = isRead ? readExport(path, options, progress) : std::nullopt;
        if (!file && isRead)
            throw Error("{} holds no references. Export it as RIS again, or take it out of the folder.",
                        shownName(path));
        if (!file) {
            others.push_back(name);
            continue;
        }
        for (const Warning& warning : file->warnings) {
            const std::string line = warning.line > 0 ? fmt::format(", line {}", warning.line) : "";
            source.warnings.push_back(
                {0, fmt::format("{}{}: {}", name, line, warning.message), warning.remedy});
        }
        std::vector<std::string> tags = risTagsOf(file->table.columns);
        const std::optional<std::size_t> label = likeliestLabelColumn(file->table.columns);
        std::ranges::replace(tags, std::string("asreview_label"), std::string());
        if (label)
            tags[*label] = "label";
        const std::size_t search = *referenceColumn(file->table.columns, "search");
        const std::string ownName = QFileInfo(path).fileName().toStdString();
        const std::size_t database = *referenceColumn(file->table.columns, "database");
        const std::string stem = QFileInfo(path).completeBaseName().toStdString();
        const std::string ofSubfolder = knownDatabase(QFileInfo(names[done]).path());
        forEachRow(file->table, [&](std::size_t, std::span<std::string_view> cells) {
            // Two subfolders may each have a savedrecs.txt.
            if (cells[search] == ownName)
                cells[search] = name;
            if (cells[database] == stem && !ofSubfolder.empty())
                cells[database] = ofSubfolder;
            table.add(recordOfRow(tags, cells), 0);
        });
    }
    table.finish("exported");
    if (!others.empty())
        warn(source, "Files that hold no references were left out: {}.", excerptList(others));
}

} // namespace plateau
