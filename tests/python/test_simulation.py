import numpy as np
import pandas as pd
import pytest
from plateau_learn import simulate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC


def test_agrees_with_the_command_line(blobs, cli, tmp_path):
    rows, classes = blobs(200)
    frame = pd.DataFrame(
        rows + np.random.default_rng(1).normal(0, 2, rows.shape).round(2), columns=list("vwxyz")
    )
    frame.assign(label=classes).to_csv(tmp_path / "data.csv", index=False)
    theirs = cli("simulate", "data.csv", "--repeats", 2, "--json")["runs"]
    ours = simulate(frame, classes, repeats=2).runs
    for one, other in zip(ours, theirs, strict=True):
        assert [point["accuracy"] for point in one["run"]["curve"]] == [
            point["accuracy"] for point in other["curve"]
        ]


def test_own_methods_run_beside_ours_and_the_lab_reads_them(blobs, cli, tmp_path):
    rows, classes = blobs(300)
    rows = rows + np.random.default_rng(1).normal(0, 1.5, rows.shape)

    def surest(query):
        assert len(query.probabilities) == len(query.pool) and not set(query.pool) & set(query.labeled)
        return query.pool[np.argsort(-query.probabilities.max(axis=1))]

    def fifty(rounds):
        return rounds[-1]["labels"] >= 50

    result = simulate(
        rows, classes, model="lr", sampler=surest, stop=fifty, checks=0, repeats=6, out=tmp_path / "out"
    )
    best, worst = result.methods
    assert (best.sampler, worst.sampler) == ("mixed", "surest") and "surest" in result.verdict
    assert worst.behind[0] == pytest.approx(best.area[0] - worst.area[0])
    # Rounds come when the window's would, so the rule fires at the first of them with fifty labels.
    rounds = [[point["labels"] for point in run["run"]["curve"]] for run in result.runs[6:]]
    firsts = [next(count for count in counts if count >= 50) for counts in rounds]
    assert worst.stops["fifty"]["labels"] == pytest.approx(np.mean(firsts)) and max(firsts) < 55
    # The same splits: with every label, the sampler makes no difference.
    ends = [run["run"]["all"]["accuracy"] for run in result.runs]
    assert ends[:6] == pytest.approx(ends[6:], abs=0.012) and len(set(ends)) > 1
    assert result.verdict in cli("experiment", "report", "out")
    assert len(result.figure().axes[0].lines) == 2
    with pytest.raises(FileExistsError):
        simulate(rows, classes, out=tmp_path / "out")


@pytest.mark.filterwarnings("ignore")
def test_any_classifier(blobs):
    rows, classes = blobs(150)
    result = simulate(rows, classes, model=[GaussianNB(), KNeighborsClassifier(9), LinearSVC()], repeats=1)
    assert {method.model for method in result.methods} == {"GaussianNB", "KNeighborsClassifier", "LinearSVC"}
    assert all(method.curve["value"][-1] > 0.95 for method in result.methods)
    # Neighbours learn a checkerboard, and so it is they that ran.
    square = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    result = simulate(square, square.prod(axis=1) > 0, model=["lr", KNeighborsClassifier(3)], repeats=1)
    assert [method.curve["value"][-1] > 0.85 for method in result.methods] == [True, False]


def test_other_tasks_and_goals_reach_the_lab(blobs, texts, cli, tmp_path):
    rows, classes = blobs(120)
    for name, data, labels, options in [
        ("Micro-F1", *texts(120), {"multilabel": True}),
        ("RMSE", rows, rows[:, 0] * 2, {"model": "gpr"}),
        ("Recall", rows, classes, {"goal": "find", "find_class": "b", "model": "lr"}),
    ]:
        assert name in simulate(data, labels, repeats=1, out=tmp_path / name, **options).measure
        assert name in cli("experiment", "report", name)


def test_a_faulty_method_raises_its_own_error(blobs):
    rows, classes = blobs(60)
    for sampler, error in [
        (lambda query: 1 / 0, ZeroDivisionError),
        (lambda query: query.predictions, TypeError),
        (lambda query: [query.pool[0]] * query.count, ValueError),
    ]:
        with pytest.raises(error):
            simulate(rows, classes, sampler=sampler, repeats=2)
