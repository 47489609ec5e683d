#include "core/loop/Replay.h"

#include "core/loop/History.h"

namespace plateau {

void replay(RoundRequest request, const std::function<double(ItemId)>& answer,
            const std::function<bool(std::span<const RoundSummary>)>& observe, const Progress& progress)
{
    std::vector<RoundSummary> history;
    WarmStart warmStart;
    request.warmStart = &warmStart;
    std::vector<bool> asked(std::size_t(request.data.rows()));
    for (;;) {

        request.history = history;
        Round round = runRound(request, progress);
        warmStart = std::move(round.warmStart);
        request.previousModel = round.model;
        appendRound(history, std::move(round.summary));
        if (!observe(history) || round.ranking.empty())
            return;
        for (const Question& question : round.ranking) {
            request.examples.add(question.item, answer(question.item));
            asked[question.item] = true;
        }
        std::erase_if(request.pool, [&](ItemId item) { return bool(asked[item]); });
    }
}

} // namespace plateau
