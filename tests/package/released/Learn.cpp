// Labels 2,000 made-up points until Plateau advises a stop. It needs no Qt.

#include "core/data/Random.h"
#include "core/loop/History.h"
#include "core/loop/RunRound.h"

#include <cstdio>

int main()
{
    using namespace plateau;

    Random random(1);
    const Dataset data(DenseRows(DenseRows::NullaryExpr(2000, 2, [&] { return float(random.normal()); })));
    const auto answer = [&](ItemId item) { return data.dense().row(item).sum() > 0 ? 1 : 0; };

    const Settings settings;
    RoundRequest request{
        .data = data, .settings = settings, .examples = {.classCount = 2}, .pool = itemsBetween(0, 2000)};
    request.rankCount = settings.batch;
    std::vector<RoundSummary> history;
    while (!request.pool.empty()) {
        request.history = history;
        const Round round = runRound(request);
        appendRound(history, round.summary);
        if (advise(history, settings).advisesStop()) {
            std::printf("Stop after %zu labels.\n", request.examples.size());
            return 0;
        }
        for (const Question& question : round.ranking) {
            request.examples.add(question.item, answer(question.item));
            std::erase(request.pool, question.item);
        }
    }
    return 1;
}
