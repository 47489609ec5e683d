"""Times plateau_learn beside scikit-activeml and small-text, with the same model, features and batches.

Usage: python package.py DATA.csv... Needs plateau_learn and requirements.txt. DATA has a column `label`, and a
column `text` or numbers. Each loop starts from 20 labels and adds ten a round up to 1,000 or half the items, by the
smallest margin of a logistic regression. Plateau also judges the rule `ms`; the peers judge none.
"""

import statistics
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy
import pandas
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

START, BATCH, END, C = 20, 10, 1000, 1.0

# One round, and the accuracy on all items.
Loop = tuple[Callable[[], object], Callable[[], float]]


def plateau(rows: Any, truth: Any, first: Any) -> Loop:
    from plateau_learn import ActiveLearner

    learner = ActiveLearner(
        rows,
        range(truth.max() + 1),
        model="lr",
        c=C,
        sampler="us",
        stop="ms",
        eta=0.1,
        checks=0,
        batch=BATCH,
        standardize=False,
    )
    learner.tell(first, truth[first])

    def step() -> None:
        items = learner.ask(BATCH)
        learner.tell(items, truth[items])

    return step, lambda: float(numpy.mean(learner.predict(rows) == truth))


def activeml(rows: Any, truth: Any, first: Any) -> Loop:
    from skactiveml.classifier import SklearnClassifier
    from skactiveml.pool import UncertaintySampling

    model = SklearnClassifier(LogisticRegression(C=C), classes=numpy.unique(truth))
    sampler = UncertaintySampling(method="margin_sampling", random_state=0)
    labels = numpy.full(len(truth), numpy.nan)
    labels[first] = truth[first]

    def step() -> None:
        items = sampler.query(rows, labels, model, batch_size=BATCH)
        labels[items] = truth[items]

    return step, lambda: float(numpy.mean(model.fit(rows, labels).predict(rows) == truth))


def small_text(rows: Any, truth: Any, first: Any) -> Loop:
    from small_text import BreakingTies, PoolBasedActiveLearner, SklearnClassifierFactory, SklearnDataset

    data = SklearnDataset(rows, truth, target_labels=numpy.unique(truth))
    learner = PoolBasedActiveLearner(
        SklearnClassifierFactory(LogisticRegression(C=C), truth.max() + 1), BreakingTies(), data
    )
    learner.initialize_data(first, truth[first])
    return lambda: learner.update(truth[learner.query(BATCH)]), lambda: float(
        numpy.mean(learner.classifier.predict(data) == truth)
    )


def measure(set_up: Callable[[Any, Any, Any], Loop], rows: Any, truth: Any) -> tuple[float, float, float]:
    """Seconds for the median round and for the whole run, and the accuracy at the end."""
    order = numpy.random.default_rng(0).permutation(len(truth))
    first = order[numpy.union1d(numpy.unique(truth[order], return_index=True)[1], numpy.arange(START))]
    marks = [time.perf_counter()]
    step, accuracy = set_up(rows, truth, first)
    for _ in range((min(END, len(truth) // 2) - START) // BATCH):
        step()
        marks.append(time.perf_counter())
    return float(numpy.median(numpy.diff(marks))), marks[-1] - marks[0], accuracy()


def main() -> None:
    warnings.simplefilter("ignore")
    for path in sys.argv[1:] or sys.exit(__doc__):
        frame = pandas.read_csv(path)
        truth = pandas.factorize(frame.pop("label"))[0]
        rows = TfidfVectorizer().fit_transform(frame["text"]) if "text" in frame else scale(frame)
        for set_up in (plateau, small_text, *([] if "text" in frame else [activeml])):
            runs = [measure(set_up, rows, truth) for _ in range(3)]
            one, whole, accuracy = (statistics.median(values) for values in zip(*runs))
            print(
                f"{path}, {set_up.__name__}: round {1000 * one:.2f} ms, run {whole:.2f} s, {accuracy:.1%} right"
            )


if __name__ == "__main__":
    main()
