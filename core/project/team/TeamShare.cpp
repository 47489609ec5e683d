#include "core/base/Random.h"
#include "core/data/Cells.h"
#include "core/project/file/DraftFile.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/project/rescue/TableCopy.h"
#include "core/project/team/ShareRedaction.h"
#include "core/project/team/Team.h"

#include <QFileInfo>

#include <algorithm>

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

} // namespace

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
            if (options.parts > 1)
                writeShareFacts(copy, {options.part, options.parts, commonItems(snapshot, options.overlap)});
        });
        copy.execute("VACUUM");
    }
    progress.check();
    draft.publish();
}

} // namespace plateau
