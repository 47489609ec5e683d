#include "core/experiment/Comparison.h"

#include "tests/support/Suite.h"

namespace plateau::test {

class ComparisonTest : public QObject
{
    Q_OBJECT

    /// Each run is a straight line from `starts[cell][repeat]` at 10 labels to 0.9 at 110.
    static GridSummary linesFrom(const ExperimentGrid& grid, const std::vector<std::vector<double>>& starts)
    {
        std::vector<RunResult> results;
        for (const RunId id : runsOf(grid)) {
            Run run;
            const double start = starts[id.cell][id.repeat];
            for (std::size_t step = 0; step <= 10; ++step)
                run.curve.push_back(
                    {.labels = 10 + 10 * step, .accuracy = start + (0.9 - start) * double(step) / 10});
            run.hpp = run.all = run.curve.back();
            run.stops["auto"] = {run.all, false};
            results.push_back({.id = id, .run = run, .offered = 110});
        }
        return summarize(grid, results);
    }

private slots:
    void statesAreasAndPairedDifferences()
    {
        const ExperimentGrid grid{.data = {{.path = "d"}}, .samplers = {"random", "us"}, .repeats = 3};
        const GridSummary summary = linesFrom(grid, {{0.5, 0.6, 0.7}, {0.58, 0.7, 0.82}});
        const Comparison comparison = compareMethods(pointersTo(summary.cells), 0.9).at(0);
        QCOMPARE(comparison.methods[0].cell->cell.sampler, "us");
        // A score holds until the next, so the area is 0.55 of the start and 0.45 of the end.
        PLATEAU_NEAR(comparison.methods[0].area.mean, 0.55 * 0.7 + 0.45 * 0.9, 1e-6);
        // The areas differ by 0.044, 0.055 and 0.066, and t is 4.303 for two degrees of freedom.
        const MeanEstimate behind = comparison.methods[1].behind.value_or(MeanEstimate());
        PLATEAU_NEAR(behind.mean, 0.055, 1e-6);
        PLATEAU_NEAR(behind.margin, 4.303 * 0.011 / std::sqrt(3), 1e-4);
        QVERIFY(comparison.methods[1].isClearlyBehind());
    }

    void saysWhenThereIsNoClearDifference()
    {
        const ExperimentGrid grid{.data = {{.path = "d"}}, .samplers = {"random", "us"}, .repeats = 3};
        const GridSummary summary = linesFrom(grid, {{0.5, 0.7, 0.6}, {0.7, 0.52, 0.6}});
        const std::string verdict = verdictOf(grid, compareMethods(pointersTo(summary.cells)).at(0));
        QVERIFY2(QString::fromStdString(verdict).contains("no clear difference", Qt::CaseInsensitive),
                 verdict.c_str());
    }
};

const Suite<ComparisonTest> comparisonTest;

} // namespace plateau::test

#include "ComparisonTest.moc"
