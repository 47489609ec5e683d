#include "core/data/GivenLabels.h"
#include "core/project/export/Export.h"
#include "core/project/intake/Addition.h"
#include "tests/project/Clouds.h"
#include "tests/project/export/Exported.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

/// An export says where each label came from, and loses none of the data.
class ExportedLabelsTest : public QObject
{
    Q_OBJECT

private slots:
    void statesTheKindOfLabelOnlyWhereItWouldBeMisread()
    {
        const auto header = [](const std::vector<std::string>& classes) {
            const OpenProject project("x\n1.5\n2.5\n3.5\n", {.classes = classes});
            for (ItemId item = 0; item < 3; ++item)
                project->label(item, Label(item / 2));
            createProject(project.path("back.plateau"), exported(*project, project, {}), {});
            const bool isSame =
                Project(project.path("back.plateau")).labels().classes() == project->labels().classes();
            return isSame ? project.content("out.csv").split('\n').front() : "misread";
        };
        QCOMPARE(header({"-1", "1"}), "x,label");
        QCOMPARE(header({"EU", "NA"}), "x,label");
        QCOMPARE(header({"TODO", "done"}), "x,label,label_kind");
        QCOMPARE(header({"labeled", "unlabeled"}), "x,label,label_kind");
        QCOMPARE(header({"A", "a"}), "x,label,label_kind");
    }

    void addingAnExportBringsNoLabelOfTheModel()
    {
        NewProject options{.keepLabels = false};
        options.settings.goal = "complete";
        const OpenProject project(cloudsCsv(), options);
        answerClouds(*project, 30);
        Learner().catchUp(*project);
        const Source back = exported(*project, project, {.forGoal = true});
        QVERIFY(project.content("out.csv").count(",model\n") > 100);
        const Addition addition = prepareAddition(project->snapshot(), back);
        QCOMPARE(addition.items + addition.updates.size(), 0U);

        const OpenProject other("x,y,label\n9.5,9.5,ham\n8.5,7.5,spam\n");
        other->addData(prepareAddition(other->snapshot(), back));
        QCOMPARE(other->status().counts.labeled, 32U);
    }

    void addingAnExportKeepsClassesUnknown()
    {
        const OpenProject project("x,label\n1.5,a;b\n2.5,\n", {.settings = defaultSettings(Task::MultiLabel)},
                                  {.labelSets = true});
        const std::string csv = "x,label,answered,unknown_classes\n2.5,a,yes,b\n3.5,b,yes,a\n";
        project->addData(prepareAddition(project->snapshot(), project.read(csv, {.labelSets = true})));
        const Labels& labels = project->labels();
        QCOMPARE(labels.unknownOf(labels.markOf(1)), ClassSet{1});
        QCOMPARE(labels.unknownOf(labels.markOf(2)), ClassSet{0});
    }

    void aCopiedLabelSaysSo()
    {
        const Scratch scratch;
        const Source source = scratch.read("Label,x\n007,1.50\n008,2.5\n007,1.50\n010,3.5\n007,1.50\n",
                                           {.labelColumn = "", .ignoredColumns = {"Label"}});
        createProject(scratch.path("p.plateau"), source, {.classes = {"a", "b"}});
        Project project(scratch.path("p.plateau"));
        project.label(4, 1);
        project.label(0, 0);
        project.exclude(3);
        QCOMPARE(tableText(exported(project, scratch, {.all = true}).table),
                 "Label|x|label_2 / 007|1.50|a / 008|2.5| / 007|1.50| / 010|3.5| / 007|1.50|b");
        QCOMPARE(roleLetters(exported(project, scratch, {}).table).back(), 'L');
        QCOMPARE(scratch.content("out.csv"),
                 "Label,x,label_2,label_column,labeled_by\n007,1.50,a,label_2,person\n"
                 "007,1.50,a,label_2,duplicate\n007,1.50,b,label_2,person\n");
    }

    void keepsCellsThatAreNoLabelsOfTheProject()
    {
        const std::string csv = "x,label\n1.5,toys\n2.5,books\n";
        const OpenProject hidden(csv, {.keepLabels = false});
        hidden->label(0, 0);
        QCOMPARE(tableText(exported(*hidden, hidden, {.all = true}).table),
                 "x|label|original_label / 1.5|books|toys / 2.5||books");

        const OpenProject kept(csv);
        kept->label(0, 0);
        QCOMPARE(tableText(exported(*kept, kept, {}).table), "x|label / 1.5|books / 2.5|books");
        kept->addClass("spam");
        kept->label(0, 2);
        QCOMPARE(tableText(exported(*kept, kept, {}).table),
                 "x|label|original_label / 1.5|spam|toys / 2.5|books|books");
    }

    void theModelsLabelsAreNobodysDecision()
    {
        const OpenProject project(
            "title,label\ngreen moss grows,relevant\nsteel bridges rust,other\ngreen moss dies,\n",
            {.settings = {.checks = 0}});
        Settings settings = project->settings();
        settings.goal = "complete";
        project->setSettings(settings);
        Learner learner;
        const auto written = [&](const char* format) {
            exportProject(project->snapshot(), learner, project.path("out"), {.write = {.format = format}});
            return project.content("out");
        };
        QVERIFY(written("csv").endsWith("green moss dies,relevant,model\n"));
        QVERIFY(written("labelstudio")
                    .contains(R"("annotations":[],"predictions":[{"model_version":"plateau-model")"));
        QCOMPARE(written("prodigy").count(R"("answer":"accept")"), 2);
        QCOMPARE(written("ris").count("ASReview_not_seen"), 1);
        QCOMPARE(written("libsvm").count('\n'), 2);

        project->label(1, 1);
        QVERIFY(!written("csv").contains(",model"));
    }

    void aClassCalledNaStaysOne()
    {
        const OpenProject project("x,label\n1.5,\n2.5,\n3.5,\n", {.classes = {"NA", "EU"}});
        for (const ItemId item : {0, 1, 2})
            project->label(item, Label(item / 2));
        QCOMPARE(givenLabels(exported(*project, project, {}).table).unlabeled, 0U);
    }

    void givesExcelItsOwnKindOfFile()
    {
        const std::string csv = "\xef\xbb\xbfx;label\n1,5;déçu\n2,5;ravi\n";
        const OpenProject project(csv);
        (void)exported(*project, project, {});
        QCOMPARE(project.content("out.csv").toStdString(), csv);
    }

    void referencesKeepTheirPlaceInTheJournal()
    {
        const Scratch scratch;
        createProject(scratch.path("p.plateau"),
                      readSource(scratch.write(
                          "PMID- 1\nVI  - 19\nIP  - 8\nPG  - 4-9\nTI  - Moss\nAU  - Doe A\n", "a.nbib")),
                      {});
        Learner learner;
        exportProject(Project(scratch.path("p.plateau")).snapshot(), learner, scratch.path("out.ris"),
                      {.all = true});
        QVERIFY(scratch.content("out.ris").contains(
            "AU  - Doe A\r\nVL  - 19\r\nIS  - 8\r\nSP  - 4\r\nEP  - 9\r\n"));
    }

    void aDecisionMadeInAsreviewWins()
    {
        const Scratch scratch;
        std::string ris;
        for (const char* notes :
             {"relevant\nN1  - Label: keep", "relevant\nN1  - Label: keep", "irrelevant\nN1  - Label: drop",
              "irrelevant\nN1  - Label: drop", "irrelevant\nN1  - Label: keep", "relevant", "not_seen"})
            ris += fmt::format("TY  - JOUR\nTI  - t\nN1  - ASReview_{}\nER  - \n", notes);
        const Table table = readSource(scratch.write(ris, "a.ris")).table;
        std::string labels;
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            labels += std::string(table.cell(row, columnsWith(table.columns, Role::Label).at(0))) + ',';
        QCOMPARE(labels, "keep,keep,drop,drop,drop,keep,,");
    }
};

const Suite<ExportedLabelsTest> exportedLabelsTest;

#include "ExportedLabelsTest.moc"
