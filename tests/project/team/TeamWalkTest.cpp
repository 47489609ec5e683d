#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class TeamWalkTest : public QObject
{
    Q_OBJECT

    static constexpr std::size_t itemCount = 8;

    static void edit(Project& project, Random& random, bool editsClasses)
    {
        const auto item = ItemId(random.below(itemCount));
        const std::vector<LabelClass>& classes = project.labels().classes();
        const ClassId one = classes[random.below(classes.size())].id;
        const ClassId other = classes[random.below(classes.size())].id;
        const std::string name(1, char('a' + random.below(6)));
        const bool isFree = project.labels().findClass(name) == nullptr;
        const std::size_t draw = random.below(editsClasses ? 16 : 12);
        if (draw < 5)
            project.label(item, one);
        else if (draw < 7)
            project.undo();
        else if (draw == 7)
            project.redo();
        else if (draw == 8)
            project.exclude(item);
        else if (draw == 9)
            project.clear({&item, 1});
        else if (draw == 10)
            project.confirm(item, one);
        else if (draw == 11)
            project.setNote(item, name);
        else if (draw == 12 && isFree)
            project.addClass(name);
        else if (draw == 13 && isFree)
            project.renameClass(one, name);
        else if (draw == 14 && one != other)
            project.mergeClasses(one, other);
        else if (draw == 15 && one != other)
            project.removeClass(one);
    }

private slots:
    void mergesRepeatWithoutChangeAndEndAlike()
    {
        const int seeds = std::max(10, qEnvironmentVariableIntValue("PLATEAU_TEST_SEEDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            const OpenProject first(cloudsCsv(itemCount), {.keepLabels = false});
            const auto second = copyFor(first, {"second"});
            const auto third = copyFor(first, {"third"});
            const std::array copies{&*first, second.get(), third.get()};
            const bool editsClasses = seed % 2 == 1;
            const QByteArray where = "seed " + QByteArray::number(seed);
            Random random(seed);
            for (int step = 0; step < 80; ++step) {
                const std::size_t at = random.below(3);
                Project& project = *copies.at(at);
                if (random.below(5) > 0) {
                    edit(project, random, editsClasses);
                    continue;
                }
                // This also reads the other file, and so checks that its log makes sense.
                const Project& other = *copies.at((at + 1 + random.below(2)) % 3);
                mergeInto(project, other);
                QVERIFY2(planMerge(project.snapshot(), other.path()).events.empty(), where);
            }
            // Copies that changed their classes in different ways each keep their own.
            if (editsClasses)
                continue;
            mergeInto(*first, *second);
            mergeInto(*first, *third);
            for (Project* copy : {second.get(), third.get()}) {
                mergeInto(*copy, *first);
                QVERIFY2(markLetters(copy->labels(), itemCount) == markLetters(first->labels(), itemCount),
                         where);
            }
        }
    }
};

const Suite<TeamWalkTest> teamWalkTest;

#include "TeamWalkTest.moc"
