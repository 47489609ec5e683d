"""Compares methods on fully labeled data."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._core import PlateauError
from .curves import Curve, draw, new_figure
from .features import Data, Featurizer, text_of, with_guesses
from .methods import Methods, task_of

# The settings that a grid file can hold, and so the Lab can show.
GRID_SETTINGS = ("goal", "target", "kernel", "eta", "c", "tolerance", "budget", "batch", "checks")


@dataclass(frozen=True)
class MethodResult:
    """Each pair is a mean over the repeats, and half the width of its 95% interval."""

    name: str
    model: str
    sampler: str
    curve: Curve
    #: For each rule: the mean "labels" and "score" at its stop, and in how many runs it "fired".
    stops: dict[str, dict[str, float]]
    #: Under the curve, as a mean score.
    area: tuple[float, float]
    #: To reach the comparison's level; None unless every run did.
    labels_needed: tuple[float, float] | None
    #: How far its area is behind the best one's, paired by split.
    behind: tuple[float, float] | None


@dataclass(frozen=True)
class Comparison:
    #: The best first.
    methods: list[MethodResult]
    measure: str
    level: float
    verdict: str
    #: Every run, as in the result folder.
    runs: list[dict[str, Any]]

    def figure(self) -> Any:
        """The mean curves with their 95% bands, as a matplotlib Figure."""
        figure, (axes,) = new_figure(1)
        lines = [draw(axes, method.curve) for method in self.methods]
        axes.set_ylabel(self.measure)
        for text in axes.legend(lines, [method.name for method in self.methods]).get_texts():
            text.set_parse_math(False)
        return figure


def classes_of(labels: list[Any], multilabel: bool) -> list[Any]:
    if multilabel and any(isinstance(label, str) for label in labels):
        raise TypeError("With multilabel, each label is a list of classes.")
    found = {name for label in labels for name in (label if multilabel else [label])}
    if any(text_of(name) == "" for name in found):
        raise PlateauError("A simulation needs a label on every item. Remove the rows that have none.")
    return sorted(found)


def simulate(
    data: Data,
    labels: Iterable[Any],
    *,
    model: Any = None,
    sampler: Any = None,
    stop: Any = None,
    repeats: int = 5,
    out: str | os.PathLike[str] | None = None,
    name: str = "data",
    protocol: Literal["interactive", "paper"] = "interactive",
    multilabel: bool = False,
    standardize: bool = True,
    guesses: Iterable[Any] | None = None,
    confidences: Iterable[float | None] | None = None,
    **settings: object,
) -> Comparison:
    """Replays labeling with every model and every sampler on the same splits, and judges every rule.

    Each of `model`, `sampler` and `stop` is a built-in name, your own method, a list of these, or a dict of your
    own by name. A single method of your own runs beside the default. With the model "gpr", the labels are numbers.
    `out` is a new folder for the Lab, and `name` what it calls the data.
    """
    task = task_of(model not in ("gpr", ["gpr"]), multilabel)
    methods = Methods()
    usual = methods.settings(task, {"model": "lr"} if protocol == "paper" and task == "classify" else {})
    lists = {}
    for kind, given, default in (
        ("model", model, usual.model),
        ("sampler", sampler, usual.sampler),
        ("stop", stop, usual.rules[0]),
    ):
        is_own = given is not None and not isinstance(given, (str, list, tuple, dict))
        lists[kind] = methods.names(kind, [default, given] if is_own else default if given is None else given)
        # Among several models or samplers, the grid checks that a setting applies to at least one.
        if given is not None and (kind == "stop" or len(lists[kind]) == 1):
            settings[kind] = lists[kind] if kind == "stop" else lists[kind][0]
    if out is not None and Path(out, "experiment.json").exists():
        raise FileExistsError(f"{out} already holds an experiment. Choose another folder.")

    labels = list(labels)
    classes = [] if task == "regress" else classes_of(labels, multilabel)
    chosen = methods.settings(task, settings, classes)
    features = Featurizer(data, chosen, classes, standardize, protocol == "paper").features
    features = with_guesses(features, guesses, confidences)
    grid = {key: settings[key] for key in GRID_SETTINGS if settings.get(key) is not None}
    grid |= lists | {"stop": chosen.rules, "own": sorted(set().union(*methods.own.values()))}
    grid |= {"data": {"path": "data", "name": name}, "protocol": protocol, "repeats": repeats}
    grid |= {"seed": str(chosen.seed), "encoder": chosen.encoder} | ({"task": task} if multilabel else {})
    grid |= {"find_class": chosen.find_class} if chosen.find_class else {}
    folder = "" if out is None else os.path.abspath(out)
    result = _core.simulate(features, classes, labels, chosen, json.dumps(grid, default=float), folder)
    result["methods"] = [MethodResult(**method) for method in result["methods"]]
    result["runs"].sort(key=lambda run: (run["cell"], run["repeat"]))
    return Comparison(**result)
