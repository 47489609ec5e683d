#include "core/base/Random.h"
#include "core/data/Cells.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/images/Pictures.h"
#include "core/io/system/System.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/TableCopy.h"
#include "core/project/team/Blinding.h"
#include "core/project/team/Team.h"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace plateau {
namespace {

/// Each item has a fixed lot, so shares that are written some labels apart still have nearly the same items.
std::vector<ItemId> commonItems(const Snapshot& snapshot, std::size_t count)
{
    constexpr std::uint64_t firstStream = 1ULL << 61;
    const Labels& labels = snapshot.log.labels();
    std::vector<std::pair<std::uint64_t, ItemId>> lots;
    for (ItemId item = 0; item < ItemId(labels.items().count()); ++item) {
        if (labels.inPool(item))
            lots.emplace_back(Random(snapshot.settings.seed, firstStream + std::uint64_t(item)).next(), item);
    }
    std::vector<ItemId> items(std::min(count, lots.size()));
    std::ranges::partial_sort(lots, lots.begin() + std::ptrdiff_t(items.size()));
    for (std::size_t at = 0; at < items.size(); ++at)
        items[at] = lots[at].second;
    return items;
}

/// The rows with a label in their cells that the log did not take over.
std::vector<std::size_t> rowsWithHiddenLabel(const Table& items, const LabelLog& log)
{
    std::vector<bool> isGiven(items.rowCount());
    for (const Event& event : log.events()) {
        if (event.kind == EventKind::Label && event.reason == Reason::Given)
            isGiven[event.item] = true;
    }
    std::vector<std::size_t> rows;
    const std::vector<std::size_t> label = columnsWith(items.columns, Role::Label);
    for (std::size_t row = 0; row < items.rowCount() && !label.empty(); ++row) {
        if (!isGiven[row] && !isMissing(items.cell(row, label.front())))
            rows.push_back(row);
    }
    return rows;
}

/// Whether most cells spell out their row's label, as in "spam/17.txt".
bool spellsLabel(const Table& items, std::size_t column, std::span<const std::size_t> rows)
{
    const std::size_t label = columnsWith(items.columns, Role::Label).front();
    const auto spells = [&](std::size_t row) {
        return QString::fromUtf8(items.cell(row, column))
            .contains(QString::fromUtf8(trimmed(items.cell(row, label))), Qt::CaseInsensitive);
    };
    return 2 * std::size_t(std::ranges::count_if(rows, spells)) > rows.size();
}

/// The label column, as the log has the labels that are not hidden; the hidden labels of an earlier project's
/// export; and the ignored columns that may tell a hidden one. If its values repeat, a column may be the
/// label under another name. If they differ, as ids do, it tells the label only by spelling it out.
std::vector<std::size_t> columnsToBlank(const Table& items, std::span<const std::size_t> hidden)
{
    std::vector<std::size_t> columns = columnsWith(items.columns, Role::Label);
    for (const std::size_t column : columnsWith(items.columns, Role::Ignored)) {
        std::unordered_set<std::string_view> values;
        for (const std::size_t row : hidden)
            values.insert(items.cell(row, column));
        if (items.columns[column].name.starts_with(originalColumnName) ||
            (!hidden.empty() && (2 * values.size() <= hidden.size() || spellsLabel(items, column, hidden))))
            columns.push_back(column);
    }
    return columns;
}

/// Copies a picture under a name that says nothing. @return the copy's path.
QString neutralCopy(const QString& picture, const QDir& folder, std::size_t number)
{
    QString copy = folder.filePath(QString::number(number) + '.' + QFileInfo(picture).suffix());
    if (QFileInfo::exists(picture) && !QFile::copy(picture, copy))
        throw Error("Cannot copy {} to {}. Check that the folder can be written and has free space.",
                    picture.toStdString(), folder.path().toStdString());
    return copy;
}

QString cleanPicturePath(const QString& folder, std::string_view cell)
{
    return QDir::cleanPath(picturePath(folder, cell));
}

/// The project's folder of pictures if it holds them all, and otherwise the deepest folder that does.
QString folderOfAllPictures(const QString& folder, std::span<const Table> tables)
{
    const auto holds = [](const QString& parent, const QString& path) {
        return path.startsWith(parent + '/') || QDir(parent).isRoot();
    };
    QString common;
    for (const Table& table : tables) {
        for (const std::size_t column : columnsWith(table.columns, Role::Image)) {
            for (std::size_t row = 0; row < table.rowCount(); ++row) {
                if (isMissing(table.cell(row, column)))
                    continue;
                const QString path = cleanPicturePath(folder, table.cell(row, column));
                while (common.isEmpty() || !holds(common, path))
                    common = QFileInfo(common.isEmpty() ? path : common).absolutePath();
            }
        }
    }
    return common.isEmpty() || holds(folder, common + '/') ? folder : common;
}

/// An encoder that was given as a folder goes by that folder's name. Its vectors are in the file already.
void redactEncoders(Database& copy, const Snapshot& snapshot)
{
    const auto nameOf = [](const std::string& encoder) { return encoderTitle(encoder).toStdString(); };
    const auto isFolder = [](const std::string& encoder) { return encoder.find('/') != std::string::npos; };
    const std::string inUse = snapshot.log.encoder();
    for (const char* table : {"encoders", "vectors"}) {
        Statement(copy, fmt::format("DELETE FROM {} WHERE encoder <> ?", table)).run(inUse);
        if (isFolder(inUse))
            Statement(copy, fmt::format("UPDATE {} SET encoder = ?", table)).run(nameOf(inUse));
    }
    for (const Event& event : snapshot.log.events()) {
        if (event.kind == EventKind::Restart && isFolder(event.text))
            Statement(copy, "UPDATE events SET text = ? WHERE kind = 'restart' AND text = ?")
                .run(nameOf(event.text), event.text);
    }
    if (Settings settings = snapshot.settings; isFolder(settings.encoder)) {
        settings.encoder = inUse.empty()     ? std::string(builtInEncoder)
                           : isFolder(inUse) ? nameOf(inUse)
                                             : inUse;
        writeSettings(copy, settings);
    }
}

/// Takes out of `copy` what another annotator must not get: the labels that the import hid, and the paths on
/// this computer. The file's free space still has them until it is vacuumed.
void redactShare(Database& copy, const Snapshot& snapshot, const Progress& progress)
{
    const std::array tables{readSomeRows(copy, snapshot, false, 0, snapshot.log.labels().items().count()),
                            readSomeRows(copy, snapshot, true, 0, snapshot.testLabels.size())};
    const std::vector<std::size_t> hidden = rowsWithHiddenLabel(tables.front(), snapshot.log);
    const std::vector<std::size_t> blank = columnsToBlank(tables.front(), hidden);
    const std::vector<std::size_t> pictures = columnsWith(snapshot.columns, Role::Image);
    const bool copiesPictures = !hidden.empty() && std::ranges::any_of(pictures, [&](std::size_t column) {
        return spellsLabel(tables.front(), column, hidden);
    });
    const QDir folder(copiesPictures ? sharePicturesFolder(snapshot.path)
                                     : folderOfAllPictures(snapshot.imageFolder, tables));
    if (copiesPictures && !QDir().mkdir(folder.path()))
        throw Error("Cannot make the folder {} for the share's pictures. Choose another name for the share.",
                    folder.path().toStdString());
    if (copiesPictures)
        makeAsPrivateAs(folder.path(), copy.path());
    std::size_t copies = 0;
    for (const Table& table : tables) {
        Statement update(copy, fmt::format("UPDATE {} SET cells = ? WHERE id = ?",
                                           &table == &tables.front() ? "items" : "test_items"));
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            progress.check();
            std::vector<std::string> cells = table.row(row);
            for (const std::size_t column : blank)
                cells[column].clear();
            for (const std::size_t column : pictures) {
                if (isMissing(cells[column]))
                    continue;
                const QString path = cleanPicturePath(snapshot.imageFolder, cells[column]);
                cells[column] =
                    folder.relativeFilePath(copiesPictures ? neutralCopy(path, folder, ++copies) : path)
                        .toStdString();
            }
            const std::string packed =
                fmt::format("{}", fmt::join(cells, std::string_view(&Table::separator, 1)));
            if (packed != table.packed(row))
                update.run(Blob{packed}, row);
        }
    }
    copy.execute("DELETE FROM meta WHERE key IN ('source', 'test', 'images') OR key GLOB 'added_*' OR key "
                 "GLOB '*_absolute'");
    copy.execute("UPDATE events SET text = '' WHERE kind = 'pdf'");
    if (!pictures.empty())
        writeTrail(copy, snapshot.path, "images", folder.path());
    redactEncoders(copy, snapshot);
}

} // namespace

std::optional<ClaimLoss> claimLossInShare(const Snapshot& snapshot, const ShareOptions& options)
{
    if (options.parts < 2 || adviceOf(snapshot).kind != Advice::Kind::Stop)
        return std::nullopt;
    const auto items = std::make_shared<Items>(snapshot.log.labels().importedItems());
    items->share = {options.part, options.parts, commonItems(snapshot, options.overlap)};
    return claimLoss(snapshot, {LabelLog(items, snapshot.log.events()), snapshot.settings,
                                snapshot.testLabels, snapshot.history});
}

QString sharePicturesFolder(const QString& share)
{
    const QFileInfo file(share);
    return file.absoluteDir().canonicalPath() + '/' + file.completeBaseName() + "-pictures";
}

void writeShare(const Snapshot& snapshot, const QString& path, const ShareOptions& options,
                const Progress& progress)
{
    const Items& facts = snapshot.log.labels().items();
    if (options.part >= options.parts)
        throw Error("There is no part {} of {}.", options.part + 1, options.parts);
    if (options.parts > facts.count())
        throw Error("{} items cannot be divided into {} parts. Choose fewer.", facts.count(), options.parts);
    if (options.parts > 1 && facts.share.parts > 1)
        throw Error("{} is a share already. Divide the project that it came from.",
                    snapshot.path.toStdString());

    DraftFile draft(path, snapshot.path);
    auto tidyUp = qScopeGuard(
        [folder = QDir(sharePicturesFolder(path)), wasThere = QFileInfo::exists(sharePicturesFolder(path))] {
            if (!wasThere)
                QDir(folder).removeRecursively();
        });
    {
        progress.step("Copying", 0, 1);
        Database source(snapshot.path, Database::Mode::Read);
        Database copy(draft.path(), Database::Mode::Create, path);
        const auto goesOn = [&] {
            progress.check();
            return true;
        };
        if (!copyWhileInUse(source, copy, goesOn) || !learnsTheSameWay(copy, snapshot))
            throw Error("{} was edited in the meantime. Start again.", snapshot.path.toStdString());
        Snapshot moved = snapshot;
        moved.path = QFileInfo(path).absoluteFilePath();
        copy.transaction([&] {
            redactShare(copy, moved, progress);
            writeMeta(copy, "annotator", trimmed(options.annotator));
            writeShown(copy, std::nullopt);
            if (options.blind)
                blindCopy(copy, std::string(trimmed(options.annotator)));
            if (options.parts > 1)
                writeShareFacts(copy, {options.part, options.parts, commonItems(snapshot, options.overlap)});
        });
        copy.execute("VACUUM");
    }
    progress.check();
    draft.publish();
    tidyUp.dismiss();
}

} // namespace plateau
