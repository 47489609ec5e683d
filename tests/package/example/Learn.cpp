// Labels 2,000 made-up points until Plateau advises a stop. It needs no Qt.

#include <plateau/learning.h>

#include <cstdio>

int main()
{
    using namespace plateau;

    Random random(1);
    const DenseRows points = DenseRows::NullaryExpr(2000, 2, [&] { return float(random.normal()); });

    ActiveLearner learner(Dataset(points), 2);
    while (!learner.advice().advisesStop()) {
        for (const ItemId item : learner.ask(5))
            learner.tell(item, points.row(item).sum() > 0 ? 1 : 0);
    }
    std::printf("Stop after %zu labels.\n", learner.examples().size());
}
