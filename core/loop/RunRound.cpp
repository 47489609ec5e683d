#include "core/loop/RunRound.h"

#include "core/analysis/OutOfTurn.h"
#include "core/task/TaskTraits.h"

namespace plateau {

Round runRound(const RoundRequest& request, const Progress& progress)
{
    const auto run = traitsOf(request.settings.task).round;
    if (request.outOfTurn.empty())
        return run(request, progress);

    std::vector<ItemId> chosen;
    for (std::size_t at = 0; at < request.outOfTurn.size(); ++at) {
        if (request.outOfTurn[at])
            chosen.push_back(request.examples.items[at]);
    }
    RoundRequest fair = request;
    if (looksRandom(request.data, chosen, request.settings.seed))
        fair.outOfTurn.clear();
    else if (request.examples.classCount > 0 && request.examples.members.empty())
        fair.examples.weights = balancingWeights(request.examples, request.outOfTurn);
    return run(fair, progress);
}

} // namespace plateau
