#include "ui/review/ReviewQuery.h"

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

bool ReviewQuery::needsGuesses() const
{
    return mistakes || filter.predictedClass || sort.by == ReviewSort::By::Prediction ||
           sort.by == ReviewSort::By::Confidence;
}

std::shared_ptr<const Guesses> makeGuesses(const Snapshot& snapshot, Learner& learner, bool ofMistakes,
                                           const Progress& progress)
{
    auto guesses = std::make_shared<Guesses>();
    guesses->revision = snapshot.log.revision();
    guesses->ofMistakes = ofMistakes;
    if (!ofMistakes) {
        guesses->predictions = learner.predict(snapshot, progress);
        return guesses;
    }
    guesses->predictions.resize(snapshot.log.labels().items().count());
    for (const Mistake& mistake : likelyMistakes(snapshot, learner, progress)) {
        guesses->predictions[std::size_t(mistake.item)] = {mistake.suggested, mistake.doubt};
        guesses->suspects.push_back(mistake.item);
    }
    return guesses;
}

std::vector<ItemId> runQuery(const Snapshot& snapshot, Learner& learner, const ReviewQuery& query,
                             const Guesses* guesses, const Progress& progress)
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
        keepOnly(guesses->suspects);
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
        reviewItems(snapshot, guesses ? guesses->predictions : std::span<const Prediction>(), filter,
                    query.sortColumn ? ReviewSort() : query.sort, progress);
    if (query.sortColumn)
        sortByCell(snapshot, *query.sortColumn, query.sort.descending, items, progress);
    return items;
}

} // namespace plateau
