#include "core/project/review/Codebook.h"

#include "core/data/Cells.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/features/FeatureMap.h"
#include "core/loop/FeatureSpace.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Encoding.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {
namespace {

/// Beside an item of the class. A name may be a mere code, which must not drown what one item tells.
constexpr float phraseWeight = 0.3F;

/// The sum of the rows, each scaled to length 1.
Eigen::VectorXf summedDirections(const Dataset& rows)
{
    const Eigen::VectorXf weights = rows.norms().array().max(1e-6F).inverse();
    if (rows.isSparse())
        return rows.sparse().transpose() * weights;
    return rows.dense().transpose() * weights;
}

/// What the codebook says of a class, as if each part were an item. No rows if the items have no texts.
Dataset describingRows(const Snapshot& snapshot, const LoopFeatures& features, const FeatureMap& map,
                       const LabelClass& described, const Progress& progress)
{
    const std::vector<std::size_t> texts = columnsWith(snapshot.columns, Role::Text);
    if (texts.empty() || map.embeddingWidth() > 0 || !columnsWith(snapshot.columns, Role::Image).empty())
        return {};
    std::vector<std::string> phrases{described.name + ' ' + described.keywords};
    if (!described.definition.empty())
        phrases.push_back(described.definition);
    for (std::string_view rest = described.examples; !rest.empty();)
        phrases.emplace_back(takeUntil(rest, '\n'));
    Table table;
    table.columns = snapshot.columns;
    std::vector<std::string> cells(table.columns.size());
    for (const std::string& phrase : phrases) {
        for (const std::size_t column : texts)
            cells[column] = phrase;
        table.append(std::span<const std::string>(cells));
    }
    Dataset rows = map.apply(table, {}, progress);
    if (!features.vectorMap)
        return rows;
    Embeddings vectors{features.vectorMap->width(), {}};
    try {
        vectors = encoderInUse(snapshot, progress)->encode(phrases, progress);
    } catch (const Error&) {
        // An annotator's computer may lack the encoder. The words still count.
        vectors.values.resize(vectors.width * phrases.size());
    }
    return features.vectorMap->apply(rows, vectors);
}

} // namespace

std::vector<Theme> projectThemes(const Snapshot& snapshot, Learner& learner, std::size_t count,
                                 const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    std::vector<ItemId> originals = labels.items().originals;
    for (ItemId item = 0; item < std::ssize(originals); ++item) {
        if (labels.markOf(item).state == Mark::State::Excluded)
            originals[item] = -1;
    }
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    const std::shared_ptr<const FeatureMap> map = learner.featureMap(snapshot, progress);
    const Database file = openReader(snapshot);
    const auto cells = [&](ItemId item) { return readCells(file, item); };
    return findThemes({features->items, map.get(), originals, snapshot.columns, cells}, count, progress);
}

std::vector<ItemId> labeledBeforeClass(const Labels& labels, Task task, ClassId id)
{
    if (!labels.findClass(id))
        throw Error("That class is no longer in the project. Choose another.");
    const TaskTraits& traits = traitsOf(task);
    std::vector<ItemId> items;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled && !mark.label.has(id) &&
            (traits.hasSets ? std::ranges::count(traits.unknown(labels, mark), id) > 0
                            : labels.predates(mark, id)))
            items.push_back(mark.item);
    }
    std::ranges::sort(items);
    return items;
}

std::vector<ItemId> itemsToRevisit(const Snapshot& snapshot, Learner& learner, ClassId id,
                                   const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const std::vector<ItemId> earlier = labeledBeforeClass(labels, snapshot.settings.task, id);
    if (earlier.empty())
        return {};
    std::vector<ItemId> members;
    std::vector<ItemId> others;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled)
            (mark.label.has(id) ? members : others).push_back(mark.item);
    }
    const std::shared_ptr<const LoopFeatures> features = learner.features(snapshot, progress);
    const std::shared_ptr<const FeatureMap> map = learner.featureMap(snapshot, progress);
    const Dataset& all = features->items;

    // What the class's items and its description have more of than the other items do.
    const Dataset described = describingRows(snapshot, *features, *map, *labels.findClass(id), progress);
    const Eigen::VectorXf usual = summedDirections(all.subset(others)) / float(others.size());
    Eigen::VectorXf toward = Eigen::VectorXf::Zero(all.columns());
    if (!members.empty())
        toward = summedDirections(all.subset(members)) - float(members.size()) * usual;
    if (described.rows() > 0)
        toward += phraseWeight * summedDirections(described);

    const Eigen::VectorXf likeness = topicLikeness(all, map.get(), toward, earlier, progress);
    std::vector<ItemId> order = itemsBetween(0, likeness.size());
    std::ranges::stable_sort(order, std::greater(), [&](ItemId row) { return likeness[row]; });
    for (ItemId& row : order)
        row = earlier[row];
    return order;
}

} // namespace plateau
