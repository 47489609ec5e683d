#include "core/project/review/Codebook.h"
#include "core/project/export/CodebookExport.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

#include <array>
#include <set>

using namespace plateau;
using namespace plateau::test;

class CodebookTest : public QObject
{
    Q_OBJECT

    /// Item i is about subject i % 3. Its region and its five scores go by i % 2.
    static std::string survey(int count)
    {
        const std::array<std::array<const char*, 6>, 3> words{
            {{"late", "delay", "waiting", "timetable", "slow", "missed"},
             {"fare", "price", "costly", "ticket", "money", "refund"},
             {"dirty", "smell", "litter", "seats", "sticky", "toilet"}}};
        Random random(1);
        std::string csv = "answer,region,a,b,c,d,e\n";
        for (int item = 0; item < count; ++item) {
            csv += fmt::format("on day {} the trip was", item);
            for (int word = 0; word < 4; ++word)
                csv += fmt::format(" {}", words[item % 3][random.below(6)]);
            csv += item % 2 == 0 ? ",north,1,1,1,1,1\n" : ",south,9,9,9,9,9\n";
        }
        return csv;
    }

    static std::vector<Theme> themesOf(const Project& project, std::size_t count)
    {
        Learner learner;
        return projectThemes(project.snapshot(), learner, count);
    }

    static ItemIds revisit(const Project& project, ClassId id)
    {
        Learner learner;
        return itemsToRevisit(project.snapshot(), learner, id);
    }

private slots:
    void groupsAnswersBySubjectAndNotByWhoGaveThem()
    {
        for (const int count : {45, 150}) {
            const OpenProject project(survey(count));
            project->exclude(0);
            std::set<ItemId> listed;
            const std::vector<Theme> themes = themesOf(*project, 3);
            QCOMPARE(themes.size(), 3U);
            for (const Theme& theme : themes) {
                listed.insert(theme.items.begin(), theme.items.end());
                QVERIFY(std::ranges::all_of(
                    theme.items, [&](ItemId item) { return item % 3 == theme.items.front() % 3; }));
                QCOMPARE(std::ranges::count(theme.words, "price"), theme.items.front() % 3 == 1 ? 1 : 0);
                QCOMPARE(std::ranges::count(theme.words, "trip"), 0);
            }
            QCOMPARE(std::ssize(listed), count - 1);
        }
    }

    void groupsATableAndListsDuplicatesLast()
    {
        const OpenProject project("x\n0.5\n0.5\n0.7\n0.6\n10.5\n10.7\n20.5\n");
        const std::vector<Theme> themes = themesOf(*project, 3);
        QCOMPARE(themes.at(0).items.size(), 4U);
        QCOMPARE(themes.at(0).items.back(), 1);
        QCOMPARE(themes.at(0).words, std::vector<std::string>{"low x"});
        QCOMPARE(themes.at(2).items, ItemIds{6});
        QVERIFY(themesOf(*project, 50).size() <= 6);
        PLATEAU_FAILS_WITH(themesOf(*project, 0), "Ask for 1 to");
    }

    void offersEarlierItemsUntilTheyAreLookedAt()
    {
        const OpenProject project(survey(150));
        const ClassId all = project->addClass("complaint");
        project->labelMany(itemsBetween(0, 60), Label(all));
        project->confirm(0);
        const ClassId byName = project->addClass("ticket price");
        const ClassId byExample = project->addClass("other");
        project->label(62, byExample);
        for (const auto& [id, subject] : {std::pair(byName, 1), {byExample, 2}}) {
            const ItemIds offered = revisit(*project, id);
            QCOMPARE(offered.size(), 60U);
            for (const ItemId item : std::span(offered).first(15))
                QCOMPARE(item % 3, subject);
        }
        project->confirm(0);
        project->label(1, byName);
        QCOMPARE(revisit(*project, byExample).size(), 58U);
        project->undo();
        project->undo();
        QCOMPARE(revisit(*project, byExample).size(), 60U);
        QVERIFY(revisit(*project, all).empty());
    }

    void losesNoLineInMerges()
    {
        const OpenProject project(survey(30));
        const auto definition = [&](ClassId id) { return project->labels().findClass(id)->definition; };
        const auto theirs = copyFor(project, {"second"});
        project->addClass("delay");
        project->addClass("price");
        project->setClassDefinition(0, "Late trains.");
        project->setClassDefinition(1, "Fares.");
        theirs->addClass("Delay");
        theirs->setClassDefinition(0, "Missed connections.");
        theirs->setClassExamples(0, "An hour late\n\nAn hour late\n");
        theirs->label(3, 0);
        mergeInto(*project, *theirs);
        QCOMPARE(definition(0), "Late trains.\nMissed connections.");
        QCOMPARE(project->labels().findClass(0)->examples, "An hour late");
        QCOMPARE(project->labels().markOf(3).label, Label(0));

        // An edit replaces what its writer had seen, in either direction.
        project->setClassDefinition(0, "Any wait.");
        mergeInto(*project, *theirs);
        QCOMPARE(definition(0), "Any wait.");
        mergeInto(*theirs, *project);
        QCOMPARE(theirs->labels().findClass(0)->definition, "Any wait.");

        project->mergeClasses(1, 0);
        QCOMPARE(definition(0), "Any wait.\nFares.");
        project->undo();
        QCOMPARE(definition(0), "Any wait.");
        QCOMPARE(definition(1), "Fares.");
    }

    void exportsARowForEachClass()
    {
        const OpenProject project(survey(30));
        PLATEAU_FAILS_WITH(exportCodebook(project->snapshot(), project.path("c.csv")), "no classes");
        project->label(0, project->addClass("delay"));
        project->setClassDefinition(0, "Late,\nor slow.");
        exportCodebook(project->snapshot(), project.path("c.csv"));
        QCOMPARE(project.content("c.csv").replace('\r', ""),
                 "class,definition,examples,keywords,labeled\ndelay,\"Late,\nor slow.\",,,1\n");
        PLATEAU_FAILS_WITH(exportCodebook(project->snapshot(), project.path("c.arff")), "cannot hold");
        PLATEAU_FAILS_WITH(exportCodebook(project->snapshot(), project->path()), "project itself");
    }
};

const Suite<CodebookTest> codebookTest;

#include "CodebookTest.moc"
