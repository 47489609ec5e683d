#include "core/io/files/FolderFiles.h"

#include "core/base/Error.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/TextFile.h"
#include "core/io/system/System.h"

#include <QDir>

#include <set>

namespace plateau {
namespace {

/// Qt passes over a folder that cannot be read, and a name that is not UTF-8.
void refuseUnlisted(const QDir& folder)
{
    std::error_code failure;
    for (const std::string& name : namesInFolder(folder.path(), failure)) {
        if (validUtf8Length(name) < name.size() && !name.starts_with('.'))
            throw Error("The name of {} is not UTF-8. Rename it.",
                        folder.filePath(QString::fromStdString(name)).toStdString());
    }
    if (failure)
        throw Error("The folder {} cannot be read ({}). Allow reading it, or move it away.",
                    folder.path().toStdString(), failure.message());
}

} // namespace

QStringList listFolder(const QString& root, const Progress& progress, qsizetype enough)
{
    static const QStringList junk{"__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information",
                                  "lost+found"};
    QStringList files;
    std::set<QString> visited;
    // Folders reached by a link come last, so that a file keeps its real path if it has one here.
    for (QStringList waiting{""}; !waiting.isEmpty() && (enough < 0 || files.size() < enough);) {
        progress.step("Finding files", 0, 1);
        const QString prefix = waiting.takeFirst();
        const QDir folder(root + '/' + prefix);
        if (!visited.insert(folder.canonicalPath()).second)
            continue;
        if (enough < 0)
            refuseUnlisted(folder);
        for (const QFileInfo& entry :
             folder.entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)) {
            if (!entry.isDir())
                files << prefix + entry.fileName();
            else if (!junk.contains(entry.fileName()))
                waiting.insert(entry.isSymLink() ? waiting.size() : 0, prefix + entry.fileName() + '/');
        }
    }
    files.sort();
    return files;
}

void refuseUnread(const QString& root, QStringList unread, const QStringList& items, std::string_view formats)
{
    const auto stemOf = [](const QString& path) { return path.left(path.lastIndexOf('.')); };
    std::set<QString> stems;
    for (const QString& item : items)
        stems.insert(stemOf(item));
    unread.removeIf(
        [&](const QString& path) { return stems.contains(stemOf(path)) || stems.contains(path); });
    if (!unread.isEmpty())
        throw Error("{} has files of a kind that cannot be read ({} in all), such as {}. Save them as {}, or "
                    "take them out of the folder.",
                    shownName(root), unread.size(), unread.mid(0, 5).join(", ").toStdString(), formats);
}

} // namespace plateau
