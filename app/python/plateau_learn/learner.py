"""The labeling loop."""

import operator
import threading
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import PlateauError
from .curves import Advice, Curves, split_status
from .features import Data, Featurizer, with_guesses
from .methods import Methods, Rule, Sampler, task_of


class Mistake(NamedTuple):
    """A label that models which never saw it disagree with."""

    item: int
    label: Any
    suggested: Any
    #: From 0.5 to 1.
    doubt: float


class NoSuchItem(PlateauError, IndexError):
    pass


def label_array(labels: list[Any]) -> NDArray[Any]:
    """Keeps lists whole, and does not turn numbers among texts into texts."""
    is_plain = len(set(map(type, labels))) == 1 and np.isscalar(labels[0])
    return np.array(labels) if is_plain else np.fromiter(labels, dtype=object)


class ActiveLearner:
    """Ask for items, tell their labels, and stop when the advice says so. Items are row numbers.

    It trains when it is next asked for something. Other threads run meanwhile, and Ctrl+C loses no label.
    Without `classes`, the labels are numbers. `settings` are those of `plateau-cli settings`, with _ for -.
    `guesses` are another model's predictions, one for each row, which the labels correct.
    """

    def __init__(
        self,
        data: Data,
        classes: Iterable[Any] | None = None,
        *,
        goal: Literal["train", "find", "complete", "measure"] = "train",
        multilabel: bool = False,
        model: Any = None,
        sampler: str | Sampler | None = None,
        stop: str | Rule | list[str | Rule] | None = None,
        standardize: bool = True,
        guesses: Iterable[Any] | None = None,
        confidences: Iterable[float | None] | None = None,
        **settings: object,
    ) -> None:
        if isinstance(classes, str):
            raise TypeError("classes must be a list of names, not one text.")
        self.classes = [] if classes is None else list(classes)
        methods = Methods()
        settings["goal"] = goal
        for kind, given in (("model", model), ("sampler", sampler), ("stop", stop)):
            if given is not None:
                names = methods.names(kind, given)
                settings[kind] = names if kind == "stop" or len(names) != 1 else names[0]
        chosen = methods.settings(task_of(classes is not None, multilabel), settings, self.classes)
        self._featurizer = Featurizer(data, chosen, self.classes, standardize)
        features = with_guesses(self._featurizer.features, guesses, confidences)
        self._core = _core.Learner(features, self.classes, chosen)
        self._lock = threading.Lock()

    @property
    def labels(self) -> dict[int, Any]:
        """The labels that were told and still stand, by item."""
        # Training leaves the labels alone, so a sampler or another thread may read them meanwhile.
        return self._core.labels()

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
        rows, answers = self._rows(items), list(labels)
        if len(rows) != len(answers):
            raise PlateauError(f"There are {len(rows)} items, but {len(answers)} labels.")
        with self._lock:
            self._core.tell(rows, answers)

    def skip(self, items: Iterable[int]) -> None:
        """Puts items off until nothing else is left. One that has a label keeps it."""
        with self._lock:
            for row in self._rows(items):
                self._core.skip(row)

    def exclude(self, items: Iterable[int]) -> None:
        """Discards items: they are neither asked nor learned from."""
        with self._lock:
            for row in self._rows(items):
                self._core.exclude(row)

    def undo(self) -> bool:
        """Takes back the last answer, if there is one. Labels told together, unasked, count as one."""
        with self._lock:
            return self._core.undo()

    def redo(self) -> bool:
        with self._lock:
            return self._core.redo()

    def mistakes(self) -> list[Mistake]:
        """The labels that are likely to be wrong, worst first."""
        with self._lock:
            return [Mistake(*fields) for fields in self._core.mistakes()]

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

    def predict(
        self,
        data: Data,
        guesses: Iterable[Any] | None = None,
        confidences: Iterable[float | None] | None = None,
    ) -> NDArray[Any]:
        """For each row a class, a number, or with `multilabel` a list of classes."""
        with self._lock:
            return label_array(
                self._core.predict(with_guesses(self._featurizer.apply(data), guesses, confidences))
            )

    def predict_proba(
        self,
        data: Data,
        guesses: Iterable[Any] | None = None,
        confidences: Iterable[float | None] | None = None,
    ) -> NDArray[np.float32]:
        """A column for each of `classes`."""
        if not self.classes:
            raise PlateauError("The labels are numbers, which have no probabilities. Use predict.")
        with self._lock:
            return self._core.probabilities(with_guesses(self._featurizer.apply(data), guesses, confidences))

    def final_labels(self) -> NDArray[Any]:
        """For each item its label, or else its prediction: what "complete" certifies. None if it is excluded."""
        with self._lock:
            return label_array(self._core.final_labels())

    def _rows(self, items: Iterable[int]) -> list[int]:
        """Checks all of the items before any is changed."""
        rows, count = [operator.index(item) for item in items], self._featurizer.count
        if outside := [row for row in rows if not 0 <= row < count]:
            raise NoSuchItem(f"There is no item {outside[0]}. The items are 0 to {count - 1}.")
        return rows
