"""The user's own samplers, rules and classifiers, and the settings that name them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import scipy.special
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import PlateauError


@dataclass(frozen=True)
class Query:
    """What a sampler may know. Items are rows of `features`, and classes are positions from 0."""

    features: Any
    #: The unlabeled items.
    pool: NDArray[np.int32]
    #: A row for each of `pool`; None for numbers.
    probabilities: NDArray[np.float32] | None
    predictions: NDArray[np.float32]
    labeled: NDArray[np.int32]
    labels: NDArray[np.float64]
    #: How many items are wanted.
    count: int
    seed: int


#: Returns at least `count` different items of the pool, best first.
Sampler: TypeAlias = Callable[[Query], ArrayLike]
#: Gets the rounds so far. Returns whether to stop, or that with the value it watches and its threshold.
Rule: TypeAlias = Callable[[Sequence[Mapping[str, Any]]], bool | tuple[bool, float, float]]

# Below this many labels, logistic regression stands in for a classifier that refuses them.
FEW_LABELS = 50


def ranking(sampler: Sampler) -> Callable[..., list[int]]:
    def rank(**fields: Any) -> list[int]:
        items = np.asarray(sampler(Query(**fields)))
        if items.ndim != 1 or (items.size > 0 and items.dtype.kind not in "iu"):
            raise TypeError("A sampler must return items of query.pool, best first, and not their scores.")
        return [int(item) for item in items[: fields["count"]]]

    return rank


def judging(rule: Rule) -> Callable[[Sequence[Mapping[str, Any]]], tuple[bool, float, float]]:
    def judge(rounds: Sequence[Mapping[str, Any]]) -> tuple[bool, float, float]:
        verdict = rule(rounds)
        stop, value, threshold = verdict if isinstance(verdict, tuple) else (verdict, bool(verdict), 1)
        return bool(stop), float(value), float(threshold)

    return judge


def probabilities_of(classifier: Any, rows: Any, class_count: int) -> NDArray[np.float32]:
    if hasattr(classifier, "predict_proba"):
        shares = classifier.predict_proba(rows)
    elif hasattr(classifier, "decision_function"):
        scores = classifier.decision_function(rows)
        shares = scipy.special.softmax(
            np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores, axis=1
        )
    else:
        shares = classifier.predict(rows)[:, None] == classifier.classes_
    table = np.zeros((rows.shape[0], class_count), dtype=np.float32)
    table[:, classifier.classes_] = shares
    if not np.isfinite(table).all():
        raise PlateauError(f"{type(classifier).__name__} gave probabilities that are not numbers.")
    return table


def fitting(template: Any) -> Callable[..., Callable[[Any], NDArray[np.float32]] | None]:
    from sklearn.base import clone

    def fit(
        rows: Any, targets: NDArray[np.float64], class_count: int, seed: int
    ) -> Callable[[Any], NDArray[np.float32]] | None:
        if len(set(targets)) < 2:
            return None
        classifier = clone(template)
        unseeded = [
            key
            for key, value in classifier.get_params().items()
            if key.endswith("random_state") and value is None
        ]
        classifier.set_params(**dict.fromkeys(unseeded, seed % 2**32))
        try:
            classifier.fit(rows, targets.astype(int))
            probabilities_of(classifier, rows[:1], class_count)
        except ValueError:
            if len(targets) >= FEW_LABELS and np.unique(targets, return_counts=True)[1].min() >= 5:
                raise
            return None
        return lambda data: probabilities_of(classifier, data, class_count)

    return fit


class Methods:
    """Gives each method a name, and keeps those that are not built in."""

    def __init__(self) -> None:
        self.own: dict[str, dict[str, object]] = {"model": {}, "sampler": {}, "stop": {}}

    def names(self, kind: str, given: object) -> list[str]:
        """`given` is a name, a method, a list of these, or a dict of methods by name."""
        if isinstance(given, Mapping):
            return [self._add(kind, method, name) for name, method in given.items()]
        return [
            self._add(kind, method, None)
            for method in (given if isinstance(given, (list, tuple)) else [given])
        ]

    def _add(self, kind: str, method: Any, name: str | None) -> str:
        if isinstance(method, str):
            return method
        if not (hasattr(method, "fit") if kind == "model" else callable(method)):
            raise TypeError(
                f"The {kind} {method!r} is neither a name nor a {'classifier' if kind == 'model' else 'function'}."
            )
        name = name or str(getattr(method, "__name__", type(method).__name__)).strip("<>")
        if name in self.own[kind]:
            raise PlateauError(f"Two methods are called {name}. Give a dict, with a name for each.")
        self.own[kind][name] = (
            fitting(method) if kind == "model" else ranking(method) if kind == "sampler" else judging(method)
        )
        return name

    def settings(
        self, task: str, options: Mapping[str, object], classes: Sequence[Any] = ()
    ) -> _core.Settings:
        plain = {
            key: value.item() if isinstance(value, np.generic) else value
            for key, value in options.items()
            if value is not None
        }
        if (wanted := plain.get("find_class")) is not None:
            plain["find_class"] = str(classes[classes.index(wanted)] if wanted in classes else wanted)
        if isinstance(folder := plain.get("encoder"), os.PathLike):
            plain["encoder"] = os.fspath(folder)
        if task == "regress" and self.own["model"]:
            raise PlateauError("A model of your own must be a classifier.")
        return _core.Settings(task, plain, self.own["model"], self.own["sampler"], self.own["stop"])


def task_of(has_classes: bool, multilabel: bool) -> str:
    if multilabel and not has_classes:
        raise PlateauError("Several labels an item need classes.")
    return "multilabel" if multilabel else "classify" if has_classes else "regress"
