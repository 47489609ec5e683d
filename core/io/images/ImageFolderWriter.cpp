#include "core/data/Cells.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/files/AtomicFile.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/images/Pictures.h"
#include "core/io/system/System.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/TableShaper.h"

#include <QDirIterator>
#include <QImageReader>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <set>

namespace plateau {
namespace {

/// Lists the files of an export, one a line. It is what allows a later export to replace the folder.
constexpr const char* exportListName = ".plateau-export";

bool liesWithin(const QString& path, const QString& folder)
{
    return !path.isEmpty() && !folder.isEmpty() && (path + '/').startsWith(folder + '/');
}

void checkFolderIsReplaceable(const QString& target, const Output& output)
{
    for (const QString& kept : output.keptFiles) {
        const QString real = QFileInfo(kept).canonicalFilePath();
        if (liesWithin(real, target) || liesWithin(target, real))
            throw Error("An export to {} would change {}, which the project needs. Choose another place.",
                        target.toStdString(), real.toStdString());
    }
    if (!QFileInfo::exists(target))
        return;
    if (!QFileInfo(target).isDir())
        throw Error("{} is a file. Give the image folder another name.", target.toStdString());
    const QDir folder(target);
    std::set<QString> listed{exportListName};
    for (QFile list(folder.filePath(exportListName));
         (list.isOpen() || list.open(QIODevice::ReadOnly)) && !list.atEnd();)
        listed.insert(QString::fromUtf8(list.readLine().chopped(1)));
    QDirIterator entries(target, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    while (entries.hasNext()) {
        const QString name = folder.relativeFilePath(entries.next());
        if (!listed.contains(name))
            throw Error(
                "The folder {} holds {}, which is not from an earlier export. Choose a new or empty folder.",
                target.toStdString(), name.toStdString());
    }
}

/// A name that every file system takes, and that is neither hidden nor a path.
QString safeFileName(QString name)
{
    for (QChar& letter : name) {
        if (letter < u' ' || QStringView(u"/\\:*?\"<>|").contains(letter))
            letter = u'_';
    }
    if (name.startsWith('.'))
        name.prepend('_');
    return name;
}

/// The picture's own name after `prefix`, made safe and unlike those `taken` in any case of letters. Its
/// folders are dropped, since Hugging Face would take one called "test" for a split.
QString freePictureName(const QString& prefix, const QString& path, std::set<QString>& taken)
{
    QString name = safeFileName(QFileInfo(path).fileName());
    if (!isImagePath(name.toStdString()))
        name += '.' + QString::fromLatin1(QImageReader::imageFormat(path));
    const QFileInfo parts(name);
    for (int number = 2; !taken.insert((prefix + name).toLower()).second; ++number)
        name = parts.completeBaseName() + '-' + QString::number(number) + '.' + parts.suffix();
    return prefix + name;
}

/// For each row, the start of its picture's path: "cat/" or "cat/predicted-".
QStringList classPrefixes(const Output& output)
{
    constexpr qsizetype longestName = 60;
    std::map<std::string, QString, std::less<>> folders{{"", "unlabeled"}};
    std::set<QString> taken{"unlabeled", "metadata.jsonl"};
    for (const std::string& name : output.classes) {
        QString stem = safeFileName(QString::fromStdString(name)).left(longestName);
        // Windows drops these at the end of a name.
        if (stem.endsWith('.') || stem.endsWith(' ') || stem.back().isHighSurrogate())
            stem.back() = u'_';
        QString folder = stem;
        for (int number = 2; !taken.insert(folder.toLower()).second; ++number)
            folder = stem + '-' + QString::number(number);
        folders[name] = folder;
    }
    const std::size_t label = columnsWith(output.table.columns, Role::Label).front();
    QStringList prefixes;
    forEachRow(output.table, [&](std::size_t, std::span<std::string_view> cells) {
        const std::string_view name =
            cells[cells[label].empty() ? output.predictionColumn.value_or(label) : label];
        const bool isPredicted =
            name != cells[label] || (output.labeledByColumn && cells[*output.labeledByColumn] == byModel);
        const auto folder = folders.find(name);
        prefixes << (folder == folders.end() ? folders[""] : folder->second) +
                        (isPredicted ? "/predicted-" : "/");
    });
    return prefixes;
}

/// Whether reading the class folders alone would give the table again.
bool foldersSayAll(const Table& table, const QStringList& prefixes)
{
    const std::size_t label = columnsWith(table.columns, Role::Label).front();
    const QStringList classes = subfolderClasses(prefixes);
    bool isSame = table.columns.size() == 2;
    for (std::size_t row = 0; isSame && row < table.rowCount(); ++row)
        isSame = classes[qsizetype(row)].toStdString() == table.cell(row, label);
    return isSame;
}

/// The key of each column in the metadata. Hugging Face loads "file_name" as "image", and "x_file_name" as
/// "x".
QStringList pictureMetadataKeys(const std::vector<Column>& columns, std::size_t picture)
{
    std::vector<Column> names{{"file_name"}, {"label"}, {"image"}};
    std::vector<std::size_t> positions;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const Column& column = columns[at];
        positions.push_back(at == picture ? 0 : column.role == Role::Label ? 1 : names.size());
        if (positions.back() < names.size())
            continue;
        names.push_back(column);
        if (column.role == Role::Image && !column.name.ends_with("_file_name"))
            names.back().name += "_file_name";
        else if (column.role != Role::Image && column.name.ends_with("_file_name"))
            names.back().name += "_text";
    }
    makeNamesUnique(names);
    QStringList keys;
    for (const std::size_t position : positions)
        keys << QString::fromStdString(names[position].name);
    return keys;
}

/// Puts the folder `fresh` at `target`. What was there ends up beside `fresh`, or in its place.
bool swapFolderIn(const QString& fresh, const QString& target)
{
    // One flush for all the copies, before they take the place of anything.
    if (!flushFolderContents(fresh))
        return false;
    if (exchangeFolders(fresh, target))
        return true;
    const QString old = fresh + "-old";
    if (QFileInfo::exists(target) && !QDir().rename(target, old))
        return false;
    if (QDir().rename(fresh, target))
        return true;
    QDir().rename(old, target);
    return false;
}

/// The pictures and their metadata go to `part` in the folder, each row's with its prefix before its name.
std::vector<std::string> writePictureFolder(const QString& path, const Output& output, const QString& part,
                                            const QStringList& prefixes, bool hasMetadata,
                                            const Progress& progress)
{
    const Table& table = output.table;
    const std::vector<std::size_t> pictures = columnsWith(table.columns, Role::Image);
    if (pictures.empty())
        throw Error("These items have no pictures, so they make no image folder. Choose another format.");
    const QFileInfo given(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (!given.dir().exists())
        throw Error("The folder {} does not exist. Choose another place.", given.path().toStdString());
    const QString target = given.exists() ? given.canonicalFilePath()
                                          : QDir(given.dir().canonicalPath()).filePath(given.fileName());
    checkFolderIsReplaceable(target, output);

    const QTemporaryDir draft(QFileInfo(target).path() + "/.plateau-XXXXXX");
    const QString fresh = draft.path() + "/new";
    if (!draft.isValid() || !QDir().mkpath(fresh + '/' + part))
        throw Error("The folder {} cannot be written. Choose another place.", target.toStdString());
    auto metadata = std::make_unique<AtomicFile>(fresh + '/' + part + "metadata.jsonl");
    AtomicFile list(fresh + '/' + exportListName);
    if (!part.isEmpty())
        list.write(part.chopped(1).toStdString() + '\n');
    if (hasMetadata)
        list.write(part.toStdString() + "metadata.jsonl\n");

    std::set<QString> taken;
    std::set<QString> folders;
    const auto copyPicture = [&](const QString& prefix, std::string_view cell) {
        const QString from = picturePath(output.imageFolder, cell);
        if (!QFileInfo(from).isFile())
            throw Error(
                "The picture {} is missing, so nothing was exported. Put it back, or relink the pictures.",
                from.toStdString());
        if (liesWithin(QFileInfo(from).canonicalFilePath(), target))
            throw Error("{} holds the project's own pictures. Choose another folder.", target.toStdString());
        if (const QString folder = prefix.section('/', 0, 0);
            !folder.isEmpty() && folders.insert(folder).second) {
            QDir(fresh).mkdir(folder);
            list.write(folder.toStdString() + '\n');
        }
        QString name = freePictureName(prefix, from, taken);
        if (QFile file(from); !file.copy(fresh + '/' + part + name))
            throw Error("The picture {} cannot be copied ({}). Free some space, or choose another place.",
                        from.toStdString(), file.errorString().toStdString());
        list.write((part + name).toStdString() + '\n');
        return name;
    };

    const QStringList keys = pictureMetadataKeys(table.columns, pictures.front());
    std::size_t withoutPicture = 0;
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        progress.step("Copying pictures", row, table.rowCount());
        table.split(row, cells);
        if (isMissing(cells[pictures.front()])) {
            ++withoutPicture;
            continue;
        }
        QJsonObject line;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const Column& column = table.columns[at];
            const bool isNumeric = column.role == Role::Numeric || at == output.confidenceColumn;
            const bool isTarget =
                output.classes.empty() && (column.role == Role::Label || at == output.predictionColumn);
            QJsonValue value;
            if (column.role == Role::Image)
                value = isMissing(cells[at]) ? QJsonValue()
                                             : copyPicture(prefixes.value(qsizetype(row)), cells[at]);
            else if (const auto number =
                         isNumeric || isTarget ? parseNumber(cells[at], column.decimalComma) : std::nullopt)
                value = *number;
            else if (!cells[at].empty() && !isNumeric)
                value = QString::fromUtf8(cells[at].data(), qsizetype(cells[at].size()));
            line.insert(keys[qsizetype(at)], value);
        }
        metadata->write(QJsonDocument(line).toJson(QJsonDocument::Compact).toStdString() + '\n');
    }
    if (hasMetadata)
        metadata->commit();
    metadata.reset();
    list.commit();
    progress.check();
    if (!swapFolderIn(fresh, target))
        throw Error("The folder {} cannot be replaced. Choose another name.", target.toStdString());
    if (withoutPicture > 0)
        return {fmt::format("Items that name no picture are left out: {}. Export a table to keep them.",
                            withoutPicture)};
    return {};
}

} // namespace

std::vector<std::string> writeImageFolder(const QString& path, const Output& output, const WriteOptions&,
                                          const Progress& progress)
{
    return writePictureFolder(path, output, "train/", {}, true, progress);
}

std::vector<std::string> writeClassFolders(const QString& path, const Output& output, const WriteOptions&,
                                           const Progress& progress)
{
    if (output.classes.empty())
        throw Error(
            "These labels have no classes to make folders of. Choose another format, such as imagefolder.");
    const QStringList prefixes = classPrefixes(output);
    return writePictureFolder(path, output, "", prefixes, !foldersSayAll(output.table, prefixes), progress);
}

} // namespace plateau
