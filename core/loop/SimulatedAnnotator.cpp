#include "core/loop/SimulatedAnnotator.h"

#include "core/loop/History.h"

namespace plateau {

void replay(RoundRequest request, const SimulatedAnnotator& annotator, const Progress& progress)
{
    std::vector<RoundSummary> history;
    WarmStart warmStart;
    request.warmStart = &warmStart;
    std::vector<bool> asked(std::size_t(request.data.rows()));
    for (;;) {
        request.rankCount = annotator.batch(request.examples.size());
        request.history = history;
        Round round = runRound(request, progress);
        warmStart = std::move(round.warmStart);
        request.previousModel = round.model;
        appendRound(history, std::move(round.summary));
        if (!annotator.observe(history) || round.ranking.empty())
            return;
        for (const Question& question : round.ranking) {
            request.examples.add(question.item, annotator.has ? 0 : annotator.answer(question.item));
            for (std::size_t position = 0; annotator.has && position < request.examples.classCount;
                 ++position)
                request.examples.members.push_back(
                    annotator.has(question.item, position) ? Examples::Member::Yes : Examples::Member::No);
            asked[question.item] = true;
        }
        std::erase_if(request.pool, [&](ItemId item) { return bool(asked[item]); });
    }
}

} // namespace plateau
