#include "core/features/Smoothing.h"
#include "core/project/export/ModelExport.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Addition.h"
#include "core/project/team/Team.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class SmoothingCacheTest : public QObject
{
    Q_OBJECT

    /// Even items are on moss, and odd ones on steel. Only the first two speak of a zebra.
    static std::string texts(int first, int end)
    {
        std::string csv = "text\n";
        for (int row = first; row < end; ++row)
            csv += fmt::format("{} in place{} of year{} {}\n", row % 2 == 0 ? "green moss" : "cold steel",
                               row % 61, row % 67, row < 2 ? "zebra" : "");
        return csv;
    }

    struct Texts : OpenProject
    {
        Texts()
            : OpenProject(texts(0, 200), {.settings = {.checks = 0}, .classes = {"moss", "steel"}})
        {
            answerClouds(**this, 20);
            Learner().catchUp(**this);
        }
    };

    static std::shared_ptr<const Smoothing> cachedIn(const Project& project)
    {
        const Snapshot snapshot = project.snapshot();
        return readSmoothing(openReader(snapshot), project.log().featuresSince(),
                             Learner().features(snapshot, {})->items);
    }

    /// Stores a smoothing that is not the data's own, so that its use shows.
    static void spoilCache(Project& project)
    {
        project.storeSmoothing(project.log().featuresSince(), Smoothing(3 * cachedIn(project)->map()));
    }

    static double confidenceIn(const Project& project)
    {
        return Learner().predict(project.snapshot()).back().confidence;
    }

private slots:
    void itIsStoredOnceAndThenRead()
    {
        const Texts project;
        QVERIFY(project->history().back().smoothed && cachedIn(*project));
        const double cached = confidenceIn(*project);
        writeShare(project->snapshot(), project.path("share.plateau"), {});
        QCOMPARE(confidenceIn(Project(project.path("share.plateau"))), cached);
        spoilCache(*project);
        QCOMPARE_NE(confidenceIn(*project), cached);
        // It is kept for other features than the project has.
        project->storeSmoothing(project->log().featuresSince() + 1, *cachedIn(*project));
        QCOMPARE(confidenceIn(*project), cached);
    }

    void addedDataGetsItsOwn()
    {
        const Texts project;
        project->addData(prepareAddition(project->snapshot(), project.read(texts(200, 260))));
        QVERIFY(!cachedIn(*project));
        Learner learner;
        learner.catchUp(*project);
        QVERIFY(cachedIn(*project)->map() ==
                Smoothing(learner.features(project->snapshot(), {})->items, {}).map());
    }

    void anExportedModelOwesNothingToIt()
    {
        const Texts project;
        const auto exported = [&] {
            exportModel(project->snapshot(), project.path("model.json"));
            return project.content("model.json");
        };
        const QByteArray before = exported();
        spoilCache(*project);
        QVERIFY(exported() == before && before.contains("zebra"));
        project->excludeMany(ItemIds{0, 1});
        QVERIFY(!exported().contains("zebra"));
    }
};

const Suite<SmoothingCacheTest> smoothingCacheTest;

} // namespace plateau::test

#include "SmoothingCacheTest.moc"
