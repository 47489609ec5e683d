#include "core/project/intake/Addition.h"

#include "core/project/export/Export.h"
#include "core/project/file/FeatureCache.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <numeric>

using namespace plateau;
using namespace plateau::test;

class AdditionTest : public QObject
{
    Q_OBJECT

    static Addition add(const OpenProject& project, const std::string& csv, bool keepLabels = true)
    {
        Addition addition = prepareAddition(project->snapshot(), project.read(csv), keepLabels);
        project->addData(addition);
        return addition;
    }

    /// Rows 200 to 399 of the clouds.
    static std::string moreClouds() { return "x,y,label\n" + cloudsCsv(400).substr(cloudsCsv(200).size()); }

private slots:
    void recognisesDuplicatesAndClasses()
    {
        OpenProject project("x,y,label\n1.5,1,a\n2.5,1,b\n3.5,2,\n");
        project->renameClass(1, "c");
        const Addition addition =
            add(project, "y,extra,x,label\n1,p,1.5,\n2,q,3.5,b\n7,r,4.5,d\n8,s,5.5,\n8,t,5.5,\n");
        QCOMPARE(addition.known, 2U);
        QCOMPARE(addition.duplicates, 1U);
        QCOMPARE(addition.labeled, 1U);
        QCOMPARE(addition.newClasses, std::vector<std::string>{"d"});
        QCOMPARE(addition.warnings.size(), 2U);
        project.reopen();
        QCOMPARE(project->cells(3), (std::vector<std::string>{"4.5", "7", "d"}));
        QCOMPARE(markLetters(project->labels(), 6), "accd..");
        QCOMPARE(project->status().counts.left, 2U);
        QCOMPARE(project->current()->item, 4);
    }

    void knownRowsBringLabelsButOverruleNobody()
    {
        OpenProject project("id,x,label\n1,1.5,a\n2,1.5,b\n3,1.5,\n4,2.5,\n5,3.5,\n6,4.5,\n");
        project->label(3, 0);
        project->exclude(4);
        // As a spreadsheet saves an export: in another order, with other decimals and more columns.
        const std::string filled = "id,x,label,labeled_by\n6,4.50,c,\n5,3.50,a,\n4,2.50,b,person\n3,1.50,b,\n"
                                   "2,1.50,a,\n1,1.50,,\n";
        const Addition addition = add(project, filled);
        QCOMPARE(addition.items, 0U);
        QCOMPARE(addition.updates.size(), 3U);
        QCOMPARE(addition.warnings.size(), 2U);
        QVERIFY(addition.warnings.front().ends_with("2 (numbers 5, 4)."));
        project.reopen();
        QCOMPARE(project->labels().items().count(), 6U);
        QCOMPARE(markLetters(project->labels(), 6), "aaba-c");

        const Revision revision = project->log().revision();
        add(project, filled);
        QCOMPARE(project->log().revision(), revision);
        project->undo();
        QCOMPARE(markLetters(project->labels(), 6), "ab.a-.");

        // Another batch may be numbered from 1 again.
        QCOMPARE(add(project, "id,x,label\n1,7.5,b\n3,1.5,a\n7,1.5,\n").items, 2U);
        QCOMPARE(markLetters(project->labels(), 8), "abaa-.b.");
    }

    void rowsThatAnEarlierReleaseJoinedAreParted()
    {
        OpenProject project("id,x\n1,1.5\n2,1.5\n2,1.5\n1,1.5\n3,2.5\n", {.classes = {"a", "b"}});
        project->label(0, 0);
        Database(project->path(), Database::Mode::Write)
            .execute("UPDATE items SET original = 0 WHERE id < 4; DELETE FROM meta WHERE key = "
                     "'duplicates_checked'");
        project.reopen();
        QCOMPARE(project->labels().items().originals, (ItemIds{0, 1, 1, 0, 4}));
        QCOMPARE(markLetters(project->labels(), 5), "a..a.");
    }

    void canBeUndoneAndDoneAgain()
    {
        OpenProject project("x,label\n1.5,a\n2.5,b\n");
        add(project, "x,label\n1.5,\n1.5,\n3.5,c\n4.5,\n");
        project->undo();
        project.reopen();
        const Counts counts = project->status().counts;
        QCOMPARE(counts.items, 2U);
        QCOMPARE(counts.left + counts.shared + counts.excluded, 0U);
        QCOMPARE(project->labels().classes().size(), 2U);
        QVERIFY(!project->current());
        PLATEAU_FAILS_WITH(project->label(4, 0), "adding it was undone");
        project->redo();
        QCOMPARE(markLetters(project->labels(), 5), "abac.");
        project->undo();

        QCOMPARE(add(project, "x,label\n4.5,b\n", false).duplicates, 0U);
        QCOMPARE(project->current()->item, 5);
        Learner learner;
        exportProject(project->snapshot(), learner, project.path("out.csv"), {.all = true});
        QCOMPARE(project.content("out.csv"), "x,label,original_label\n1.5,a,a\n2.5,b,b\n4.5,,b\n");
    }

    void everyItemIsAsLikelyToBeChecked()
    {
        // 30% of the items are new, and so should be 30% of any one place in the reserve.
        ItemIds old(700);
        ItemIds added(300);
        std::iota(old.begin(), old.end(), 0);
        std::iota(added.begin(), added.end(), 700);
        std::array<double, 3> shares{};
        for (std::uint64_t seed = 0; seed < 2000; ++seed) {
            const ItemIds reserve = extendReserve(drawReserve(old, seed), old.size(), added, seed);
            for (std::size_t place = 0; place < shares.size(); ++place)
                shares.at(place) += reserve.at(30 * place) >= 700 ? 1.0 / 2000 : 0;
        }
        for (const double share : shares)
            PLATEAU_NEAR(share, 0.3, 0.035);
    }

    void keepsTheCurveAndChecksTheNewItems()
    {
        OpenProject project(cloudsCsv(), {.settings = {.checks = 10}, .keepLabels = false});
        answerClouds(*project, 55);
        Learner().catchUp(*project);
        const Status before = project->status();
        QCOMPARE(before.counts.checks, 10U);

        const Addition addition = add(project, moreClouds(), false);
        QVERIFY(addition.reserved >= 10);
        project.reopen();
        const Status after = project->status();
        QCOMPARE(after.accuracy.size(), before.accuracy.size());
        for (std::size_t point = 0; point < after.accuracy.size(); ++point)
            QCOMPARE(after.accuracy[point].accuracy.low, before.accuracy[point].accuracy.low);

        Learner learner;
        learner.catchUp(*project);
        QVERIFY(!project->status().advice.stopAt);
        answerClouds(*project, 55);
        learner.catchUp(*project);
        const ItemIds& reserve = project->labels().items().reserve;
        for (const ItemId item : std::span(reserve).first(10))
            QVERIFY(project->labels().markOf(item).checks());
        QVERIFY(project->status().counts.checks > 10);
        QCOMPARE(project->status().accuracy.back().accuracy.value, 1.0);
    }

    void aFailureLeavesNoTrace()
    {
        OpenProject project(cloudsCsv(), {.keepLabels = false});
        PLATEAU_FAILS_WITH(add(project, "x,z\n1.5,2\n2.5,3\n"), "no column \"y\"");
        const QByteArray before = project.content("p.plateau");
        const Addition addition = prepareAddition(project->snapshot(), project.read(moreClouds()));
        std::stop_source stop;
        const auto stopLate = [&](std::string_view stage, double) {
            if (stage == "Saving")
                stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, project->addData(addition, {stop.get_token(), stopLate}));
        QCOMPARE(project->labels().items().count(), 200U);
        QVERIFY(project.content("p.plateau") == before);
        project->label(0, 0);
        PLATEAU_FAILS_WITH(project->addData(addition), "edited in the meantime");
    }

    void embeddingsGrowToo()
    {
        const Scratch scratch;
        Source source = scratch.read("text,label\none,a\ntwo,b\n");
        source.table.embeddings = {2, {3, 0, -3, 0}};
        createProject(scratch.path("p.plateau"), source, {});
        Project project(scratch.path("p.plateau"));
        PLATEAU_FAILS_WITH(prepareAddition(project.snapshot(), scratch.read("text\nthree\n")), "has none");
        source.table.embeddings = {2, {0, 3, 0, -3}};
        project.addData(prepareAddition(project.snapshot(), source));
        Database(project.path(), Database::Mode::Write).execute("DELETE FROM feature_sets");
        QCOMPARE(Learner().features(project.snapshot(), {})->items.dense()(3, 1), -1.0F);
    }
};

const Suite<AdditionTest> additionTest;

#include "AdditionTest.moc"
