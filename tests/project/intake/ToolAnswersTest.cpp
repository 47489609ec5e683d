#include "core/project/Learner.h"
#include "core/project/export/Export.h"
#include "core/project/intake/Addition.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class ToolAnswersTest : public QObject
{
    Q_OBJECT

    const std::string m_header = "HITId,WorkerId,Input.text,Answer.kind\n";
    const std::string m_batch =
        m_header +
        "h1,w1,it broke,a\nh1,w2,it broke,a\nh2,w1,it works,b\nh2,w2,it works,c\nh3,w3,it came,b\n";

    static std::string annotatorsOf(const Project& project, ItemId item)
    {
        std::string names;
        for (const Event& answer : project.log().answersOf(item))
            names += answer.annotator;
        return names;
    }

private slots:
    void answersArriveWithTheirAnnotatorsAndConflicts()
    {
        OpenProject project(m_batch);
        project->addData(prepareAddition(project->snapshot(),
                                         project.read(m_batch + "h4,w1,it leaks,a\nh4,w4,it leaks,d\n")));
        project.reopen();
        QCOMPARE(markLetters(project->labels(), 4), "a!b!");
        QCOMPARE(annotatorsOf(*project, 1), "w1w2");
        QCOMPARE(annotatorsOf(*project, 3), "w1w4");

        const OpenProject hidden(m_batch, {.keepLabels = false});
        QCOMPARE(markLetters(hidden->labels(), 3), "...");
    }

    void aShareCanSettleAConflict()
    {
        const OpenProject project(m_batch);
        const std::unique_ptr<Project> copy = copyFor(project, {.annotator = "second"});
        mergeInto(*project, *copy);
        QCOMPARE(markLetters(project->labels(), 3), "a!b");
        labelByLetters(*copy, "bc");
        mergeInto(*project, *copy);
        QCOMPARE(markLetters(project->labels(), 3), "bcb");
    }

    void anExportReadsBackWithTheSettledLabels()
    {
        const OpenProject project(m_batch);
        labelByLetters(*project, ".c");
        Learner learner;
        exportProject(project->snapshot(), learner, project.path("out.csv"), {.all = true});
        const OpenProject again(project.content("out.csv").toStdString());
        QCOMPARE(markLetters(again->labels(), 3), "acb");
    }
};

const Suite<ToolAnswersTest> toolAnswersTest;

} // namespace plateau::test

#include "ToolAnswersTest.moc"
