#include "core/project/export/Export.h"
#include "core/project/intake/Addition.h"
#include "core/project/review/FullTextPlace.h"
#include "core/wording/FlowText.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

#include <map>

namespace plateau::test {

class StagesTest : public QObject
{
    Q_OBJECT

    static constexpr ClassId in = 0;
    static constexpr ClassId out = 1;

    /// A row for each work. Every third one is about the topic.
    static std::string recordsCsv(const std::vector<int>& works)
    {
        std::string csv = "text\n";
        for (const int work : works)
            csv += fmt::format("a study of {} with the number w{}\n",
                               work % 3 == 0 ? "aspirin after a stroke" : "soil in wet fields", work);
        return csv;
    }

    static std::vector<int> worksBetween(int first, int end)
    {
        std::vector<int> works;
        for (int work = first; work < end; ++work)
            works.push_back(work);
        return works;
    }

    static NewProject review()
    {
        Settings settings;
        settings.goal = "find";
        settings.findClass = "in";
        return {.settings = settings, .classes = {"in", "out"}};
    }

    static Fate fate(const Project& project, ItemId item)
    {
        return fateOf(project.log(), project.settings(), item);
    }

    static Flow flow(const Project& project) { return flowOf(project.snapshot()).value(); }

    static void addSearch(OpenProject& project, const std::string& csv, const QString& name)
    {
        project->addData(prepareAddition(project->snapshot(), readSource(project.write(csv, name), {})));
    }

    /// The sum of a box's lines of that depth, as a reader would work it out.
    static std::size_t printedSum(std::span<const FlowDiagram::Line> lines, int depth)
    {
        std::size_t sum = 0;
        for (const FlowDiagram::Line& line : lines)
            sum += line.depth == depth
                       ? line.text.section('=', -1).remove(QRegularExpression("\\D")).toULong()
                       : 0;
        return sum;
    }

    static bool addsUp(const FlowDiagram& diagram)
    {
        for (std::size_t at = 0; at + 1 < diagram.rows.size(); ++at) {
            const FlowDiagram::Row& row = diagram.rows[at];
            const std::size_t next = printedSum(std::span(diagram.rows[at + 1].reached).first(1), 0);
            if (printedSum(row.reached, 0) != printedSum(row.left, 0) + next)
                return false;
            for (const auto* box : {&row.reached, &row.left}) {
                if (box->size() > 1 && box->at(1).depth == 1 &&
                    printedSum(*box, 1) != printedSum(std::span(*box).first(1), 0))
                    return false;
            }
        }
        return true;
    }

    /// Does something that a screener might, to a random record.
    static void act(Project& project, Random& random)
    {
        const auto item = ItemId(random.next() % project.labels().items().count());
        if (!project.labels().isPresent(item))
            return;
        const std::string reason = std::array{"", "Wrong outcome", "Too old"}[random.next() % 3];
        const Stage stage = fate(project, item).stage;
        const std::uint64_t lot = random.next() % 12;
        if (lot == 0)
            project.skip(item);
        else if (lot == 1)
            project.exclude(item);
        else if (lot == 2)
            project.clear({&item, 1});
        else if (lot == 3)
            project.undo();
        else if (lot == 4)
            project.redo();
        else if (lot > 6 && stage == Stage::Excluded)
            project.setExclusionReason({&item, 1}, reason);
        else if (const auto decision = FullText(random.next() % 4); lot > 5 && stage >= Stage::Sought)
            project.decideFullText({&item, 1}, decision, decision == FullText::Excluded ? reason : "");
        else
            project.label(item, random.next() % 3 == 0 ? out : in);
    }

private slots:
    void theCountsAlwaysAddUp()
    {
        StageCounts seen;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Random random(seed);
            std::vector<int> works = worksBetween(0, 14);
            works.insert(works.end(), {0, 0, 5, 9});
            OpenProject ours(recordsCsv(works), review());
            const auto theirs = copyFor(ours, {.annotator = "ben"});
            for (int step = 1; step <= 120; ++step) {
                act(*ours, random);
                act(*theirs, random);
                if (step % 30 == 0)
                    mergeInto(*ours, *theirs);
                if (step == 100)
                    addSearch(ours, recordsCsv({12, 13, 14, 15, 15}), "later.csv");

                const Flow counted = flow(*ours);
                const Status status = ours->status();
                const bool hasLater = status.counts.items > works.size();
                const StageCounts& counts = counted.counts;
                QVERIFY2(addsUp(flowDiagram(counted)),
                         qPrintable(flowLines(flowDiagram(counted)).join('\n')));
                QCOMPARE(counts.identified(), hasLater ? 23U : 18U);
                QCOMPARE(counts.at(Stage::Duplicate), hasLater ? 7U : 4U);
                QCOMPARE(counts.sought(), status.search->finds.size());
                QCOMPARE(counts.sought(), soughtItems(ours->log(), ours->settings()).size());
                QCOMPARE(counts.screened(), status.search->read);
                QCOMPARE(counts.at(Stage::Conflict), status.search->disputed);
                QCOMPARE(counts.at(Stage::Unread) + counts.at(Stage::Later) + counts.at(Stage::RuledOut),
                         status.search->unread);
                for (std::size_t stage = 0; stage < stageCount; ++stage) {
                    std::size_t sum = 0;
                    for (const Flow::Search& search : counted.searches)
                        sum += search.counts.byStage[stage];
                    QCOMPARE(sum, counts.byStage[stage]);
                    seen.byStage[stage] += sum;
                }
            }
            mergeInto(*ours, *theirs);
            const QJsonObject before = flowJson(flow(*ours));
            ours.reopen();
            QCOMPARE(flowJson(flow(*ours)), before);
        }
        for (std::size_t stage = 0; stage < stageCount; ++stage)
            QVERIFY2(seen.byStage[stage] > 0 || Stage(stage) == Stage::RuledOut,
                     stageName(Stage(stage)).data());
    }

    void theUnreadAreRuledOutOnlyAtTheStopWhichFullTextsLeaveAlone()
    {
        OpenProject project(recordsCsv(worksBetween(0, 150)), review());
        Learner learner;
        while (!project->status().advice.advisesStop()) {
            QCOMPARE(flow(*project).counts.at(Stage::RuledOut), 0U);
            const ItemId item = project->current().value().item;
            project->label(item, item % 3 == 0 ? in : out);
            learner.catchUp(*project);
        }
        const SearchState before = *project->status().search;
        const ItemId asked = project->current().value().item;
        QVERIFY(before.unread > 0);

        project->decideFullText(ItemIds{0, 3, 6}, FullText::Excluded, "wrong OUTCOME");
        project->decideFullText(ItemIds{9}, FullText::NotRetrieved);
        project->decideFullText(ItemIds{12, 15}, FullText::Included);
        project->undo();
        project->redo();
        QVERIFY(!project->roundDue());
        QCOMPARE(project->current().value().item, asked);
        QCOMPARE(project->status().search->atMostLeft, before.atMostLeft);
        QCOMPARE(project->status().search->finds, before.finds);
        Flow counted = flow(*project);
        QVERIFY(addsUp(flowDiagram(counted)));
        QCOMPARE(counted.counts.at(Stage::RuledOut), before.unread);
        QCOMPARE(counted.counts.sought(), 50U);
        QCOMPARE(counted.counts.assessed(), 5U);
        QCOMPARE(counted.fullTextReasons, (NamedCounts{{"Wrong outcome", 3}}));

        addSearch(project, recordsCsv(worksBetween(140, 160)), "update.csv");
        counted = flow(*project);
        QCOMPARE(counted.counts.at(Stage::RuledOut), 0U);
        QCOMPARE(searchesTable(counted).back().join('|'), "update.csv|–|20|10|10|0|0|0");
    }

    void aMergeKeepsBothScreenersDecisions()
    {
        OpenProject ana(recordsCsv(worksBetween(0, 9)), review());
        ana->setAnnotator("ana");
        labelByLetters(*ana, "iiiiio");
        const auto ben = copyFor(ana, {.annotator = "ben"});
        ana->decideFullText(ItemIds{0, 1}, FullText::Included);
        ana->decideFullText(ItemIds{2}, FullText::Excluded, "Too old");
        ben->decideFullText(ItemIds{0, 3}, FullText::Included);
        ben->decideFullText(ItemIds{1, 2}, FullText::Excluded, "Wrong outcome");
        ben->setExclusionReason(ItemIds{5}, "In mice");

        QCOMPARE(mergeInto(*ana, *ben).warnings.size(), 1U);
        mergeInto(*ben, *ana);
        for (const Project* copy : {&*ana, ben.get()}) {
            QCOMPARE(fate(*copy, 0), Fate{Stage::Included});
            QCOMPARE(fate(*copy, 1), Fate{Stage::FullTextConflict});
            QCOMPARE(fate(*copy, 2), (Fate{Stage::FullTextExcluded, "Wrong outcome"}));
            QCOMPARE(fate(*copy, 3), Fate{Stage::Included});
            QCOMPARE(fate(*copy, 4), Fate{Stage::Sought});
            QCOMPARE(fate(*copy, 5), (Fate{Stage::Excluded, "In mice"}));
            QCOMPARE(reasonList(copy->log()).size(), 8U);
        }
        QVERIFY(planMerge(ana->snapshot(), ben->path()).events.empty());
        Learner learner;
        exportProject(ana->snapshot(), learner, ana.path("out.csv"), {});
        QVERIFY(ana.content("out.csv").contains(
            "w1,in,full_text_conflict,,ana: included; ben: excluded (Wrong outcome),"));

        // Settling, taking a decision away and undoing all reach the other copy.
        ana->decideFullText(ItemIds{1}, FullText::Included);
        ana->decideFullText(ItemIds{3}, FullText::Open);
        mergeInto(*ben, *ana);
        QCOMPARE(fate(*ben, 1), Fate{Stage::Included});
        QCOMPARE(fate(*ben, 3), Fate{Stage::Sought});
        ana->undo();
        ana->undo();
        mergeInto(*ben, *ana);
        QCOMPARE(decisionsText(ben->log(), 1), decisionsText(ana->log(), 1));
        QCOMPARE(fate(*ben, 1), Fate{Stage::FullTextConflict});
        QCOMPARE(fate(*ben, 3), Fate{Stage::Included});
    }

    void aDecisionNeedsItsStage()
    {
        OpenProject project(recordsCsv({0, 1, 2, 0}), review());
        labelByLetters(*project, "io");
        QVERIFY_THROWS_EXCEPTION(Error, project->decideFullText(ItemIds{0, 1}, FullText::Excluded, "New"));
        QVERIFY_THROWS_EXCEPTION(Error, project->setExclusionReason(ItemIds{2}, "New"));
        QCOMPARE(fate(*project, 0), Fate{Stage::Sought});
        QCOMPARE(reasonList(project->log()).size(), 6U);

        project->decideFullText(ItemIds{3}, FullText::Included);
        QCOMPARE(fate(*project, 0), Fate{Stage::Included});
        project->label(0, out);
        QCOMPARE(fate(*project, 3), Fate{Stage::Excluded});
        project->undo();
        QCOMPARE(fate(*project, 3), Fate{Stage::Included});
    }

    void onlyLinksAndPdfsAreOpenedAndNoPathIsShared()
    {
        OpenProject project("title,doi\nAspirin after a stroke in adults,10.1000/a<1>#2\n"
                            "Soil in the wet fields of the north,\n",
                            review());
        labelByLetters(*project, "ii");
        QCOMPARE(fullTextPlace(*project, 0).toEncoded(), "https://doi.org/10.1000/a%3C1%3E%232");
        QVERIFY(fullTextPlace(*project, 1).isEmpty());
        QVERIFY(QFile::link(project.write("%PDF-1.4", "run.sh"), project.path("link.pdf")));
        for (const QString& place : {QString("javascript:go()"), QString("ftp://example.org/a.pdf"),
                                     project.write("text", "fake.pdf"), project.path("link.pdf")})
            QVERIFY_THROWS_EXCEPTION(Error, project->attachFullText(1, place));

        QVERIFY(QDir().mkdir(project.path("private")));
        project->attachFullText(1, "https://example.org/paper");
        project->attachFullText(1, project.write("%PDF-1.4", "private/paper.pdf"));
        const auto ben = copyFor(project, {.annotator = "ben"});
        QVERIFY(!project.content("ben.plateau").contains("paper.pdf"));
        mergeInto(*ben, *project);
        mergeInto(*project, *ben);
        QCOMPARE(fullTextPlace(*ben, 1), QUrl("https://example.org/paper"));
        QVERIFY(fullTextPlace(*project, 1).toLocalFile().endsWith("private/paper.pdf"));
    }
};

const Suite<StagesTest> stagesTest;

} // namespace plateau::test

#include "StagesTest.moc"
