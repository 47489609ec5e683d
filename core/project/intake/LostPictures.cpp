#include "core/project/intake/LostPictures.h"

#include "core/data/Cells.h"
#include "core/features/FeatureMap.h"
#include "core/features/ImageEncoder.h"
#include "core/io/images/Pictures.h"
#include "core/io/table/Layouts.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {

namespace {

bool lacksPictureFeatures(const Dataset& data, const FeatureMap& map, Eigen::Index row, std::size_t column)
{
    Eigen::Index first = 0;
    for (const auto& encoder : map.encoders()) {
        const auto width = Eigen::Index(encoder->width());
        const auto* pictures = dynamic_cast<const ImageEncoder*>(encoder.get());
        if (pictures && pictures->column() == column && width > 0 && first + width <= data.columns())
            return data.isSparse() ? data.sparse().block(row, first, 1, width).squaredNorm() == 0
                                   : data.dense().block(row, first, 1, width).isZero(0);
        first += width;
    }
    return false;
}

template <typename Rows>
Dataset withRowsReplaced(Rows all, std::span<const std::size_t> positions, const Rows& fresh)
{
    for (Eigen::Index at = 0; at < fresh.rows(); ++at)
        all.row(Eigen::Index(positions[std::size_t(at)])) = fresh.row(at);
    return Dataset(std::move(all));
}

} // namespace

Table withoutLostPictures(const Snapshot& snapshot, const Table& items, std::size_t first)
{
    const std::vector<std::size_t> columns = columnsWith(items.columns, Role::Image);
    Table kept;
    kept.columns = items.columns;
    forEachRow(items, [&](std::size_t row, std::span<std::string_view> cells) {
        for (const std::size_t column : columns) {
            if (isMissing(cells[column]))
                continue;
            const QString path = picturePath(snapshot.imageFolder, cells[column]);
            if (snapshot.log.labels().markOf(ItemId(first + row)).state == Mark::State::Excluded)
                cells[column] = pictureFault(path) ? std::string_view() : cells[column];
            else if (!QFileInfo::exists(path))
                throw Error(
                    "The picture {} is missing. Put it back, relink the pictures, or exclude item {}.",
                    path.toStdString(), first + row + 1);
        }
        kept.append(std::span<const std::string_view>(cells));
    });
    return kept;
}

RecoveredRows recoveredRows(const Database& database, const Snapshot& snapshot, bool ofTestFile,
                            const std::function<bool(std::size_t row, std::size_t column)>& isBlank,
                            const Progress& progress)
{
    const std::vector<std::size_t> columns = columnsWith(snapshot.columns, Role::Image);
    const std::size_t count = ofTestFile ? snapshot.testLabels.size() : snapshot.log.labels().items().count();
    RecoveredRows found;
    found.cells.columns = snapshot.columns;
    for (std::size_t row = 0; row < count; ++row) {
        if (std::ranges::none_of(columns, [&](std::size_t column) { return isBlank(row, column); }))
            continue;
        progress.check();
        const Table one = readSomeRows(database, snapshot, ofTestFile, row, 1);
        const auto isNamed = [&](std::size_t column) { return !isMissing(one.cell(0, column)); };
        const auto isWanted = [&](std::size_t column) { return isNamed(column) && isBlank(row, column); };
        const auto isLost = [&](std::size_t column) {
            return isNamed(column) && pictureFault(picturePath(snapshot.imageFolder, one.cell(0, column)));
        };
        if (one.rowCount() == 1 && std::ranges::any_of(columns, isWanted) &&
            std::ranges::none_of(columns, isLost)) {
            found.positions.push_back(row);
            found.cells.appendPacked(one.packed(0));
        }
    }
    return found;
}

bool mendPictureFeatures(const Database& database, const Snapshot& snapshot, LoopFeatures& features,
                         const Progress& progress)
{
    if (columnsWith(snapshot.columns, Role::Image).empty())
        return false;
    const std::shared_ptr<const FeatureMap> map = readFeatureMap(database, snapshot, progress);
    if (!map)
        return false;
    const auto mend = [&](Dataset& data, bool ofTestFile) {
        const auto isBlank = [&](std::size_t row, std::size_t column) {
            return lacksPictureFeatures(data, *map, Eigen::Index(row), column);
        };
        const RecoveredRows rows = recoveredRows(database, snapshot, ofTestFile, isBlank, progress);
        if (rows.positions.empty())
            return false;
        const Dataset fresh = map->apply(rows.cells, pictureLoader(snapshot.imageFolder), progress);
        if (fresh.isSparse() != data.isSparse() || fresh.columns() != data.columns())
            return false;
        data = data.isSparse() ? withRowsReplaced(data.sparse(), rows.positions, fresh.sparse())
                               : withRowsReplaced(data.dense(), rows.positions, fresh.dense());
        return true;
    };
    const bool mendedItems = mend(features.items, false);
    if (!mend(features.checks, true) && !mendedItems)
        return false;
    if (snapshot.testLabels.empty())
        features.checks = features.items.subset(snapshot.log.labels().items().reserve);
    features.map = map;
    return true;
}

} // namespace plateau
