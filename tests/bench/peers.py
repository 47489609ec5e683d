"""The peers' side of the speed benchmark. Usage: python peers.py PEER POOL; prints times in milliseconds.

A peer's rounds get Plateau's own feature matrix and the first 1,000 items that Plateau asked for. Each refits
scikit-learn's logistic regression, from the last weights if the peer allows it, and picks five items. The
libraries have no stability score, and are not charged for one.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import pandas
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

LABELS = 1000
BATCH = 5

Work = Callable[[], object]


class Pool:
    """What `plateau-bench share` wrote."""

    def __init__(self, stem: str) -> None:
        self.truth: Any = numpy.fromfile(f"{stem}.truth", numpy.uint8).astype(int)
        self.labeled: Any = numpy.fromfile(f"{stem}.labeled", numpy.int32)[:LABELS].astype(int)
        values = numpy.fromfile(f"{stem}.values", numpy.float32)
        self.rows: Any
        if Path(f"{stem}.starts").exists():
            indices = [numpy.fromfile(f"{stem}.{part}", numpy.int32) for part in ("columns", "starts")]
            self.rows = scipy.sparse.csr_matrix((values, *indices))
            squares = self.rows.multiply(self.rows).sum(axis=1)
        else:
            self.rows = values.reshape(len(self.truth), -1)
            squares = numpy.einsum("ij,ij->i", self.rows, self.rows)
        self.norms: Any = numpy.sqrt(numpy.asarray(squares).ravel())
        self.model = LogisticRegression(C=float(numpy.clip(20 / numpy.mean(squares), 1, 20)), warm_start=True)

    def examples(self) -> tuple[Any, Any]:
        return self.rows[self.labeled], self.truth[self.labeled]

    def answer(self, items: Any) -> None:
        self.labeled = numpy.append(self.labeled, items)


def by_hand(stem: str) -> Work:
    pool = Pool(stem)

    def two_classes() -> float:
        model = pool.model.fit(*pool.examples())
        margins = pool.rows @ model.coef_[0].astype(numpy.float32)
        margins += numpy.float32(model.intercept_[0])
        numpy.abs(margins, out=margins)
        margins[pool.labeled] = numpy.inf
        odds = numpy.exp(-margins)
        pool.answer(numpy.argpartition(margins, BATCH)[:BATCH])
        return float((2 * odds / (1 + odds) ** 2 * pool.norms).max())

    def many_classes() -> float:
        p = pool.model.fit(*pool.examples()).predict_proba(pool.rows)
        distances = numpy.sqrt(numpy.maximum(((p * p).sum(axis=1, keepdims=True) + 1) / 2 - p, 0))
        changes = (p * distances).sum(axis=1) * pool.norms
        best = numpy.partition(p, -2, axis=1)
        gaps = best[:, -1] - best[:, -2]
        gaps[pool.labeled], changes[pool.labeled] = numpy.inf, 0
        pool.answer(numpy.argpartition(gaps, BATCH)[:BATCH])
        return float(changes.max())

    return two_classes if pool.truth.max() == 1 else many_classes


def modal(stem: str) -> Work:
    from modAL.models import ActiveLearner
    from modAL.uncertainty import uncertainty_sampling

    pool = Pool(stem)
    learner = ActiveLearner(pool.model, uncertainty_sampling)

    def work() -> None:
        # Its own teach() fails with today's scikit-learn. It is also spared taking labeled rows out of the pool.
        learner.estimator.fit(*pool.examples())
        pool.answer(learner.query(pool.rows, n_instances=BATCH)[0])

    return work


def activeml(stem: str) -> Work:
    from skactiveml.classifier import SklearnClassifier
    from skactiveml.pool import UncertaintySampling

    pool = Pool(stem)
    model = SklearnClassifier(pool.model, classes=[0, 1])
    sampler = UncertaintySampling(method="margin_sampling", random_state=0)
    labels = numpy.full(len(pool.truth), numpy.nan)

    def work() -> None:
        labels[pool.labeled] = pool.truth[pool.labeled]
        model.fit(*pool.examples())
        pool.answer(sampler.query(pool.rows, labels, model, fit_clf=False, batch_size=BATCH))

    return work


def small_text(stem: str) -> Work:
    from small_text import BreakingTies, PoolBasedActiveLearner, SklearnClassifierFactory, SklearnDataset

    pool = Pool(stem)
    classes = numpy.unique(pool.truth)
    data = SklearnDataset(pool.rows, pool.truth, target_labels=classes)
    factory = SklearnClassifierFactory(pool.model, len(classes))
    learner = PoolBasedActiveLearner(factory, BreakingTies(), data, reuse_model=True)
    learner.initialize_data(pool.labeled, pool.truth[pool.labeled])
    return lambda: learner.update(pool.truth[learner.query(BATCH)])


def fit(stem: str) -> Work:
    """Every item, from nothing, and to its own default tolerance."""
    pool = Pool(stem)
    return lambda: LogisticRegression(C=pool.model.C, max_iter=1000).fit(pool.rows, pool.truth)


def read_csv(stem: str) -> Work:
    return lambda: pandas.read_csv(f"{stem}.csv")


def tfidf(stem: str) -> Work:
    """With its defaults it counts single words only, which is less than Plateau does."""
    texts = list(pandas.read_csv(f"{stem}.csv")["text"])
    return lambda: TfidfVectorizer().fit_transform(texts)


# How to set each one up, and how often to run it.
PEERS: dict[str, tuple[Callable[[str], Work], int]] = {
    "by-hand": (by_hand, 21),
    "modal": (modal, 11),
    "activeml": (activeml, 5),
    "small-text": (small_text, 7),
    "fit": (fit, 3),
    "read-csv": (read_csv, 1),
    "tfidf": (tfidf, 3),
}


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in PEERS:
        sys.exit(f"{__doc__}\nPeers: {', '.join(PEERS)}.")
    warnings.simplefilter("ignore")
    set_up, repeats = PEERS[sys.argv[1]]
    work = set_up(sys.argv[2])
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    print(json.dumps({"times": times}))


if __name__ == "__main__":
    main()
