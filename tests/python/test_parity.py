"""The same answers give the same questions, curves and advice through Python and plateau-cli."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from plateau_learn import ActiveLearner, read_project, simulate

ENCODERS = Path(__file__).parents[1] / "files/encoders"


def flags(settings):
    return [word for key, value in settings.items() for word in ("--" + key.replace("_", "-"), value)]


def as_curve(points):
    return {
        {"labeled": "labels", "low": "low", "high": "high", "threshold": "threshold"}.get(key, "value"): [
            point[key] for point in points
        ]
        for key in points[0]
    }


def check_status(status, advice, curves):
    stop = status["stop"]
    assert (advice.stop, advice.state, advice.stop_at) == (stop["advised"], stop["kind"], stop["at"])
    assert (advice.rule or None, advice.progress) == (stop["rule"], stop["progress"])
    for key in ("gain", "found", "at_most_left", "certified"):
        assert getattr(advice, key) == status.get(key)
    theirs = {key.removesuffix("_curve"): status[key] for key in status if key.endswith("_curve")}
    theirs |= {name: rule["curve"] for name, rule in status["rules"].items()}
    theirs |= {"goal": status["bound"]["curve"]} if "bound" in status else {}
    shared = curves.keys() & theirs.keys()
    assert shared == curves.keys() - {"stability", "found"} and shared
    for name in shared:
        assert curves[name] == as_curve(theirs[name])


def check_parity(cli, folder, data, truth, classes, settings, steps=14):
    """An untidy annotator answers both, five questions at a time."""
    frame = data if isinstance(data, pd.DataFrame) else pd.DataFrame({"item": data})
    frame.to_csv(folder / "data.csv", index=False)
    has_sets = isinstance(truth[0], list)
    task = "multilabel" if has_sets else "classify" if classes else "regress"
    declared = [word for name in classes or [] for word in ("--class", name)]
    cli("new", "p.plateau", "data.csv", "--task", task, *declared, *flags(settings))
    learner = ActiveLearner(data, classes, multilabel=has_sets, **settings)

    def tell(items, labels):
        learner.tell(items, labels)
        cells = ["\t".join(label) if has_sets else label for label in labels]
        cli("label", "p.plateau", "-", stdin="".join(f"{i + 1}\t{cell}\n" for i, cell in zip(items, cells)))

    if "encoder" in settings:
        # A project chooses its first question before the vectors are there.
        for item in [cli("next", "p.plateau", "--json")[0]["item"] - 1, *learner.ask()]:
            learner.exclude([item])
            cli("exclude", "p.plateau", item + 1)
    for step in range(steps):
        items = learner.ask(5)
        assert items == [each["item"] - 1 for each in cli("next", "p.plateau", "-n", 5, "--json")]
        if step in (3, 5):
            action = "skip" if step == 3 else "exclude"
            getattr(learner, action)(items[:1])
            cli(action, "p.plateau", items.pop(0) + 1)
        tell(items, [truth[item] for item in items])
        for action in {7: ["undo", "undo", "redo"], 8: ["undo"]}.get(step, []):
            assert getattr(learner, action)()
            cli(action, "p.plateau")
        if step == 9:
            tell(items[:1], [next(label for label in truth if label != truth[items[0]])])

    before = (folder / "p.plateau").read_bytes()
    project = read_project(folder / "p.plateau")
    assert (folder / "p.plateau").read_bytes() == before and project.labels == learner.labels
    status = cli("status", "p.plateau", "--json")
    check_status(status, learner.advice(), learner.curves())
    check_status(status, project.advice, project.curves)
    assert [(each.item + 1, each.suggested) for each in learner.mistakes()] == [
        (each["item"], each["suggested"]) for each in cli("mistakes", "p.plateau", "--json")
    ]


@pytest.mark.parametrize("goal", ["train", "find", "complete"])
def test_classes(blobs, cli, tmp_path, goal):
    rows, classes = blobs(200)
    settings = {"goal": goal} | ({"find_class": "b"} if goal == "find" else {})
    check_parity(cli, tmp_path, pd.DataFrame(rows, columns=list("vwxyz")), classes, list("abc"), settings)


def test_numbers(blobs, cli, tmp_path):
    frame = pd.DataFrame(blobs(150)[0], columns=list("vwxyz"))
    check_parity(cli, tmp_path, frame, list((2 * frame.v - frame.w).round(2)), None, {})


def test_sets(texts, cli, tmp_path):
    check_parity(cli, tmp_path, *texts(200), ["food", "sport", "tech"], {})


@pytest.mark.parametrize(
    "settings",
    [
        {"goal": "find", "describe": "bread and soup"},
        {"goal": "find", "describe": "bread", "encoder": ENCODERS / "bert"},
        {"encoder": ENCODERS / "bert"},
    ],
)
def test_texts(texts, cli, tmp_path, settings):
    words, sets = texts(200)
    truth = ["relevant" if "food" in names else "other" for names in sets]
    check_parity(cli, tmp_path, words, truth, ["other", "relevant"], settings)


def test_pictures(cli, tmp_path):
    from matplotlib.image import imsave

    random = np.random.default_rng(0)
    paths, truth = [tmp_path / f"{at}.png" for at in range(80)], ["dark", "light"] * 40
    for path, name in zip(paths, truth):
        imsave(path, random.random((8, 8, 3)) / 2 + (name == "light") / 4)
    check_parity(cli, tmp_path, paths, truth, ["dark", "light"], {"encoder": ENCODERS / "dinov2"}, steps=10)


@pytest.mark.parametrize(
    "settings", [{"checks": 5, "encoder": ENCODERS / "bert"}, {"goal": "find", "describe": "bread"}]
)
def test_simulations(texts, cli, tmp_path, settings):
    words, sets = texts(120)
    truth = ["relevant" if "food" in names else "other" for names in sets]
    pd.DataFrame({"text": words, "label": truth}).to_csv(tmp_path / "data.csv", index=False)
    theirs = cli("simulate", "data.csv", "--repeats", 2, *flags(settings), "--json")["runs"]
    ours = simulate(words, truth, repeats=2, out=tmp_path / "out", **settings)
    assert [each["run"] for each in ours.runs] == theirs
    assert ours.measure in cli("experiment", "report", "out")
