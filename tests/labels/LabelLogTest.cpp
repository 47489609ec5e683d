#include "core/base/Random.h"
#include "core/loop/Status.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <ranges>

using namespace plateau;
using namespace plateau::test;

class LabelLogTest : public QObject
{
    Q_OBJECT

    /// Where an item stands after `standing`, worked out the slow way from the rules in Labels.h.
    static std::pair<Mark::State, Label> expectedMark(const Items& items, const std::vector<Event>& standing,
                                                      ItemId item)
    {
        std::vector<Event> latest;
        for (const Event& event : standing) {
            std::erase_if(latest, [&](const Event& old) { return old.item == event.item; });
            if (items.originals[event.item] == items.originals[item])
                latest.push_back(event);
        }
        const std::array kinds{std::pair{EventKind::Label, Mark::State::Labeled},
                               std::pair{EventKind::Exclude, Mark::State::Excluded},
                               std::pair{EventKind::Skip, Mark::State::Later}};
        for (const bool own : {true, false}) {
            for (const auto& [kind, state] : std::span(kinds).first(own ? 2 : 3)) {
                for (const Event& event : std::views::reverse(latest)) {
                    if (event.kind == kind && (!own || event.item == item))
                        return {state, kind == EventKind::Label ? Label(ClassId(event.target)) : Label()};
                }
            }
        }
        return {Mark::State::Open, {}};
    }

private slots:
    void importsCannotBeUndone()
    {
        LabelLog log = logOver(5, {1});
        log.append({labelEvent(0, 1, Reason::Given), labelEvent(1, 0, Reason::Given)});
        QVERIFY(log.undoable().empty());
        QVERIFY(log.labels().markOf(0).trains());
        QVERIFY(log.labels().markOf(1).checks());
        QVERIFY(log.recentLabels(5).empty());
    }

    void anActionIsUndoneWholeAndARestartIsPassedOver()
    {
        LabelLog log = logOver(5, {});
        log.append({labelEvent(0, 0)});
        log.append({labelEvent(1, 1), labelEvent(2, 1)});
        log.append({{.kind = EventKind::Restart}});
        QCOMPARE(log.basis(), 6U);
        QCOMPARE(log.undoable().size(), 2U);
        log.append({{.kind = EventKind::Retract}});
        QCOMPARE(countLabels(log.labels()).labeled, 1U);
        QCOMPARE(log.recentLabels(5).size(), 1U);
        log.append({{.kind = EventKind::Restore}});
        QCOMPARE(log.recentLabels(2).front().item, 2);
        QCOMPARE(countLabels(log.labelsAt(7)).labeled, 1U);
        log.rollBack(7);
        QCOMPARE(log.redoable().size(), 2U);
        log.append({labelEvent(3, 0)});
        QVERIFY(log.redoable().empty());
    }

    void joinsAndSplitsLeaveWhatAnImportOfTheSameGroupsWould()
    {
        constexpr ItemId count = 8;
        Random random(5);
        LabelLog log = logOver({{0, 0, 2, 3, 3, 3, 6, 7}, {}});
        for (int step = 0; step < 400; ++step) {
            const auto item = ItemId(random.below(count));
            const auto other = Target((item + 1 + ItemId(random.below(count - 1))) % count);
            const std::array<Event, 7> choices{
                Event{.kind = EventKind::Join, .item = item, .target = other},
                {.kind = EventKind::Split, .item = item, .target = other},
                {.kind = EventKind::Split, .item = ItemId(other), .target = Target(item)},
                labelEvent(item, ClassId(random.below(2))),
                {.kind = EventKind::Clear, .item = item},
                {.kind = EventKind::Retract},
                {.kind = EventKind::Restore}};
            log.append({choices.at(random.below(choices.size()))});

            std::vector<Event> marks = log.events();
            for (Event& event : marks)
                event = event.regroups() ? Event{.kind = EventKind::Merge} : event;
            const Labels& labels = log.labels();
            const LabelLog imported(std::make_shared<const Items>(labels.items()), marks);
            QCOMPARE(labels.poolSize(), imported.labels().poolSize());
            for (ItemId each = 0; each < count; ++each) {
                QCOMPARE(labels.groupOf(each), imported.labels().groupOf(each));
                QCOMPARE(labels.copies(each), labels.groupOf(each).size());
                QVERIFY(labels.markOf(each).label == imported.labels().markOf(each).label);
            }
        }
    }

    void classIdsAreNeverReused()
    {
        LabelLog log = logOver(5, {});
        log.append({{.kind = EventKind::AddClass, .target = 2, .text = "c"}});
        log.append({{.kind = EventKind::RenameClass, .target = 0, .text = "z"}});
        QCOMPARE(log.labels().classes(),
                 (std::vector<LabelClass>{{0, "z", "1"}, {1, "b", "2"}, {2, "c", "3"}}));
        log.append({{.kind = EventKind::Retract}});
        QCOMPARE(log.basis(), 3U);
        log.append({{.kind = EventKind::Retract}});
        QCOMPARE(log.basis(), 6U);
        QCOMPARE(log.labels().classes(), (std::vector<LabelClass>{{0, "a", "1"}, {1, "b", "2"}}));
        QCOMPARE(log.nextClassId(), 3);
    }

    void randomWalkAgreesWithASimpleModel()
    {
        const Items items{{0, 1, 0, 3, 1, 0, 6, 7, 7, 9}, {3, 7}};
        LabelLog log = logOver(items);
        std::vector<Event> standing;
        std::vector<Event> undone;
        Random random(11);
        for (int step = 0; step < 600; ++step) {
            const std::size_t draw = random.below(10);
            if (draw < 5) {
                auto& from = draw < 4 ? standing : undone;
                QCOMPARE((draw < 4 ? log.undoable() : log.redoable()).empty(), from.empty());
                if (from.empty())
                    continue;
                (draw < 4 ? undone : standing).push_back(from.back());
                from.pop_back();
                log.append({{.kind = draw < 4 ? EventKind::Retract : EventKind::Restore}});
            } else {
                const auto item = ItemId(random.below(items.count()));
                const std::array kinds{EventKind::Skip, EventKind::Exclude, EventKind::Clear};
                standing.push_back(draw < 8 ? itemEvent(kinds.at(draw - 5), item)
                                            : labelEvent(item, Target(draw - 8)));
                undone.clear();
                log.append({standing.back()});
            }

            std::map<Mark::State, std::size_t> tally;
            std::size_t pool = 0;
            for (ItemId item = 0; item < 10; ++item) {
                const auto [state, target] = expectedMark(items, standing, item);
                QCOMPARE(log.labels().markOf(item).state, state);
                QCOMPARE(log.labels().markOf(item).label, target);
                ++tally[state];
                const bool waits = state == Mark::State::Open || state == Mark::State::Later;
                pool += waits && items.originals[item] == item && item != 3 && item != 7 ? 1 : 0;
            }
            const Counts counts = countLabels(log.labels());
            QCOMPARE(counts.labeled + counts.shared, tally[Mark::State::Labeled]);
            QCOMPARE(counts.excluded, tally[Mark::State::Excluded]);
            QCOMPARE(counts.later, tally[Mark::State::Later]);
            QCOMPARE(counts.left, tally[Mark::State::Later] + tally[Mark::State::Open]);
            QCOMPARE(counts.perClass[1], log.labels().examplesOf(1));
            QCOMPARE(log.labels().poolSize(), pool);
        }
        QCOMPARE(log.prefix(log.revision()).labels().marks(), log.labels().marks());
    }
};

const Suite<LabelLogTest> labelLogTest;

#include "LabelLogTest.moc"
