#include "core/project/team/ShareRedaction.h"

#include "core/data/Cells.h"
#include "core/io/images/Pictures.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace plateau {
namespace {

/// The rows with a label in their cells that the log did not take over.
std::vector<std::size_t> rowsWithHiddenLabel(const Table& items, std::size_t labelColumn, const LabelLog& log)
{
    std::vector<bool> isGiven(items.rowCount());
    for (const Event& event : log.events()) {
        if (event.kind == EventKind::Label && event.reason == Reason::Given)
            isGiven[event.item] = true;
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < items.rowCount(); ++row) {
        if (!isGiven[row] && !isMissing(items.cell(row, labelColumn)))
            rows.push_back(row);
    }
    return rows;
}

/// A column whose values repeat may be the label under another name. One whose values differ, such as an id,
/// tells the label only if it spells it out, as in "spam/17.txt".
bool mayTellLabel(const Table& items, std::size_t column, std::size_t labelColumn,
                  std::span<const std::size_t> rows)
{
    std::unordered_set<std::string_view> values;
    std::size_t spelledOut = 0;
    for (const std::size_t row : rows) {
        const std::string_view cell = items.cell(row, column);
        values.insert(cell);
        spelledOut += cell.find(trimmed(items.cell(row, labelColumn))) != std::string_view::npos ? 1 : 0;
    }
    return 2 * values.size() <= rows.size() || 2 * spelledOut > rows.size();
}

/// The label column, as the log has the labels that are not hidden, and the ignored columns that may tell a
/// hidden one.
std::vector<std::size_t> columnsToBlank(const Table& items, const LabelLog& log)
{
    std::vector<std::size_t> columns = columnsWith(items.columns, Role::Label);
    if (columns.empty())
        return columns;
    const std::size_t label = columns.front();
    const std::vector<std::size_t> hidden = rowsWithHiddenLabel(items, label, log);
    for (const std::size_t column : columnsWith(items.columns, Role::Ignored)) {
        if (!hidden.empty() && mayTellLabel(items, column, label, hidden))
            columns.push_back(column);
    }
    return columns;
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
    const auto nameOf = [](const std::string& encoder) {
        return QDir(QString::fromStdString(encoder)).dirName().toStdString();
    };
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

} // namespace

void redactShare(Database& copy, const Snapshot& snapshot, const Progress& progress)
{
    const std::array tables{readSomeRows(copy, snapshot, false, 0, snapshot.log.labels().items().count()),
                            readSomeRows(copy, snapshot, true, 0, snapshot.testLabels.size())};
    const std::vector<std::size_t> blank = columnsToBlank(tables.front(), snapshot.log);
    const std::vector<std::size_t> pictures = columnsWith(snapshot.columns, Role::Image);
    const QDir folder(folderOfAllPictures(snapshot.imageFolder, tables));
    for (const Table& table : tables) {
        Statement update(copy, fmt::format("UPDATE {} SET cells = ? WHERE id = ?",
                                           &table == &tables.front() ? "items" : "test_items"));
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            progress.check();
            std::vector<std::string> cells = table.row(row);
            for (const std::size_t column : blank)
                cells[column].clear();
            for (const std::size_t column : pictures) {
                if (!isMissing(cells[column]))
                    cells[column] =
                        folder.relativeFilePath(cleanPicturePath(snapshot.imageFolder, cells[column]))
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
    if (!pictures.empty())
        writeTrail(copy, snapshot.path, "images", folder.path());
    redactEncoders(copy, snapshot);
}

} // namespace plateau
