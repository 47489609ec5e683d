#include "core/project/export/Export.h"
#include "core/wording/Readout.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class GoalsTest : public QObject
{
    Q_OBJECT

    /// Every twentieth title is on moss.
    static std::string titles()
    {
        std::string csv = "title\n";
        for (int row = 0; row < 600; ++row)
            csv += fmt::format("{} in place{} of year{}\n",
                               row % 20 == 7 ? "green moss grows" : "steel bridges rust", row % 31, row % 37);
        return csv;
    }

    static void labelToTheStop(Project& project, const std::function<Target(ItemId)>& truth)
    {
        Learner learner;
        for (learner.catchUp(project); !project.status().advice.advisesStop(); learner.catchUp(project))
            project.label(project.current().value().item, truth(project.current().value().item));
    }

    static NewProject search()
    {
        return {.settings = {.goal = "find", .findClass = "moss", .description = "Where moss grows"},
                .classes = {"other", "moss"}};
    }

private slots:
    void aSearchStartsFromASentenceAndFindsTheReserveToo()
    {
        OpenProject project(titles(), search());
        QCOMPARE(project->current().value().item % 20, 7);
        labelToTheStop(*project, [](ItemId item) { return item % 20 == 7 ? 1 : 0; });
        const Status status = project->status();
        QCOMPARE(status.search.value().finds.size(), 30U);
        QCOMPARE_LT(status.search.value().finds.back(), 45U);
        QCOMPARE(readoutOf(status, project->settings()).advice.sentence,
                 "30 found. At most 1 more is left (95% confidence), so you have at least 96%.");

        project->renameClass(1, "green");
        project.reopen();
        QCOMPARE(project->status().search.value().className, "green");
        QCOMPARE(project->status().advice.kind, Advice::Kind::Stop);

        Learner learner;
        QCOMPARE(exportProject(project->snapshot(), learner, project.path("out.csv"), {}).rows, 600U);
        const QList<QByteArray> lines = project.content("out.csv").trimmed().split('\n');
        QVERIFY(lines[qsizetype(status.counts.labeled) + 1].trimmed().endsWith(",,1"));
        QVERIFY(lines.last().endsWith(",," + QByteArray::number(qulonglong(status.counts.left))));

        // Reading for one class says nothing of what is left of another.
        Settings settings = project->settings();
        settings.findClass = "other";
        project->setSettings(settings);
        QCOMPARE(project->status().search.value().atMostLeft, status.counts.left);
    }

    void whatIsChosenOrPutOffProvesNothing()
    {
        const OpenProject project(titles(), search());
        project->skip(project->current().value().item);
        ItemIds chosen;
        for (ItemId item = 0; item < 600; ++item) {
            if (item % 20 != 7 && std::ranges::count(project->upcoming(250), item, &Question::item) == 0)
                chosen.push_back(item);
        }
        project->labelMany(chosen, 0);
        QCOMPARE(project->status().search.value().atMostLeft, 600 - chosen.size());
    }

    void theWholeSetGetsAClaimThatEditsKeepOrWithdraw()
    {
        OpenProject project(cloudsCsv(1000),
                            {.settings = {.goal = "complete", .target = 0.95}, .keepLabels = false});
        labelToTheStop(*project, [](ItemId item) { return item % 2; });
        const auto certified = [&] { return project->status().wholeSet.value().certified; };
        QCOMPARE(certified(), 0.95);
        QCOMPARE_LT(project->status().counts.labeled, 250U);
        project.reopen();
        QCOMPARE(certified(), 0.95);

        Learner learner;
        const ExportSummary summary =
            exportProject(project->snapshot(), learner, project.path("out.csv"), {});
        QCOMPARE(summary.labeled + summary.predicted, 1000U);
        QCOMPARE(std::size_t(project.content("out.csv").count(",model")), project->status().counts.left);

        project->undo();
        QVERIFY(!certified());
        project->redo();
        QVERIFY(certified());

        // Changing one's mind on the audited items makes them the model's errors.
        project->asOneAction([&] {
            for (const Mark& mark : std::vector(project->labels().marks())) {
                if (mark.asked == Reason::Audit)
                    project->label(mark.item, 1 - mark.label.classId());
            }
        });
        QVERIFY(!certified());
        project->undo();
        QVERIFY(certified());
        project->addClass("eggs");
        QVERIFY(!certified());
    }

    void theGoalChangesWithEveryLabelKept()
    {
        const OpenProject project(cloudsCsv(), {.keepLabels = false});
        answerClouds(*project, 30);
        for (const char* goal : {"find", "complete", "train"}) {
            Settings settings = project->settings();
            settings.goal = goal;
            project->setSettings(settings);
            Learner().catchUp(*project);
            answerClouds(*project, 10);
        }
        QCOMPARE(project->status().counts.labeled, 60U);
        PLATEAU_FAILS_WITH(project->setSettings({.goal = "find", .findClass = "eggs"}), "no class");
    }
};

const Suite<GoalsTest> goalsTest;

#include "GoalsTest.moc"
