#include "core/experiment/ReportTable.h"
#include "tests/support/Suite.h"

#include <set>

namespace plateau::test {

class GridSummaryTest : public QObject
{
    Q_OBJECT

private slots:
    void intervalsFollowStudent()
    {
        // The standard errors are 1/√3 and 1; printed tables give t = 4.303 for 2 and 2.093 for 19 degrees.
        QVERIFY(std::abs(estimateMean(std::vector{1.0, 2.0, 3.0}).margin - 2.484) < 1e-3);
        std::vector<double> values(10, std::sqrt(19.0));
        values.resize(20, -std::sqrt(19.0));
        QVERIFY(std::abs(estimateMean(values).margin - 2.093) < 1e-3);
    }

    void shardsHoldEveryRunOnce()
    {
        const ExperimentGrid grid{.data = {{.path = "a"}, {.path = "b"}}, .models = {"lr", "svm"}};
        for (std::size_t count = 1; count < 25; ++count) {
            std::set<std::pair<std::size_t, std::size_t>> seen;
            for (std::size_t index = 0; index < count; ++index) {
                for (const RunId id : runsOf(grid, {index, count}))
                    QVERIFY(seen.emplace(id.cell, id.repeat).second);
            }
            QCOMPARE(seen.size(), std::size_t(20));
        }
    }

    void averagesStopsAndNamesWhatIsMissing()
    {
        const ExperimentGrid grid{.data = {{.path = "/x/a.csv"}}, .models = {"lr"}, .rules = {"ms"}};
        const auto resultOf = [](std::size_t repeat, double best, std::size_t stop) {
            RunResult result{.id = {0, repeat}};
            Run& run = result.run;
            run.curve = {{.labels = 10, .accuracy = 0.5},
                         {.labels = 20, .accuracy = best},
                         {.labels = 100, .accuracy = 0.7}};
            run.hpp = run.curve[1];
            run.all = run.curve[2];
            run.stops["ms"] = {run.curve[stop], stop < 2};
            return result;
        };
        const GridSummary summary = summarize(grid, std::vector{resultOf(3, 0.9, 0), resultOf(0, 0.8, 2)});
        QCOMPARE(summary.cells[0].curve[1].score.mean, 0.85);
        const StopSummary& stop = summary.cells[0].stops[0];
        QCOMPARE(stop.fired, std::size_t(1));
        QCOMPARE(stop.deltaSize.mean, 35.0);
        QCOMPARE(stop.deltaAcc.mean, 0.25);
        QCOMPARE(stop.saved.mean, 0.45);
        QCOMPARE(missingRuns(grid, summary).at(0), std::string("a.csv, lr, mixed: repeats 1-2, 4"));
    }

    void namesStayText()
    {
        QCOMPARE(markdownText("a|b_<c>\n"), std::string(R"(a\|b\_\<c\> )"));
        QCOMPARE(latexText("5% & \\x_Δ"), std::string(R"(5\% \& \textbackslash{}x\_$\Delta$)"));
        const ExperimentGrid grid{.data = {{.path = "=a,\"b"}}, .models = {"lr"}};
        QVERIFY(stopsCsv(grid, summarize(grid, {}), false).find("\n\"'=a,\"\"b\",lr,") != std::string::npos);
    }
};

const Suite<GridSummaryTest> gridSummaryTest;

} // namespace plateau::test

#include "GridSummaryTest.moc"
