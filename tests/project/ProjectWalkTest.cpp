#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <algorithm>

using namespace plateau;
using namespace plateau::test;

namespace plateau::test {

constexpr std::size_t walkItems = 30;

/// All that a user can see of a project. Undo is a stack of these.
struct WalkState
{
    std::string marks = std::string(walkItems, '.'); ///< As markLetters() gives them.
    std::vector<LabelClass> classes{{0, "h", "1"}, {1, "s", "2"}};
    std::map<ItemId, std::string> notes = {};

    bool operator==(const WalkState&) const = default;
};

/// Makes random edits to a project, and the same to a plain model of it.
class Walker
{
public:
    explicit Walker(std::uint64_t seed)
        : project(cloudsCsv(walkItems), {.keepLabels = false})
        , m_random(seed)
    {
        project->renameClass(0, "h");
        project->renameClass(1, "s");
    }

    void step()
    {
        const std::size_t draw = m_random.below(20);
        if (draw < 4) {
            move(m_past, m_future, &Project::undo);
        } else if (draw < 6) {
            move(m_future, m_past, &Project::redo);
        } else if (draw == 6) {
            project.reopen();
        } else {
            const WalkState before = state;
            const bool always = draw < 15 ? editItems() : editClasses();
            if (always || state != before) {
                m_past.push_back(before);
                m_future.clear();
            }
        }
    }

    OpenProject project;
    WalkState state;

private:
    void move(std::vector<WalkState>& from, std::vector<WalkState>& to, bool (Project::*action)())
    {
        if (from.empty())
            return;
        ((*project).*action)();
        to.push_back(std::exchange(state, from.back()));
        from.pop_back();
    }

    LabelClass& anyClass() { return state.classes[m_random.below(state.classes.size())]; }

    /// @return whether it is a step of undo even if it changes nothing.
    bool editItems()
    {
        const std::optional<Question> shown = project->current();
        const ItemId item = shown && m_random.below(2) == 0 ? shown->item : ItemId(m_random.below(walkItems));
        const ItemIds two{item, ItemId(m_random.below(walkItems))};
        const LabelClass chosen = anyClass();
        char& mark = state.marks[item];
        switch (m_random.below(8)) {
        case 0:
            project->skip(item);
            mark = mark == '.' || mark == '-' ? '~' : mark;
            return mark == '~';
        case 1:
            project->exclude(item);
            mark = '-';
            return true;
        case 2:
            project->clear(two);
            mark = state.marks[two[1]] = '.';
            return false;
        case 3:
            project->labelMany(two, chosen.id);
            mark = state.marks[two[1]] = chosen.name.front();
            return false;
        case 4:
            project->setNote(item, state.notes[item] = chosen.name);
            return false;
        default:
            project->label(item, chosen.id);
            mark = chosen.name.front();
            return true;
        }
    }

    /// The first of `letters` that no class has as its `member`.
    [[nodiscard]] std::string unused(std::string_view letters, std::string LabelClass::* member) const
    {
        for (const char letter : letters) {
            if (std::ranges::count(state.classes, std::string(1, letter), member) == 0)
                return {letter};
        }
        return {};
    }

    bool editClasses()
    {
        LabelClass& chosen = anyClass();
        const LabelClass other = anyClass();
        const std::string name = unused("abcdefghijklmnopqrstuvwxyz", &LabelClass::name);
        const std::size_t draw = m_random.below(6);
        if (draw < 2) {
            state.classes.push_back({project->addClass(name), name, unused("1234567890", &LabelClass::key)});
        } else if (draw == 2) {
            project->renameClass(chosen.id, name);
            std::ranges::replace(state.marks, char(chosen.name.front()), name.front());
            chosen.name = name;
        } else if (draw == 3) {
            project->setClassKey(chosen.id, chosen.key = unused("xyz", &LabelClass::key));
        } else if (chosen.id != other.id) {
            draw == 4 ? project->mergeClasses(chosen.id, other.id) : project->removeClass(chosen.id);
            std::ranges::replace(state.marks, char(chosen.name.front()),
                                 draw == 4 ? other.name.front() : '.');
            std::erase(state.classes, LabelClass(chosen));
        }
        return false;
    }

    Random m_random;
    std::vector<WalkState> m_past;
    std::vector<WalkState> m_future;
};

} // namespace plateau::test

class ProjectWalkTest : public QObject
{
    Q_OBJECT

private slots:
    void agreesWithASimpleModel()
    {
        const int seeds = std::max(2, qEnvironmentVariableIntValue("PLATEAU_TEST_SEEDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            Walker walker(seed);
            const WalkState& state = walker.state;
            Learner learner;
            for (int step = 0; step < 200; ++step) {
                walker.step();
                Project& project = *walker.project;
                if (step % 25 == 24)
                    learner.catchUp(project);
                QCOMPARE(markLetters(project.labels(), walkItems), state.marks);
                QCOMPARE(project.labels().classes(), state.classes);
                QCOMPARE(project.labels().notes(), state.notes);

                const auto count = [&](char letter) {
                    return std::size_t(std::ranges::count(state.marks, letter));
                };
                const Counts counts = project.status().counts;
                QCOMPARE(counts.left, count('.') + count('~'));
                QCOMPARE(counts.excluded, count('-'));
                for (std::size_t index = 0; index < state.classes.size(); ++index)
                    QCOMPARE(counts.perClass[index], count(state.classes[index].name.front()));
                QVERIFY(counts.left == 0 || project.current());
            }
        }
    }
};

const Suite<ProjectWalkTest> projectWalkTest;

#include "ProjectWalkTest.moc"
