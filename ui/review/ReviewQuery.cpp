#include "ui/review/ReviewQuery.h"

#include "core/loop/Measuring.h"
#include "core/project/review/CellQuery.h"
#include "core/project/review/Codebook.h"
#include "core/project/review/Mistakes.h"
#include "core/project/review/Search.h"

namespace plateau {

bool ReviewQuery::narrows() const
{
    return !words.empty() || !condition.isEmpty() || like || rechecks() ||
           filter.show != ReviewFilter::Show::All || filter.labelClass || filter.predictedClass;
}

bool ReviewQuery::needsSuggestions() const
{
    return mistakes || filter.predictedClass || sort.by == ReviewSort::By::Prediction ||
           sort.by == ReviewSort::By::Confidence;
}

std::shared_ptr<const Suggestions> makeSuggestions(const Snapshot& snapshot, Learner& learner,
                                                   bool ofMistakes, const Progress& progress)
{
    auto suggestions = std::make_shared<Suggestions>();
    suggestions->revision = snapshot.log.revision();
    suggestions->ofMistakes = ofMistakes;
    if (!ofMistakes) {
        suggestions->predictions = learner.predict(snapshot, progress);
        const MeasuringItems measuring(snapshot);
        for (ItemId item = 0; item < std::ssize(suggestions->predictions); ++item) {
            if (hidesPrediction(snapshot, measuring, item))
                suggestions->predictions[std::size_t(item)] = {{}, -1};
        }
        return suggestions;
    }
    suggestions->predictions.resize(snapshot.log.labels().items().count());
    for (const Mistake& mistake : likelyMistakes(snapshot, learner, progress)) {
        suggestions->predictions[std::size_t(mistake.item)] = {mistake.suggested, mistake.doubt};
        suggestions->suspects.push_back(mistake.item);
    }
    return suggestions;
}

std::vector<ItemId> runQuery(const Snapshot& snapshot, Learner& learner, const ReviewQuery& query,
                             const Suggestions* suggestions, const Progress& progress)
{
    ReviewFilter filter = query.filter;
    // The first list gives the order.
    const auto keepOnly = [&](const std::vector<ItemId>& items) {
        if (!filter.among) {
            filter.among = items;
            return;
        }
        std::vector<bool> kept(snapshot.log.labels().items().count());
        for (const ItemId item : items)
            kept[std::size_t(item)] = true;
        std::erase_if(*filter.among, [&](ItemId item) { return !kept[std::size_t(item)]; });
    };
    if (query.like)
        keepOnly(similarItems(snapshot, learner, *query.like, 200, progress));
    if (query.mistakes)
        keepOnly(suggestions->suspects);
    if (query.revisit)
        keepOnly(itemsToRevisit(snapshot, learner, *query.revisit, progress));
    // Duplicates are settled along with the item, so they would only lengthen the queue.
    if (filter.show == ReviewFilter::Show::Conflict)
        keepOnly(snapshot.log.conflicts());
    if (!query.words.empty() && query.match == ReviewQuery::Match::Meaning)
        keepOnly(searchByMeaning(snapshot, learner, query.words, 200, progress));
    else if (!query.words.empty())
        keepOnly(searchItems(snapshot, query.words,
                             query.match == ReviewQuery::Match::AnyWord ? WordMatch::Any : WordMatch::All,
                             progress));
    if (!query.condition.isEmpty())
        keepOnly(itemsWhere(snapshot, query.column, query.condition, progress));
    std::vector<ItemId> items =
        reviewItems(snapshot, suggestions ? suggestions->predictions : std::span<const Prediction>(), filter,
                    query.sortColumn ? ReviewSort() : query.sort, progress);
    if (query.sortColumn)
        sortByCell(snapshot, *query.sortColumn, query.sort.descending, items, progress);
    return items;
}

} // namespace plateau
