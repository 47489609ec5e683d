#include "core/io/Formats.h"

#include "core/io/UnreadFormats.h"
#include "core/io/archives/Archive.h"
#include "core/io/arff/Arff.h"
#include "core/io/columnar/ArrowFiles.h"
#include "core/io/columnar/StatisticsFiles.h"
#include "core/io/csv/Csv.h"
#include "core/io/files/TextFile.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/json/Json.h"
#include "core/io/json/XmlRecords.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/references/ReferenceFormats.h"
#include "core/io/sheets/Spreadsheets.h"
#include "core/io/text/PlainText.h"
#include "core/io/tools/FastText.h"
#include "core/io/xlsx/Xlsx.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <algorithm>

namespace plateau {

std::span<const Format> formats()
{
    static const std::vector<Format> table{
        {"csv", "Comma-separated values", {"csv"}, sniffCsv, readDelimited, writeCsv},
        {"tsv", "Tab-separated values", {"tsv", "tab"}, sniffTsv, readDelimited, writeTsv},
        {"arff", "ARFF (Weka)", {"arff"}, sniffArff, readArff, writeArff, false},
        {"libsvm", "LIBSVM", {"libsvm", "svmlight", "svm"}, sniffLibsvm, readLibsvm, writeLibsvm, false},
        {"xlsx", "Excel workbook", {"xlsx", "xlsm"}, sniffXlsx, readXlsx, writeXlsx},
        {"xls", "Excel 95-2003 workbook", {"xls"}, sniffXls, readXls},
        {"ods", "OpenDocument spreadsheet", {"ods", "fods"}, sniffOds, readOds},
        {"excel-xml", "Excel 2003 XML", {"xml", "xls"}, sniffExcelXml, readExcelXml},
        {"html", "Table in a web page", {"html", "htm", "xls"}, sniffHtmlTables, readHtmlTables},
        {"parquet", "Parquet", {"parquet", "pq"}, sniffParquet, readArrowFile, writeParquet},
        {"arrow", "Arrow (Feather)", {"arrow", "feather", "arrows", "ipc"}, sniffArrow, readArrowFile},
        {"spss", "SPSS", {"sav", "zsav", "por"}, sniffSpss, readStatisticsFile},
        {"stata", "Stata", {"dta"}, sniffStata, readStatisticsFile},
        {"sas", "SAS", {"sas7bdat", "xpt"}, sniffSas, readStatisticsFile},
        {archiveFormat,
         "Archive",
         {"tar", "zip", "tgz", "7z", "bz2", "xz", "zst"},
         sniffArchive,
         readArchive},
        {"ris", "RIS references", {"ris"}, sniffRis, readTagged, writeRis, false},
        {"medline",
         "PubMed (MEDLINE) references",
         {"nbib"},
         [](const Probe& probe) { return sniffTagged(probe, "medline"); },
         readTagged},
        {"wos",
         "Web of Science references",
         {"ciw"},
         [](const Probe& probe) { return sniffTagged(probe, "wos"); },
         readTagged},
        {"endnote",
         "EndNote references",
         {"enw"},
         [](const Probe& probe) { return sniffTagged(probe, "endnote"); },
         readTagged},
        {"ovid",
         "Ovid references",
         {},
         [](const Probe& probe) { return sniffTagged(probe, "ovid"); },
         readTagged},
        {"bibtex", "BibTeX references", {"bib"}, sniffBibtex, readBibtex},
        {"endnote-xml", "EndNote XML", {"xml"}, sniffEndNoteXml, readReferenceXml},
        {"pubmed-xml", "PubMed XML", {"xml"}, sniffPubMedXml, readReferenceXml},
        {"reference-folder", "Folder of exported references", {}, sniffReferenceFolder, readReferenceFolder},
        {"fasttext", "fastText", {}, sniffFastText, readFastText},
        {"json-folder", "Folder of JSON files", {}, sniffJsonFolder, readJsonFolder},
        {"text", "Plain text, a line an item", {"txt", "text"}, sniffLines, readLines},
        {"text-folder", "Folder of documents", {}, sniffTextFolder, readTextFolder},
        {imageFolderFormat,
         "Image folder (Hugging Face)",
         {},
         sniffImageFolder,
         readImageFolder,
         writeImageFolder},
        {classFoldersFormat,
         "A folder of pictures for each class",
         {},
         nullptr,
         nullptr,
         writeClassFolders,
         false},
        {"jsonl", "JSON Lines", {"jsonl", "ndjson"}, sniffJsonLines, readJson, writeJsonLines},
        {"labelstudio", "Label Studio JSON", {"json"}, sniffLabelStudio, readJson, writeLabelStudio},
        {"prodigy", "Prodigy JSON Lines", {"jsonl"}, nullptr, nullptr, writeProdigy},
        {"json", "JSON", {"json"}, sniffJson, readJson},
        {"xml", "XML, an element an item", {"xml", "rss", "atom"}, sniffXmlRecords, readXmlRecords},
        {"table-folder", "Folder of tables", {}, sniffTableFolder, readTableFolder},
    };
    return table;
}

namespace {

bool allowsAccess(const Format& format, Access access)
{
    return access == Access::Read ? format.read != nullptr : format.write != nullptr;
}

bool hasExtension(const Format& format, std::string_view extension)
{
    return std::ranges::find(format.extensions, extension) != format.extensions.end();
}

Probe probeOf(const QString& path)
{
    Probe probe{.path = path, .isFolder = QFileInfo(path).isDir()};
    if (probe.isFolder)
        return probe;
    probe.extension = dataExtension(path);
    probe.start = sniffableText(FileBytes::start(path, 1 << 16));
    return probe;
}

int detectionScore(const Format& format, const Probe& probe)
{
    const bool isNamed = hasExtension(format, probe.extension);
    const Match match = format.sniff ? format.sniff(probe) : isNamed ? Match::Possible : Match::No;
    return match == Match::No ? 0 : 3 * int(match) + (isNamed ? 2 : 0);
}

QStringList namePatterns(const Format& format, Access access)
{
    QStringList patterns;
    for (const std::string_view extension : format.extensions) {
        patterns << "*." + QString::fromStdString(std::string(extension));
        if (access == Access::Read && patterns.size() == 1)
            patterns << patterns.front() + ".gz";
    }
    return patterns;
}

} // namespace

std::string dataExtension(const QString& path)
{
    const QString lower = path.toLower();
    return QFileInfo(lower.endsWith(".gz") ? lower.chopped(3) : lower).suffix().toStdString();
}

const Format& formatNamed(std::string_view name, Access access)
{
    const std::string lower = QString::fromStdString(std::string(name)).toLower().toStdString();
    for (const Format& format : formats()) {
        if (format.name == lower && allowsAccess(format, access))
            return format;
    }
    throw Error("\"{}\" is not a format that can be {}. Choose one of: {}.", name,
                access == Access::Read ? "read" : "written", formatNames(access));
}

const Format& detectFormat(const QString& path)
{
    const Probe probe = probeOf(path);
    refuseKnownFormat(probe);
    const Format* best = nullptr;
    int bestScore = 0;
    for (const Format& format : formats()) {
        const int score = format.read ? detectionScore(format, probe) : 0;
        if (score > bestScore) {
            best = &format;
            bestScore = score;
        }
    }
    if (best)
        return *best;
    if (probe.isFolder)
        throw Error("The folder {} holds nothing that can be labeled. Choose a data file.", shownName(path));
    throw Error("{} is not in a known data format. Save it as one of: {}.", shownName(path),
                formatNames(Access::Read));
}

const Format& outputFormat(const QString& path, std::string_view name)
{
    if (!name.empty())
        return formatNamed(name, Access::Write);
    const std::string extension = QFileInfo(path).suffix().toLower().toStdString();
    for (const Format& format : formats()) {
        if (format.write && hasExtension(format, extension))
            return format;
    }
    throw Error({FileOption::Format, "choose a format"},
                "The name {} does not tell the format. End it in .csv, or choose a format: {}.",
                shownName(path), formatNames(Access::Write));
}

QString fileFilter(const Format& format, Access access)
{
    const QStringList patterns = namePatterns(format, access);
    return QString("%1 (%2)").arg(QString::fromStdString(std::string(format.title)),
                                  patterns.isEmpty() ? "*" : patterns.join(' '));
}

QStringList fileFilters(Access access)
{
    QStringList filters;
    QStringList patterns;
    for (const Format& format : formats()) {
        if (allowsAccess(format, access) && !format.extensions.empty()) {
            filters << fileFilter(format, access);
            patterns << namePatterns(format, access);
        }
    }
    if (access == Access::Read) {
        patterns.removeDuplicates();
        filters.prepend(QCoreApplication::translate("Formats", "Data files (%1)").arg(patterns.join(' ')));
        filters.append(QCoreApplication::translate("Formats", "All files (*)"));
    }
    return filters;
}

std::string formatNames(Access access)
{
    std::string names;
    for (const Format& format : formats()) {
        if (allowsAccess(format, access))
            names += fmt::format("{}{}", names.empty() ? "" : ", ", format.name);
    }
    return names;
}

} // namespace plateau
