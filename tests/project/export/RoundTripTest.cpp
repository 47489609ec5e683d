#include "core/data/NumberLabels.h"
#include "core/io/Formats.h"
#include "core/io/columnar/ArrowFiles.h"
#include "core/io/exported/ReadBack.h"
#include "core/project/export/Export.h"
#include "core/task/TaskTraits.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QImage>

using namespace plateau;
using namespace plateau::test;

/// Whatever Plateau exports, it reads back with the same items and labels.
class RoundTripTest : public QObject
{
    Q_OBJECT

    static constexpr int distinctItems = 12;
    static constexpr int allItems = 15; ///< The last three repeat the first three.

    /// Titles that a spreadsheet would run or that need quoting, beside columns named as an export's are.
    static Source untidyData(const Scratch& scratch, Random& random, bool hasPictures)
    {
        const std::vector<std::string> starts{"=1+", "'=2", "-x", "@y", "a,\"b\"", "é;+上", "'", "plain"};
        const std::vector<std::string> decoys{"other",    "Label",    "labeled_by",
                                              "answered", "category", "score"};
        Output data;
        data.table.columns = {{"title"}, {decoys[random.below(decoys.size())]}, {"verdict"}};
        if (hasPictures)
            data.table.columns.push_back({"picture"});
        QDir().mkpath(scratch.path("in"));
        for (int item = 0; item < allItems; ++item) {
            std::vector<std::string> cells{
                fmt::format("{} moss on roof number {}", starts[item % starts.size()], item),
                fmt::format("v{}", item % 2), ""};
            if (hasPictures) {
                cells.push_back(fmt::format("{}.png", item));
                QImage picture(8, 8, QImage::Format_RGB32);
                picture.fill(qRgb(20 * item, 0, 0));
                picture.save(scratch.path("in/" + QString::fromStdString(cells.back())));
            }
            data.table.append(item < distinctItems ? cells : data.table.row(item - distinctItems));
        }
        writeOutput(scratch.path("in/data.csv"), data, {.spreadsheetSafe = false});
        return readSource(
            scratch.path("in/data.csv"),
            {.header = true, .labelColumn = random.below(2) == 0 ? "verdict" : "", .textColumns = {"title"}});
    }

    static void labelUntidily(Project& project, Random& random)
    {
        const std::size_t classes = project.labels().classes().size();
        for (ItemId item = 0; item < 9; ++item) {
            const auto some = ClassId(item < 3 || classes == 0 ? item : random.below(classes));
            if (item == 2 || (item > 5 && random.below(2) == 0))
                continue;
            if (classes == 0)
                project.label(item, double(random.below(40)) / 4 - 5);
            else if (!project.task().hasSets)
                project.label(item, some);
            else if (random.below(3) == 0)
                project.setClass(std::span(&item, 1), some, true);
            else
                project.label(item,
                              Label::ofClasses(item == 4 ? ClassSet()
                                                         : ClassSet{some, ClassId(random.below(classes))}));
        }
        project.skip(10);
    }

    /// Each item's title, or its line in a LIBSVM file, with the label that a person gave that very item.
    static QStringList describe(const Project& project, const Table& table, bool isLibsvm)
    {
        const Labels& labels = project.labels();
        const auto title = std::ranges::find_if(table.columns, [](const Column& column) {
            return column.name == "title" || column.name == "text";
        });
        const auto names = [&](const ClassSet& classes) {
            QStringList list;
            for (const ClassId id : classes)
                list << QString::fromStdString(labels.findClass(id)->name);
            list.sort();
            return '[' + list.join('|') + ']';
        };
        QStringList items;
        for (ItemId item = 0; item < ItemId(table.rowCount()); ++item) {
            const Mark mark = labels.markOf(item);
            QString label;
            if (mark.state == Mark::State::Labeled && mark.item == item)
                label = project.task().hasClasses ? names(mark.label.classes())
                                                  : QString::number(mark.label.number());
            if (!label.isEmpty() && project.task().hasSets)
                label += " unknown " + names(labels.unknownOf(mark));
            if (!isLibsvm)
                items << QString::fromUtf8(table.cell(item, title - table.columns.begin())) + ": " + label;
            else if (!label.isEmpty())
                items << label;
        }
        if (!isLibsvm)
            items.sort(); // The goal of finding a class puts the unread items last.
        return items;
    }

private slots:
    void keepsItemsAndLabels_data()
    {
        QTest::addColumn<QString>("task");
        QTest::addColumn<QString>("goal");
        QTest::addColumn<int>("seed");
        for (int seed = 0; const TaskTraits* task : allTasks()) {
            for (const char* goal : {"train", "find", "complete"}) {
                // The other goals need one class an item.
                for (int run = 0; run < 3 && (task == &classTask || goal == std::string_view("train"));
                     ++run, ++seed)
                    QTest::addRow("%s %s %d", std::string(task->name).c_str(), goal, seed)
                        << QString::fromUtf8(task->name) << goal << seed;
            }
        }
    }

    void keepsItemsAndLabels()
    {
        QFETCH(const QString, task);
        QFETCH(const QString, goal);
        QFETCH(const int, seed);
        Random random(seed);
        const Scratch scratch;
        const TaskTraits& traits = *findTask(task.toStdString());
        const bool hasPictures = seed % 3 == 2;
        const Source data = untidyData(scratch, random, hasPictures);
        Settings settings = defaultSettings(traits.task);
        settings.checks = 0;
        NewProject options{.settings = settings};
        options.settings.goal = goal.toStdString();
        if (traits.hasClasses)
            options.classes = {"relevant", "=no, \"never\"", "+ maybe; so"};
        if (traits.hasClasses && seed % 3 == 1)
            options.classes = {"relevant", "TODO", "unlabeled"};
        if (traits.hasClasses && seed % 2 == 0)
            options.classes.pop_back();
        createProject(scratch.path("p.plateau"), data, options);
        Project project(scratch.path("p.plateau"));
        labelUntidily(project, random);

        Learner learner;
        for (const Format& format : formats()) {
            if (!format.write || (traits.hasSets && !format.holdsSets) ||
                ((format.name == "prodigy" || format.name == "class-folders") && !traits.hasClasses) ||
                (format.name == "parquet" && !hasArrowModule()) ||
                (format.extensions.empty() && !hasPictures))
                continue;
            const QString name = QString::fromUtf8(format.name);
            const QString path = scratch.path(
                format.extensions.empty() ? name : name + '.' + QString::fromUtf8(format.extensions.front()));
            exportProject(project.snapshot(), learner, path,
                          {.write = {.format = std::string(format.name),
                                     .classColumns = traits.hasSets && random.below(2) == 0},
                           .all = true,
                           .predictions = random.below(2) == 0,
                           .annotator = random.below(2) == 0,
                           .notes = random.below(2) == 0});
            QVERIFY2(isSetExport(readSource(path)) == traits.hasSets, qPrintable(name));
            const Source back = readSource(path, {.labelSets = traits.hasSets});
            const bool isLibsvm = format.name == "libsvm";
            QVERIFY2(looksContinuous(back.table) != traits.hasClasses, qPrintable(name));
            if (!isLibsvm && format.name != "ris")
                QVERIFY2(columnsWith(back.table.columns, Role::Image).empty() != hasPictures,
                         qPrintable(name));
            createProject(scratch.path(name + ".plateau"), back, {.settings = settings});
            const QString got =
                describe(Project(scratch.path(name + ".plateau")), back.table, isLibsvm).join('\n');
            const QString wanted = describe(project, data.table, isLibsvm).join('\n');
            QVERIFY2(got == wanted, qPrintable(name + " gave\n" + got + "\nand not\n" + wanted));
        }
    }
};

const Suite<RoundTripTest> roundTripTest;

#include "RoundTripTest.moc"
