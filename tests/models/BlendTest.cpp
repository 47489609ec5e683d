#include "core/models/blend/Blend.h"
#include "core/analysis/OutOfTurn.h"
#include "core/models/blend/Forest.h"
#include "core/models/linear/LogisticRegression.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class BlendTest : public QObject
{
    Q_OBJECT

private slots:
    void learnsWhatNoLineCan()
    {
        const Dataset data(Blobs(1000, 2, 0).rows);
        const auto truth = [&](ItemId item) {
            return data.dense()(item, 0) * data.dense()(item, 1) > 0 ? 1.0F : 0.0F;
        };
        Examples examples{.classCount = 2};
        for (ItemId item = 0; item < 400; ++item)
            examples.add(item, truth(item));
        const auto rightOfUnseen = [&](const Model& model) {
            const Scores scores = model.score(data);
            return std::ranges::count_if(itemsBetween(400, 1000),
                                         [&](ItemId item) { return scores.prediction[item] == truth(item); });
        };
        const std::shared_ptr<const Model> blend = Blend::fit({data, examples});
        QCOMPARE_LT(rightOfUnseen(*LogisticRegression::fit({data, examples})), 400);
        QCOMPARE_GT(rightOfUnseen(*Forest::fit({data, examples})), 540);
        QCOMPARE_GT(rightOfUnseen(*blend), 550);
        QCOMPARE_LT(blend->memberWeights().at(0), 0.1F);
    }

    void theWeightsFollowTheLikelihoods()
    {
        // Only the third member explains any of the 24 labels, and each has two made-up ones: 2, 2 and 26
        // of 30.
        DenseRows likelihoods = DenseRows::Zero(24, 3);
        likelihoods.col(2).setOnes();
        const Blend::Weights weights = Blend::weigh(likelihoods, Blobs(24, 2).examples(24));
        PLATEAU_NEAR(weights[0], 2.0 / 30, 1e-3);
        PLATEAU_NEAR(weights[2], 26.0 / 30, 1e-3);
    }

    void aBulkOfOneClassCannotTipTheModel()
    {
        const Blobs blobs(2000, 2);
        Examples examples = blobs.examples(40);
        std::vector<ItemId> bulk;
        for (ItemId item = 40; item < 840; item += 2) {
            examples.add(item, 0);
            bulk.push_back(item);
        }
        std::vector<bool> outOfTurn(examples.size(), true);
        std::fill_n(outOfTurn.begin(), 40, false);
        const std::vector<double> weights = balancingWeights(examples, outOfTurn);
        QCOMPARE(std::reduce(weights.begin(), weights.begin() + 40), 40.0);
        QCOMPARE_LT(std::reduce(weights.begin() + 40, weights.end()), 20.0);
        QVERIFY(!looksRandom(Dataset(blobs.rows), bulk, 1));
        QVERIFY(looksRandom(Dataset(blobs.rows), itemsBetween(0, 400), 1));
    }
};

const Suite<BlendTest> blendTest;

} // namespace plateau::test

#include "BlendTest.moc"
