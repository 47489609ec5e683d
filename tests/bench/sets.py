"""Measures several labels an item.

Usage: python sets.py PLATEAU_CLI DATA.csv REPEATS [OPTION...] prints micro- and macro-F1 along the run.
       python sets.py round DATA.csv times a round at 500 labels beside small-text, and needs plateau_learn.
DATA has the columns `text` and `label`, with ; between the classes. Options go to `simulate`.
"""

import json
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy


def curves(cli: str, data: str, repeats: str, options: list[str]) -> None:
    command = [cli, "simulate", data, "--task", "multilabel", "--repeats", repeats, "--json", *options]
    runs = json.loads(subprocess.check_output(command))["runs"]
    keys = ("labels", "micro_f1", "macro_f1")

    def at(run: Any, labels: int) -> dict[str, float]:
        return {
            key: numpy.interp(labels, *zip(*((point["labels"], point[key]) for point in run["curve"])))
            for key in keys
        }

    places = {str(labels): [at(run, labels) for run in runs] for labels in (100, 300, 600, 1000)}
    places |= {"stop": [run["stops"]["auto"] for run in runs], "all": [run["all"] for run in runs]}
    for name, points in places.items():
        print(
            "{:>5}: {:.0f} labels, micro-F1 {:.3f}, macro-F1 {:.3f}".format(
                name, *(numpy.mean([point[key] for point in points]) for key in keys)
            )
        )


def rounds(data: str) -> None:
    import pandas
    from plateau_learn import ActiveLearner
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MultiLabelBinarizer
    from small_text import PoolBasedActiveLearner, SklearnClassifierFactory, SklearnDataset
    from small_text.query_strategies.multi_label import CategoryVectorInconsistencyAndRanking

    warnings.simplefilter("ignore")
    frame = pandas.read_csv(data)
    sets = list(frame["label"].str.split(";"))
    rows = TfidfVectorizer(sublinear_tf=True).fit_transform(frame["text"])
    coder = MultiLabelBinarizer(sparse_output=True)
    truth = coder.fit_transform(sets)

    ours = ActiveLearner(rows, coder.classes_, multilabel=True, checks=0, c=10)

    def our_round() -> None:
        items = ours.ask(5)
        ours.tell(items, [sets[item] for item in items])

    while len(ours.labels) < 500:
        our_round()
    factory = SklearnClassifierFactory(LogisticRegression(C=10), truth.shape[1], kwargs={"multi_label": True})
    theirs = PoolBasedActiveLearner(
        factory,
        CategoryVectorInconsistencyAndRanking(),
        SklearnDataset(rows, truth, target_labels=numpy.arange(truth.shape[1])),
    )
    first = numpy.array(list(ours.labels))
    theirs.initialize_data(first, truth[first])

    def report(name: str, work: Callable[[], object], count: int) -> None:
        start = time.perf_counter()
        for _ in range(count):
            work()
        print(f"{name}: {1000 * (time.perf_counter() - start) / count:.0f} ms a round")

    # Enough of ours to hold one that chooses the threshold again.
    report("Plateau", our_round, 50)
    report("small-text", lambda: theirs.update(truth[theirs.query(5)]), 3)
    report("small-text, the fit alone", lambda: factory.new().fit(theirs.dataset[first]), 3)


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "round":
        rounds(sys.argv[2])
    elif len(sys.argv) >= 4:
        curves(*sys.argv[1:4], sys.argv[4:])
    else:
        sys.exit(__doc__)
