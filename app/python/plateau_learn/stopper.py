"""The stopping rules alone."""

import operator
import threading
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .curves import Advice, Curves
from .methods import Methods, Rule


class Stopper:
    """Says when to stop a loop that has its own model and sampler."""

    def __init__(self, stop: str | Rule | list[str | Rule] = "auto", **settings: object) -> None:
        methods = Methods()
        self._settings = methods.settings("classify", {**settings, "stop": methods.names("stop", stop)})
        self._core = _core.OutsideLoop(self._settings)
        self._lock = threading.Lock()
        self._stop_at: int | None = None

    def update(self, probabilities: ArrayLike, labeled: Iterable[int], labels: Iterable[int]) -> Advice:
        """Takes one round.

        `probabilities` has a column a class, and a row for each of the same items in every round, labeled or not.
        `labeled` are the rows that the model has learned from, in the order of labeling, and `labels` their columns.
        """
        rows, columns = [operator.index(row) for row in labeled], [operator.index(label) for label in labels]
        with self._lock:
            advice = Advice(
                **self._core.update(np.atleast_2d(np.asarray(probabilities, dtype=np.float32)), rows, columns)
            )
            self._stop_at = advice.stop_at
        return advice

    def curves(self) -> Curves:
        with self._lock:
            return Curves(
                {rule: self._core.curve(rule, self._settings) for rule in self._settings.rules}, self._stop_at
            )
