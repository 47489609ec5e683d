"""The labeling loop."""

import math
import operator
import threading
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import PlateauError
from .curves import Advice, Curves, split_status
from .features import Data, Featurizer
from .methods import Methods, Rule, Sampler, class_to_find, task_of


def named(classes: list[Any], positions: Iterable[float]) -> NDArray[Any]:
    is_uniform = len({type(name) for name in classes}) == 1 and np.isscalar(classes[0])
    names = np.array(classes) if is_uniform else np.fromiter(classes, dtype=object)
    return names[np.fromiter(positions, dtype=np.intp)]


def named_sets(classes: list[Any], chosen: NDArray[np.bool_]) -> NDArray[Any]:
    return np.fromiter(
        ([classes[at] for at in np.flatnonzero(row)] for row in chosen), dtype=object, count=len(chosen)
    )


class ActiveLearner:
    """Ask for items, tell their labels, and stop when the advice says so. Items are row numbers.

    It trains when it is next asked for something. Other threads run meanwhile, and Ctrl+C loses no label.
    Without `classes`, the labels are numbers. `settings` are those of `plateau-cli settings`, with _ for -.
    """

    def __init__(
        self,
        data: Data,
        classes: Iterable[Any] | None = None,
        *,
        goal: Literal["train", "find", "complete"] = "train",
        find_class: object = None,
        multilabel: bool = False,
        model: Any = None,
        sampler: str | Sampler | None = None,
        stop: str | Rule | list[str | Rule] | None = None,
        standardize: bool = True,
        **settings: object,
    ) -> None:
        if isinstance(classes, str):
            raise TypeError("classes must be a list of names, not one text.")
        self.classes = [] if classes is None else list(classes)
        self._positions = {name: at for at, name in enumerate(self.classes)}
        if len(self._positions) != len(self.classes):
            raise PlateauError("A class is named twice. Give each once.")
        self._multilabel = multilabel
        methods = Methods()
        settings["goal"] = goal
        for kind, given in (("model", model), ("sampler", sampler), ("stop", stop)):
            if given is not None:
                names = methods.names(kind, given)
                settings[kind] = names if kind == "stop" or len(names) != 1 else names[0]
        if goal == "find" and find_class is None:
            find_class = next(
                (name for name in self.classes if _core.sounds_wanted(str(name))),
                self.classes[0] if self.classes else None,
            )
        if find_class is not None:
            settings["find_class"] = str(class_to_find(self.classes, find_class))
        chosen = methods.settings(task_of(classes is not None, multilabel), settings)
        self._featurizer = Featurizer(data, chosen, standardize)
        self._core = _core.Learner(self._featurizer.features, len(self.classes), chosen)
        self._lock = threading.Lock()
        #: Every label that was told, by item.
        self.labels: dict[int, Any] = {}

    def ask(self, count: int = 1) -> list[int]:
        """The `count` unlabeled items that are best to label next, or all that are left."""
        if count < 0:
            raise PlateauError(f"Cannot ask for {count} items.")
        with self._lock:
            return self._core.ask(count)

    def tell(self, items: Iterable[int], labels: Iterable[Any]) -> None:
        """Labels any items, or corrects their labels. If one of them is wrong, none is taken."""
        if isinstance(labels, str):
            raise TypeError("labels must be a list with one label for each item.")
        rows, answers = [operator.index(item) for item in items], list(labels)
        if len(rows) != len(answers):
            raise PlateauError(f"There are {len(rows)} items, but {len(answers)} labels.")
        if outside := [row for row in rows if not 0 <= row < self._featurizer.count]:
            raise IndexError(
                f"There is no item {outside[0]}. The items are 0 to {self._featurizer.count - 1}."
            )
        targets = [self._target(answer) for answer in answers]
        with self._lock:
            for row, answer, target in zip(rows, answers, targets):
                if isinstance(target, list):
                    self._core.tell_set(row, target)
                else:
                    self._core.tell(row, target)
                self.labels[row] = answer

    def advice(self) -> Advice:
        with self._lock:
            return split_status(self._core.status())[0]

    def curves(self) -> Curves:
        with self._lock:
            return split_status(self._core.status())[1]

    def figure(self) -> Any:
        """The curves as a matplotlib Figure."""
        return self.curves().figure()

    def rounds(self) -> list[Mapping[str, Any]]:
        """All that was noted of each training so far, as a rule gets it."""
        with self._lock:
            return [summary for summary in self._core.rounds() if summary["fitted"]]

    def predict(self, data: Data) -> NDArray[Any]:
        """For each row a class, a number, or with `multilabel` a list of classes."""
        predictions, probabilities, threshold = self._predict(data)
        if threshold is not None:
            return named_sets(self.classes, probabilities > threshold)
        return named(self.classes, predictions) if self.classes else np.array(predictions)

    def predict_proba(self, data: Data) -> NDArray[np.float32]:
        """A column for each of `classes`."""
        if not self.classes:
            raise PlateauError("The labels are numbers, which have no probabilities. Use predict.")
        return self._predict(data)[1]

    def final_labels(self) -> NDArray[Any]:
        """For each item its label, or else its prediction: what the goal "complete" certifies."""
        with self._lock:
            targets = self._core.final_labels()
        return named(self.classes, targets) if self.classes else np.array(targets)

    def _predict(self, data: Data) -> tuple[list[float], NDArray[np.float32], float | None]:
        features = self._featurizer.apply(data)
        with self._lock:
            return self._core.predict(features, bool(self.classes))

    def _position(self, name: object) -> int:
        if name not in self._positions:
            raise PlateauError(f"There is no class {name!r}. The classes are {self.classes}.")
        return self._positions[name]

    def _target(self, answer: Any) -> float | list[int]:
        if self._multilabel:
            return sorted(
                {self._position(name) for name in ([answer] if isinstance(answer, str) else answer)}
            )
        if self.classes:
            return self._position(answer)
        if isinstance(answer, str) or not math.isfinite(answer):
            raise PlateauError(f"The label {answer!r} is not a finite number. For classes, give `classes`.")
        return float(answer)
