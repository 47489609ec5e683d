#include "core/project/review/Mistakes.h"

#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <numeric>

using namespace plateau;
using namespace plateau::test;

class MistakesTest : public QObject
{
    Q_OBJECT

    static ItemIds suspects(const Project& project)
    {
        Learner learner;
        ItemIds items;
        for (const Mistake& mistake : likelyMistakes(project.snapshot(), learner))
            items.push_back(mistake.item);
        return items;
    }

private slots:
    void findsWrongLabelsUntilTheyAreDealtWith()
    {
        // Items 60 and 62 are duplicates, and must not vouch for each other.
        const OpenProject project(cloudsCsv(60) + "6,0,ham\n-2,0,spam\n6,0,ham\n",
                                  {.settings = {.model = "lr"}});
        Learner learner;
        const std::vector<Mistake> mistakes = likelyMistakes(project->snapshot(), learner);
        QCOMPARE(suspects(*project), (ItemIds{60, 62, 61}));
        QCOMPARE(mistakes.front().label.classId(), 0);
        QCOMPARE(mistakes.front().suggested.classId(), 1);
        QVERIFY(mistakes.front().doubt > mistakes.back().doubt && mistakes.back().doubt > 0.5);

        project->confirm(60);
        project->confirm(61, 0);
        QCOMPARE(suspects(*project), ItemIds{62});
        project->undo();
        QCOMPARE(suspects(*project), (ItemIds{62, 61}));
    }

    void findsANumberThatIsFarOff()
    {
        Random random(1);
        std::string csv = "x,label\n";
        for (int row = 0; row < 50; ++row)
            csv += fmt::format("{},{:.3f}\n", row / 10.0, row == 20 ? 40 : 0.2 * row + random.normal() / 10);
        const OpenProject project(csv, {.settings = defaultSettings(Task::Regress)},
                                  {.labelColumn = "label"});
        Learner learner;
        const Mistake worst = likelyMistakes(project->snapshot(), learner).at(0);
        QCOMPARE(worst.item, 20);
        PLATEAU_NEAR(worst.suggested.number(), 4, 0.3);
    }

    void needsEnoughLabels() { PLATEAU_FAILS_WITH(suspects(*OpenProject(cloudsCsv(9))), "too few labels"); }

    void findsFlippedLetters()
    {
        PLATEAU_NEEDS_DATA();
        const Source letters = readSource(dataFile("data/paper/letter-dp.csv"));
        const Scratch scratch;
        createProject(scratch.path("p.plateau"), letters, {.keepLabels = false});
        Project project(scratch.path("p.plateau"));
        ItemIds all(letters.table.rowCount());
        std::iota(all.begin(), all.end(), 0);

        for (const std::uint64_t seed : {1, 2, 3}) {
            const ItemIds labeled = Random(seed).sample(all, 1000);
            const auto flipped = std::span(labeled).first(50);
            project.asOneAction([&] {
                for (std::size_t at = 0; at < labeled.size(); ++at)
                    project.label(
                        labeled[at],
                        (letters.table.row(labeled[at]).back() == "P") != (at < flipped.size()) ? 1 : 0);
            });
            ItemIds top = suspects(project);
            top.resize(50, -1);
            const auto hits = std::ranges::count_if(
                top, [&](ItemId item) { return std::ranges::count(flipped, item) > 0; });
            QVERIFY2(hits >= 45, qPrintable(QString::number(hits)));
            project.undo();
        }
    }
};

const Suite<MistakesTest> mistakesTest;

#include "MistakesTest.moc"
