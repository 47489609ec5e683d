#include "core/project/export/Export.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class EditingTest : public QObject
{
    Q_OBJECT

    /// Items 0 and 5 are duplicates.
    static OpenProject sixItems()
    {
        return OpenProject("x\n1.5\n2.5\n3.5\n4.5\n5.5\n1.5\n",
                           {.settings = {.checks = 0}, .classes = {"a", "b", "c"}});
    }

private slots:
    void manyItemsAreOneStep()
    {
        const OpenProject project = sixItems();
        project->labelMany(ItemIds{0, 1, 5}, 0);
        QCOMPARE(project->log().undoable().size(), 2U);
        project->excludeMany(ItemIds{1, 2});
        project->skipMany(ItemIds{0, 3});
        QCOMPARE(markLetters(project->labels(), 6), "a--~.a");
        const Revision revision = project->log().revision();
        project->labelMany(ItemIds{0, 5}, 0);
        PLATEAU_FAILS_WITH(project->labelMany(ItemIds{4, 6}, 1), "no item 7");
        QCOMPARE(project->log().revision(), revision);

        project->clear(ItemIds{5, 2, 3});
        QCOMPARE(markLetters(project->labels(), 6), ".-....");
        for (const char* expected : {"a--~.a", "a--..a", "aa...a", "......"}) {
            QVERIFY(project->undo());
            QCOMPARE(markLetters(project->labels(), 6), expected);
        }
        QVERIFY(!project->undo());
    }

    void anActionIsAllOrNothing()
    {
        OpenProject project = sixItems();
        const auto edits = [&](const char* key) {
            project->asOneAction([&] {
                project->label(1, project->addClass("d"));
                project->setClassKey(0, key);
            });
        };
        PLATEAU_FAILS_WITH(edits("2"), "\"b\" has the key 2");
        QCOMPARE(project->log().revision(), 3U);
        edits("Q");
        PLATEAU_FAILS_WITH(project->asOneAction([&] { project->undo(); }), "cannot be part");
        project.reopen();
        QCOMPARE(project->labels().classes().front().key, "q");
        QCOMPARE(markLetters(project->labels(), 6), ".d....");
        project->undo();
        QCOMPARE(project->labels().classes(),
                 (std::vector<LabelClass>{{0, "a", "1"}, {1, "b", "2"}, {2, "c", "3"}}));
    }

    void remarksLeaveTheQuestionAndTheModelAlone()
    {
        OpenProject project = sixItems();
        const std::optional<Question> shown = project->current();
        project->setNote(1, "a, \"b\"\n第二");
        project->setFlag(ItemIds{shown->item, 2}, true);
        project->undo();
        project->setFlag(ItemIds{2}, true);
        project->setGuidelines("Be fair.");
        PLATEAU_FAILS_WITH(project->setNote(1, "\xff"), "UTF-8");
        PLATEAU_FAILS_WITH(project->confirm(1), "no label");
        project.reopen();
        QCOMPARE(project->current(), shown);
        QVERIFY(!project->roundDue());
        QCOMPARE(project->labels().guidelines(), "Be fair.");

        project->label(3, 1);
        Learner learner;
        exportProject(project->snapshot(), learner, project.path("out.csv"), {.notes = true});
        QCOMPARE(project.content("out.csv"),
                 "x,label,note,flagged\n2.5,,\"a, \"\"b\"\"\n第二\",\n3.5,,,yes\n4.5,b,,\n");
    }

    void classesKeepTheirKeys()
    {
        const OpenProject project = sixItems();
        project->labelMany(ItemIds{0, 1}, 0);
        project->label(2, 1);
        project->label(3, 2);
        project->setClassColour(2, "#00AAff");
        PLATEAU_FAILS_WITH(project->setClassColour(2, "red"), "not a colour");
        PLATEAU_FAILS_WITH(project->setClassKey(2, "ab"), "digit");
        PLATEAU_FAILS_WITH(project->mergeClasses(2, 2), "itself");
        project->mergeClasses(0, 2);
        QCOMPARE(markLetters(project->labels(), 6), "ccbc.c");
        project->removeClass(1);
        QCOMPARE(markLetters(project->labels(), 6), "cc.c.c");
        PLATEAU_FAILS_WITH(project->removeClass(2), "only class");
        project->addClass("d");
        QCOMPARE(project->labels().classes(),
                 (std::vector<LabelClass>{{2, "c", "3", "#00aaff"}, {3, "d", "1"}}));
    }

    void theCurveFollowsAMergeOfClasses()
    {
        const Clouds clouds;
        Project project(clouds.project());
        const ClassId twin = project.addClass("twin");
        // Nothing tells spam from its twin, so the model confuses them until they are one class.
        Learner learner;
        Random random(5);
        for (int step = 0; step < 12; ++step) {
            project.asOneAction([&] {
                for (const Question& question : project.upcoming(10))
                    project.label(question.item, question.item % 2 == 0 ? 0 : 1 + Target(random.below(2)));
            });
            learner.catchUp(project);
        }
        const double before = project.status().accuracy.back().accuracy.value;
        QVERIFY(before < 0.95);

        project.mergeClasses(twin, 1);
        QCOMPARE(project.status().accuracy.back().accuracy.value, 1.0);
        QCOMPARE(project.status().confusion.accuracy(), 1.0);
        QVERIFY(project.roundDue());
        learner.catchUp(project);
        QCOMPARE(project.history().back().basis, project.log().revision());
        QVERIFY(project.status().advice.missingClasses.empty());

        project.undo();
        learner.catchUp(project);
        PLATEAU_NEAR(project.status().accuracy.back().accuracy.value, before, 0.06);
    }

    void aTestFileFollowsTheClassesToo()
    {
        const Scratch scratch;
        const Source test = scratch.read("x,y,label\n-4,0,ham\n4,0,spam\n4,1,twin\n-4,1,gone\n");
        const OpenProject project(cloudsCsv(), {.test = &test});
        QCOMPARE(project->status().accuracy.back().accuracy.value, 0.5);
        project->mergeClasses(project->labels().findClass("twin")->id, 1);
        project->removeClass(project->labels().findClass("gone")->id);
        Learner().catchUp(*project);
        QCOMPARE(project->status().accuracySample, 3U);
        QCOMPARE(project->status().accuracy.back().accuracy.value, 1.0);
    }
};

const Suite<EditingTest> editingTest;

#include "EditingTest.moc"
