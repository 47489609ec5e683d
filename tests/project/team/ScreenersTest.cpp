#include "core/labels/Decisions.h"
#include "core/project/export/Export.h"
#include "core/project/intake/Addition.h"
#include "core/project/team/Copies.h"
#include "core/wording/MethodsText.h"
#include "core/wording/Readout.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QFile>

namespace plateau::test {

/// Two people screen the same records without seeing each other's decisions.
class ScreenersTest : public QObject
{
    Q_OBJECT

    using Answers = std::function<ClassId(ItemId)>;

    /// Every tenth of the first 600 titles is on moss, and relevant (class 1).
    static ClassId truth(ItemId item) { return item % 10 == 7 ? 1 : 0; }

    /// The last 20 rows repeat the first 20.
    static OpenProject review()
    {
        std::string csv = "title,database\n";
        for (ItemId row = 0; row < 620; ++row)
            csv += fmt::format("{} in place{} of year{},{}\n",
                               truth(row) ? "green moss grows" : "steel bridges rust", row % 600 % 31,
                               row % 600 % 37, row % 600 < 400 ? "PubMed" : "Scopus");
        return OpenProject(
            csv, {.settings = {.goal = "find", .description = "moss"}, .classes = {"other", "included"}});
    }

    static QString copyFor(const OpenProject& project, const QString& name)
    {
        const AnnotatorCopy copy{copyPath(project.path("p"), name),
                                 {.annotator = name.toStdString(), .blind = true}};
        writeCopies(project->snapshot(), {&copy, 1});
        return copy.path;
    }

    static void screen(Project& project, const Answers& answers, std::size_t most = SIZE_MAX)
    {
        Learner learner;
        for (learner.catchUp(project); !project.status().advice.advisesStop() && most-- > 0;
             learner.catchUp(project))
            project.label(project.current().value().item, answers(project.current().value().item));
    }

    static void screenFile(const QString& path, const Answers& answers, std::size_t most = SIZE_MAX)
    {
        Project project(path);
        screen(project, answers, most);
    }

    static Status merged(Project& project, const QString& copy)
    {
        project.merge(planMerge(project.snapshot(), copy));
        Learner().catchUp(project);
        return project.status();
    }

    /// Misses the finds 7, 17 and 27.
    static ClassId strict(ItemId item) { return item % 600 < 30 ? 0 : truth(item); }

    static QStringList exported(const OpenProject& project, const ExportOptions& options)
    {
        Learner learner;
        exportProject(project->snapshot(), learner, project.path("out.csv"), options);
        QFile file(project.path("out.csv"));
        return file.open(QIODevice::ReadOnly | QIODevice::Text)
                   ? QString::fromUtf8(file.readAll()).trimmed().split('\n')
                   : QStringList();
    }

private slots:
    void theBoundSurvivesTheMergeAndTheSettling()
    {
        OpenProject project = review();
        const QString ann = copyFor(project, "Ann");
        const QString ben = copyFor(project, "Ben");
        screenFile(ann, truth);
        screenFile(ben, strict);
        const SearchState alone = Project(ann).status().search.value();
        QCOMPARE(merged(*project, ann).search->atMostLeft, alone.atMostLeft);
        const MergePlan plan = planMerge(project->snapshot(), ben);
        Status status = merged(*project, ben);
        QCOMPARE(status.advice.kind, Advice::Kind::Stop);
        QCOMPARE(status.search->finds.size(), 57U);
        QCOMPARE(status.search->disputed, 3U);
        QCOMPARE(status.search->read + status.search->unread, 600U);
        QCOMPARE(status.counts.conflicts, 3U);
        QCOMPARE(status.counts.conflictCopies, 2U);
        QCOMPARE(status.counts.left - status.counts.leftCopies, status.search->unread);
        QCOMPARE(status.agreement->conflicts, plan.conflicts);
        QVERIFY(planMerge(project->snapshot(), ben).events.empty());

        project->labelMany(project->log().conflicts(), 1);
        project.reopen();
        status = project->status();
        QCOMPARE(status.advice.kind, Advice::Kind::Stop);
        QCOMPARE_LE(status.search->atMostLeft, alone.atMostLeft);
        const Agreement agreement = status.agreement.value();
        QCOMPARE(agreement.conflicts, 0U);
        QCOMPARE(agreement.overlap, plan.overlap);
        QCOMPARE(agreement.agreed, agreement.overlap - 3);
        const auto both = double(agreement.overlap);
        const double chance = (60 * 57 + (both - 60) * (both - 57)) / (both * both);
        QCOMPARE(agreement.kappa.value(), (1 - 3 / both - chance) / (1 - chance));

        const std::vector<Screener>& screeners = status.search->screeners;
        QCOMPARE(screeners.size(), 2U);
        QCOMPARE(screeners[0].name, "Ann");
        QCOMPARE(screeners[0].finds, alone.finds);
        QCOMPARE(screeners[1].finds, Project(ben).status().search->finds);
        QCOMPARE(readoutOf(status, project->settings()).scoreChart.lines.size(), 4U);
        QVERIFY(readoutOf(status, project->settings()).scoreChart.markers.empty());
        const QString methods = methodsText(project->snapshot(), status);
        for (const char* part : {"identified 620 records", "duplicates (20) left 600", "2 screeners",
                                 "kappa 0.9", "Callaghan", "target was met", "recall of at least 9"})
            QVERIFY2(methods.contains(part), qPrintable(methods));
        QVERIFY2(!methods.contains("sampler") && !methods.contains("randomly drawn"), qPrintable(methods));

        for (int step = 0; step < 3; ++step)
            project->undo();
        QVERIFY(project->labels().readings().empty() && !project->status().agreement);
    }

    void aCopyPassesOnWhatItMergedAndSettled()
    {
        const OpenProject project = review();
        const QString ben = copyFor(project, "Ben");
        const QString ann = copyFor(project, "Ann");
        screenFile(ben, strict);
        Status there;
        {
            Project own(ann);
            screen(own, truth);
            merged(own, ben);
            own.labelMany(own.log().conflicts(), 0);
            there = own.status();
        }
        Project bens(ben);
        for (const Status& status : {merged(*project, ann), merged(bens, ann)}) {
            QCOMPARE(status.agreement->overlap, there.agreement->overlap);
            QCOMPARE(status.agreement->kappa, there.agreement->kappa);
            QCOMPARE(status.counts.conflicts, 0U);
        }
        QCOMPARE(project->status().search->atMostLeft, there.search->atMostLeft);
    }

    void aLaterScreenerIsBlindToTheWorkSoFar()
    {
        const OpenProject project = review();
        project->setAnnotator("Ann");
        screen(*project, truth, 40);
        project->undo();
        project->setNote(7, "surely relevant");
        project->addClass("maybe");
        merged(*project, [&] {
            QString cy = copyFor(project, "Cy");
            screenFile(cy, truth, 60);
            return cy;
        }());
        const std::size_t labeled = project->status().counts.labeled;
        QCOMPARE(Project(copyFor(project, "Ann")).status().counts.labeled, 39U);

        const QString ben = copyFor(project, "Ben");
        {
            Project copy(ben);
            QVERIFY(copy.labels().marks().empty() && copy.history().empty());
            QCOMPARE(copy.labels().classes().size(), 3U);
            screen(copy, [](ItemId item) { return 1 - truth(item); }, 1);
            for (const Mark& mark : project->labels().marks())
                copy.label(mark.item, 1 - truth(mark.item));
        }
        QFile file(ben);
        QVERIFY(file.open(QIODevice::ReadOnly) && !file.readAll().contains("surely relevant"));
        QCOMPARE(merged(*project, ben).counts.conflicts, labeled);
        QCOMPARE(project->labels().noteOf(7), "surely relevant");
    }

    void aReadingOfOtherItemsIsNoEvidence()
    {
        const OpenProject project = review();
        const QString ann = copyFor(project, "Ann");
        writeShare(project->snapshot(), project.path("half.plateau"), {.parts = 2});
        screenFile(project.path("half.plateau"), truth);
        screenFile(ann, truth);
        SearchState state = merged(*project, project.path("half.plateau")).search.value();
        QCOMPARE(state.atMostLeft, state.unread);
        project->undo();
        project->addData(
            prepareAddition(project->snapshot(), project.read("title,database\nnew moss,ERIC\n")));
        state = merged(*project, ann).search.value();
        QCOMPARE(state.atMostLeft, state.unread);
    }

    void whatAScreenerPutOffMayBeLeftAndIsAskedFirst()
    {
        const OpenProject project = review();
        const QString ann = copyFor(project, "Ann");
        {
            Project own(ann);
            screen(own, truth, 20);
            for (int count = 0; count < 8; ++count)
                own.skip(own.current()->item);
            Learner learner;
            for (; own.current()->reason != Reason::Later; learner.catchUp(own))
                own.label(own.current()->item, truth(own.current()->item));
        }
        const Status status = merged(*project, ann);
        QCOMPARE(status.search->undecided, 8U);
        QCOMPARE(status.search->atMostLeft, Project(ann).status().search->atMostLeft);
        QVERIFY(!status.advice.advisesStop());
        screen(*project, truth, 9);
        QVERIFY(project->status().advice.advisesStop());
    }

    void anExportHasEachPersonsOwnDecision()
    {
        const OpenProject project = review();
        project->setAnnotator("Ann");
        const QString ben = copyFor(project, "Ben");
        project->labelMany(ItemIds{7, 17, 37, 47}, 1);
        {
            Project copy(ben);
            copy.labelMany(ItemIds{7, 17, 38}, 0);
            copy.label(37, 1);
        }
        merged(*project, ben);
        project->label(7, 0);
        const auto decisions = [&](const ExportOptions& options) {
            QStringList rows = exported(project, options);
            for (QString& row : rows)
                row = row.section(',', 2);
            return rows;
        };
        QCOMPARE(
            decisions({.forGoal = false, .byAnnotator = true, .unique = true}),
            QStringList({"label,decision_by_Ann,decision_by_Ben", "other,included,other", ",included,other",
                         "included,included,included", "other,,other", "included,included,"}));
        QCOMPARE(decisions({.onlyClass = "other"}),
                 QStringList({"label,labeled_by", "other,person", "other,person", "other,duplicate"}));
        QCOMPARE(decisions({.onlyClass = "other", .unique = true}), QStringList({"label", "other", "other"}));
        QCOMPARE(decisions({.forGoal = false, .onlyItems = ItemIds{47, 1}}),
                 QStringList({"label", "", "included"}));
        QCOMPARE(exported(project, {.all = true, .unique = true}).size(), 601);
        QVERIFY_THROWS_EXCEPTION(Error, exported(project, {.onlyClass = "inclded"}));
    }

    void twoCopiesWithOneNameAreToldApart()
    {
        const OpenProject project = review();
        writeShare(project->snapshot(), project.path("copy.plateau"), {});
        project->labelMany(ItemIds{27, 37}, 1);
        Project(project.path("copy.plateau")).labelMany(ItemIds{37, 47}, 0);
        QCOMPARE(merged(*project, project.path("copy.plateau")).agreement->overlap, 1U);
        const Decisions decisions = decisionsOf(project->log());
        QCOMPARE(decisions.people, std::vector({project->annotator(), project->annotator() + " (2)"}));
        QCOMPARE(decisions.byItem.at(27).front().person, 0U);
        QCOMPARE(decisions.byItem.at(47).front().person, 1U);
    }
};

const Suite<ScreenersTest> screenersTest;

} // namespace plateau::test

#include "ScreenersTest.moc"
