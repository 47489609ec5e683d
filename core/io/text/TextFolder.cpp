#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/FolderFiles.h"
#include "core/io/files/TextFile.h"
#include "core/io/text/DocumentLabels.h"
#include "core/io/text/Documents.h"
#include "core/io/text/PlainText.h"

#include <QDirIterator>

#include <algorithm>
#include <set>

namespace plateau {
namespace {

bool isTextDocument(const QFileInfo& file)
{
    // Corpora such as 20 Newsgroups number their files and give no extension.
    bool isNumbered = false;
    file.fileName().toULongLong(&isNumbered);
    return isNumbered || isFormattedDocument(file.fileName()) ||
           QStringList{"txt", "text", "md"}.contains(file.suffix(), Qt::CaseInsensitive);
}

std::string plainDocumentText(Source& source, const QString& relative, const ReadOptions& options,
                              const Progress& progress)
{
    Source document{.path = QDir(source.path).filePath(relative)};
    if (std::size_t(QFileInfo(document.path).size()) > limits::cellBytes)
        throw Error("It is past the limit of {} MiB.", limits::cellBytes / limits::mebibyte);
    const TextFile file(document, options, progress);
    if (file.text().find('\0') != std::string_view::npos)
        throw Error("It holds no text.");
    for (const Warning& warning : document.warnings)
        source.warnings.push_back(
            {0, fmt::format("{}: {}", relative.toStdString(), warning.message), warning.remedy});
    if (source.encoding.empty())
        source.encoding = document.encoding;
    return std::string(file.text());
}

/// A document beside a text file of its name was converted to that, and is no second item.
void dropConverted(QStringList& names)
{
    const auto stemOf = [](const QString& name) { return name.left(name.lastIndexOf('.')); };
    std::set<QString> texts;
    for (const QString& name : names) {
        if (!isFormattedDocument(name))
            texts.insert(stemOf(name));
    }
    names.removeIf([&](const QString& name) {
        return isFormattedDocument(name) && (texts.contains(name) || texts.contains(stemOf(name)));
    });
}

void addDocument(Source& source, const QString& relative, std::string_view text, std::string_view label)
{
    const std::string name = relative.toStdString();
    checkTextLimits({.path = relative}, 1, text.size());
    std::vector<std::string_view> cells{name, text};
    if (!label.empty()) {
        source.table.columns.resize(3, {"label"});
        source.declaredRoles[2] = Role::Label;
        cells.emplace_back(label);
    }
    source.table.append(cells);
}

/// A data set may be a few files with an item on each line, and their labels in files beside them.
void checkForLineFiles(Source& source, const ReadOptions& options)
{
    constexpr std::size_t mostFiles = 20;
    constexpr std::size_t fewestLines = 100;
    constexpr std::size_t linesALabel = 10;
    if (source.table.rowCount() > mostFiles || !options.format.empty() || options.joinsProject)
        return;
    std::vector<std::string> lists;
    for (std::size_t row = 0; row < source.table.rowCount(); ++row) {
        const std::string name(source.table.cell(row, 0));
        std::set<std::string_view> distinct;
        std::size_t lines = 0;
        for (std::string_view rest = source.table.cell(row, 1); !rest.empty(); ++lines)
            distinct.insert(takeTextLine(rest));
        // A document has paragraphs.
        if (lines < fewestLines || distinct.contains("") || isFormattedDocument(QString::fromStdString(name)))
            continue;
        if (distinct.size() * linesALabel <= lines)
            throw Error("{} is no folder of documents: {} looks like a label on each line. Open a file of "
                        "texts alone, or put the texts and their labels side by side in a table.",
                        shownName(source.path), name);
        lists.push_back(name);
    }
    if (2 * lists.size() > source.table.rowCount())
        warn(source,
             "Each file is one item, though {} look like lists. To label their lines, open one alone.",
             excerptList(lists));
}

} // namespace

Match sniffTextFolder(const Probe& probe)
{
    if (!probe.isFolder)
        return Match::No;
    int texts = 0;
    int seen = 0;
    for (QDirIterator files(probe.path, QDir::Files, QDirIterator::Subdirectories);
         seen < 2000 && files.hasNext(); ++seen)
        texts += isTextDocument(files.nextFileInfo()) ? 1 : 0;
    // Pictures often come with a caption file each.
    return texts * 4 > seen * 3 ? Match::Certain : texts * 2 > seen ? Match::Possible : Match::No;
}

void readTextFolder(Source& source, const ReadOptions& options, const Progress& progress)
{
    const QDir folder(source.path);
    if (!folder.exists())
        throw Error("{} is not a folder. Choose a folder of documents.", shownName(source.path));
    QStringList names;
    QStringList unread;
    QStringList others;
    static const QStringList documents{"doc",   "rtf",  "htm", "html", "eml",     "msg",
                                       "pages", "epub", "tex", "rst",  "markdown"};
    for (const QString& name : listFolder(source.path, progress)) {
        const QFileInfo file(name);
        if (file.fileName().startsWith("~$")) // Word's lock on an open document.
            continue;
        const bool isAboutFolder =
            !name.contains('/') &&
            QStringList{"readme", "license", "licence"}.contains(file.baseName(), Qt::CaseInsensitive);
        (isTextDocument(file) && !isAboutFolder ? names : others) << name;
        if (!isAboutFolder && documents.contains(file.suffix(), Qt::CaseInsensitive))
            unread << name;
    }
    refuseUnread(source.path, unread, names, "DOCX, PDF or plain text");
    dropConverted(names);
    const std::vector<std::string> labels = documentLabels(source, names, others, progress);

    source.table.columns = {{"file"}, {"text"}};
    source.declaredRoles = {{0, Role::Ignored}, {1, Role::Text}};
    std::vector<std::string> scans;
    for (qsizetype done = 0; done < names.size(); ++done) {
        const bool isFormatted = isFormattedDocument(names[done]);
        if (isFormatted || done % 64 == 0)
            progress.step("Reading", std::size_t(done), std::size_t(names.size()));
        try {
            const std::string text =
                isFormatted ? formattedDocumentText(folder.filePath(names[done]), {progress.stop})
                            : plainDocumentText(source, names[done], options, {progress.stop});
            addDocument(source, names[done], trimmed(text), labels[std::size_t(done)]);
            if (isFormatted && trimmed(text).empty())
                scans.push_back(names[done].toStdString());
        } catch (const Error& error) {
            throw Error(error.remedy, "{} cannot be an item. {} Mend the file, or take it out of the folder.",
                        names[done].toStdString(), error.what());
        }
    }
    if (source.table.rowCount() == 0)
        throw Error("The folder {} has no text, Word or PDF file. Choose another.", shownName(source.path));
    checkForLineFiles(source, options);
    constexpr std::string_view recognise = "Run text recognition (OCR) on them, for example with OCRmyPDF.";
    if (scans.size() == source.table.rowCount())
        throw Error("The documents in {} have no text, and may be scanned: {}. {}", shownName(source.path),
                    excerptList(scans), recognise);
    if (!scans.empty())
        warn(source, "Documents that have no text, and may be scanned, are empty items ({} of them): {}. {}",
             scans.size(), excerptList(scans), recognise);
    if (!others.isEmpty())
        warn(source, "Files that are not text items were left out ({} of them): {}{}.", others.size(),
             others.mid(0, 5).join(", ").toStdString(), others.size() > 5 ? " and so on" : "");
}

} // namespace plateau
