#pragma once

#include "core/data/Dataset.h"
#include "core/project/intake/Addition.h"
#include "core/project/team/Team.h"
#include "tests/project/Clouds.h"

#include <algorithm>
#include <array>
#include <functional>

namespace plateau::test {

/// What a checker sees after each action of an UntidyTeam, in the project or in one of its shares.
struct Scene
{
    const Project& project;
    Learner& learner;
    const Status& status;
    std::function<ClassId(ItemId)> truth; ///< What the annotator would answer, in today's classes.
};

/// Plays one project to its stop and beyond, with habits, upheavals and data that all follow from the seed.
///
/// There are four kinds of item. The last has no class of its own until someone adds one. Up to two fifths of
/// the "wanted" items look just like the "other" ones, so that a model is at chance on them, and sure of
/// itself. Some sets have exact duplicates.
class UntidyTeam
{
public:
    UntidyTeam(Settings settings, std::uint64_t seed, std::function<void(const Scene&)> look)
        : m_random(seed)
        , m_look(std::move(look))
    {
        settings.seed = seed;
        createProject(m_folder.path("main.plateau"), newData(400),
                      {.settings = std::move(settings), .classes = {names[0], names[1], names[2]}});
    }

    void play()
    {
        Desk desk = deskAt(m_folder.path("main.plateau"));
        for (std::size_t upheavals = m_random.below(4); upheavals > 0; --upheavals) {
            workAWhile(desk);
            const std::size_t kind = m_random.below(4);
            kind == 0   ? addData(desk)
            : kind == 1 ? changeClasses(desk)
            : kind == 2 ? shareOut(desk)
                        : revise(desk);
            observe(desk);
        }
        work(desk, SIZE_MAX);
    }

    /// Two people screen blind, each with misjudgments that they never notice. The owner may be one of them.
    /// The owner merges their work, in one go or as it comes, settles the conflicts bit by bit, and finishes.
    void playAsScreeners()
    {
        Desk desk = deskAt(m_folder.path("main.plateau"));
        const bool ownerScreens = chance(0.5);
        if (ownerScreens) {
            desk.misjudges = 0.06 * m_random.uniform();
            work(desk, chance(0.5) ? 0 : m_random.below(100));
        }
        std::vector<Desk> screeners;
        for (std::size_t person = ownerScreens ? 1 : 0; person < 2; ++person) {
            const QString path = m_folder.path(QString("screener%1.plateau").arg(person));
            writeShare(desk.project->snapshot(), path,
                       {.annotator = fmt::format("screener {}", person), .blind = true});
            screeners.push_back(deskAt(path));
            screeners.back().misjudges = 0.06 * m_random.uniform();
            screeners.back().settled = screeners.back().project->log().revision();
        }
        for (std::size_t sittings = 1 + m_random.below(2); sittings > 0; --sittings) {
            const auto stint = [&] { return sittings == 1 && chance(0.8) ? SIZE_MAX : m_random.below(250); };
            if (ownerScreens)
                work(desk, stint());
            for (Desk& screener : screeners) {
                work(screener, stint());
                desk.project->merge(planMerge(desk.project->snapshot(), screener.project->path()));
                desk.settled = desk.project->log().revision();
                observe(desk);
            }
        }
        for (const ItemId item : m_random.sample(desk.project->log().conflicts())) {
            labelRightly(*desk.project, {item});
            observe(desk);
        }
        desk.misjudges = 0;
        work(desk, SIZE_MAX);
    }

private:
    static constexpr std::array names{"other", "wanted", "near", "late"};
    static constexpr std::size_t wanted = 1;

    /// One person with one file.
    struct Desk
    {
        std::unique_ptr<Project> project;
        std::unique_ptr<Learner> learner;
        std::vector<double> habits = {}; ///< The chance of each of them, in the order of act().
        std::vector<ItemId> slips = {};  ///< Labeled wrongly, and not yet noticed.
        Revision settled = 0;            ///< Undo goes no further back.
        double misjudges = 0; ///< The chance of missing a find. A fifth of it is that of a false one.
    };

    Desk deskAt(const QString& path)
    {
        Desk desk{std::make_unique<Project>(path), std::make_unique<Learner>()};
        // Each person has about half of the habits.
        for (const double most : {0.4, 0.06, 0.02, 0.02, 0.04, 0.04, 0.01, 0.02})
            desk.habits.push_back(chance(0.5) ? most * m_random.uniform() : 0);
        return desk;
    }

    bool chance(double share) { return m_random.uniform() < share; }

    Source newData(std::size_t rows)
    {
        const double hidden = 0.4 * m_random.uniform();
        const double repeated = chance(0.3) ? 0.4 * m_random.uniform() : 0;
        std::string csv = "a,b,c\n";
        for (std::size_t row = 0; row < rows; ++row) {
            constexpr std::array<std::size_t, 10> kinds{0, 0, 0, 0, 0, 0, 1, 1, 2, 3};
            const std::size_t kind = m_kinds.emplace_back(kinds.at(m_random.below(kinds.size())));
            const bool standsOut = kind != wanted || !chance(hidden);
            std::string line;
            for (std::size_t column = 1; column <= 3; ++column)
                line += fmt::format("{:.4f}{}", m_random.normal() + (column == kind && standsOut ? 6 : 0),
                                    column < 3 ? ',' : '\n');
            for (csv += line; chance(repeated); csv += line)
                m_kinds.push_back(kind);
        }
        return m_folder.read(csv);
    }

    static ClassId classOfKind(const Project& project, std::size_t kind)
    {
        const LabelClass* own = project.labels().classOnceNamed(names.at(kind));
        return (own ? own : project.labels().classOnceNamed(names[0]))->id;
    }

    [[nodiscard]] ClassId truth(const Project& project, ItemId item) const
    {
        return classOfKind(project, m_kinds[item]);
    }

    /// Up to `most` random items of this file whose marks fit.
    ItemIds pick(const Project& project, std::size_t most, const std::function<bool(const Mark&)>& fits)
    {
        const Labels& labels = project.labels();
        ItemIds items = itemsBetween(0, Eigen::Index(labels.items().count()));
        std::erase_if(items,
                      [&](ItemId item) { return !labels.isPresent(item) || !fits(labels.markOf(item)); });
        return m_random.sample(std::move(items), 1 + m_random.below(most));
    }

    void labelRightly(Project& project, const ItemIds& items) const
    {
        project.asOneAction([&] {
            for (const ItemId item : items)
                project.label(item, truth(project, item));
        });
    }

    /// @return whether the stop is advised.
    bool observe(Desk& desk)
    {
        desk.learner->catchUp(*desk.project);
        const Status status = desk.project->status();
        m_look(
            {*desk.project, *desk.learner, status, [&](ItemId item) { return truth(*desk.project, item); }});
        return status.advice.advisesStop();
    }

    void work(Desk& desk, std::size_t actions)
    {
        while (!observe(desk) && desk.project->current() && actions-- > 0)
            act(desk);
    }

    void workAWhile(Desk& desk) { work(desk, chance(0.4) ? SIZE_MAX : m_random.below(200)); }

    void act(Desk& desk)
    {
        Project& project = *desk.project;
        const ItemId item = project.current()->item;
        const auto isFind = [&](ItemId each) { return truth(project, each) == classOfKind(project, wanted); };
        std::size_t next = 0;
        const auto has = [&] { return chance(desk.habits[next++]); };
        if (has() && (isFind(item) || chance(0.1)) &&
            project.labels().markOf(item).state == Mark::State::Open) {
            project.skip(item);
        } else if (has()) { // Clears the plain misses from a page of the coming questions, and leaves the
                            // finds.
            ItemIds page;
            for (const Question& question : project.upcoming(5 + m_random.below(30)))
                page.push_back(question.item);
            if (chance(0.7))
                std::erase_if(page, isFind);
            labelRightly(project, m_random.sample(page));
        } else if (has()) { // A search for finds that the annotator knows of.
            labelRightly(project, pick(project, 6,
                                       [&](const Mark& mark) { return mark.waits() && isFind(mark.item); }));
        } else if (has()) { // A search for what is plainly of no interest.
            labelRightly(project, pick(project, 40,
                                       [&](const Mark& mark) { return mark.waits() && !isFind(mark.item); }));
        } else if (has()) {
            takeBack(desk);
        } else if (has()) {
            project.label(item, classOfKind(project, isFind(item) ? 0 : wanted));
            desk.slips.push_back(item);
        } else if (has()) {
            project.clear(
                pick(project, 5, [](const Mark& mark) { return mark.state == Mark::State::Labeled; }));
        } else if (has()) {
            project.exclude(item);
        } else if (!desk.slips.empty() && chance(0.3)) {
            labelRightly(project, std::exchange(desk.slips, {}));
        } else if (desk.misjudges > 0 && chance(desk.misjudges / (isFind(item) ? 1 : 5))) {
            project.label(item, classOfKind(project, isFind(item) ? 0 : wanted));
        } else {
            project.label(item, truth(project, item));
        }
    }

    void takeBack(Desk& desk)
    {
        Project& project = *desk.project;
        const auto mayUndo = [&] {
            const std::span<const Event> action = project.log().undoable();
            return !action.empty() && Revision(action.data() - project.log().events().data()) >= desk.settled;
        };
        for (std::size_t steps = 1 + m_random.below(6); steps > 0 && mayUndo(); --steps)
            project.undo();
        while (chance(0.5) && project.redo()) {
        }
        std::erase_if(desk.slips, [&](ItemId item) { return !project.labels().isPresent(item); });
    }

    void addData(Desk& desk)
    {
        const Addition addition =
            prepareAddition(desk.project->snapshot(), newData(20 + m_random.below(120)));
        desk.project->addData(addition);
        desk.learner = std::make_unique<Learner>(addition.features);
    }

    void changeClasses(Desk& desk)
    {
        Project& project = *desk.project;
        const ClassId near = classOfKind(project, 2);
        const bool isApart = near != classOfKind(project, 0) && near != classOfKind(project, wanted);
        const std::size_t kind = m_random.below(4);
        if (kind == 0 && !project.labels().classOnceNamed(names[3]))
            project.addClass(names[3]);
        else if (kind == 2 && isApart)
            project.removeClass(near);
        else if (kind == 1 && isApart)
            project.mergeClasses(near, classOfKind(project, m_random.below(2)));
        else
            project.renameClass(classOfKind(project, m_random.below(3)),
                                fmt::format("name {}", m_random.next()));
    }

    /// Second thoughts: many labels are cleared, many items are discarded, or the model is changed.
    void revise(Desk& desk)
    {
        Project& project = *desk.project;
        Settings settings = project.settings();
        settings.c = 1 + 10 * m_random.uniform();
        if (const std::size_t kind = m_random.below(3); kind == 0)
            project.clear(
                pick(project, 60, [](const Mark& mark) { return mark.state == Mark::State::Labeled; }));
        else if (kind == 1) // Only items that a model gets right, which leaves its errors a greater share.
            project.excludeMany(pick(
                project, 150, [&](const Mark& mark) { return mark.waits() && m_kinds[mark.item] == 0; }));
        else
            project.setSettings(settings);
    }

    /// Two colleagues get a part each, or a whole copy each, while the owner may go on.
    void shareOut(Desk& desk)
    {
        Project& project = *desk.project;
        const std::size_t parts = 1 + m_random.below(2);
        QStringList paths;
        for (std::size_t person = 0; person < 2; ++person) {
            paths << m_folder.path(QString("share%1.plateau").arg(m_shares++));
            writeShare(project.snapshot(), paths.back(),
                       {fmt::format("person {}", person), person % parts, parts, 10});
        }
        desk.settled = project.log().revision();
        for (const QString& path : paths) {
            {
                Desk colleague = deskAt(path);
                colleague.settled = colleague.project->log().revision();
                if (chance(0.15))
                    changeClasses(colleague);
                workAWhile(colleague);
            }
            work(desk, chance(0.5) ? 0 : m_random.below(150));
            project.merge(planMerge(project.snapshot(), path));
            observe(desk);
            if (chance(0.7))
                labelRightly(project, project.log().conflicts());
        }
    }

    Scratch m_folder;
    Random m_random;
    std::function<void(const Scene&)> m_look;
    std::vector<std::size_t> m_kinds; ///< By item.
    int m_shares = 0;
};

} // namespace plateau::test
