"""Compares methods on fully labeled data."""

import json
import os
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._core import PlateauError
from .curves import Curve, draw, new_figure
from .features import Data, Featurizer, text_of
from .methods import Methods, class_to_find, task_of

# The settings that a grid file can hold, and so the Lab can show.
GRID_SETTINGS = ("eta", "c", "tolerance", "budget", "batch", "target", "find_class")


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


class ResultFolder:
    """Each file appears whole, as the Lab may be reading."""

    def __init__(self, path: Path, grid: dict[str, object]) -> None:
        self._path, self._grid, self._fingerprint = path, grid, uuid.uuid4().hex

    def begin(self) -> None:
        if (self._path / "experiment.json").exists():
            raise FileExistsError(f"{self._path} already holds an experiment. Choose another folder.")
        (self._path / "runs").mkdir(parents=True, exist_ok=True)
        self._save("experiment.json", {"plateau_experiment": 1, "version": _core.version, "grid": self._grid})

    def add(self, run: dict[str, Any]) -> None:
        self._save(f"runs/{run['cell']}-{run['repeat']}.json", run)

    def _save(self, name: str, fields: dict[str, Any]) -> None:
        draft = self._path / f"{name}.part"
        draft.write_text(
            json.dumps({**fields, "fingerprint": self._fingerprint}, default=float), encoding="utf-8"
        )
        draft.replace(self._path / name)


def coded(labels: list[Any], multilabel: bool) -> tuple[list[Any], list[int], list[list[int]]]:
    """The classes; for each item its class, or its place among the sets; and the sets."""
    if multilabel and any(isinstance(label, str) for label in labels):
        raise TypeError("With multilabel, each label is a list of classes.")
    found = {name for label in labels for name in (label if multilabel else [label])}
    if any(text_of(name) == "" for name in found):
        raise PlateauError("A simulation needs a label on every item. Remove the rows that have none.")
    classes = sorted(found)
    positions = {name: at for at, name in enumerate(classes)}
    if multilabel:
        return (
            classes,
            list(range(len(labels))),
            [sorted({positions[name] for name in label}) for label in labels],
        )
    return classes, [positions[label] for label in labels], []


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
    **settings: object,
) -> Comparison:
    """Replays labeling with every model and every sampler on the same splits, and judges every rule.

    Each of `model`, `sampler` and `stop` is a built-in name, your own method, a list of these, or a dict of your
    own by name. A single method of your own runs beside the default. With the model "gpr", the labels are numbers.
    `out` is a new folder for the Lab, and `name` what it calls the data.
    """
    task = task_of(model not in ("gpr", ["gpr"]), multilabel)
    usual = _core.Settings(task, {"model": "lr"} if protocol == "paper" and task == "classify" else {})
    methods = Methods()
    lists = {}
    for kind, given, default in (
        ("model", model, usual.model),
        ("sampler", sampler, usual.sampler),
        ("stop", stop, usual.rules[0]),
    ):
        is_own = given is not None and not isinstance(given, (str, list, tuple, dict))
        lists[kind] = methods.names(kind, [default, given] if is_own else default if given is None else given)

    classes, rows, sets = coded(list(labels), multilabel)
    if task != "regress" and not 2 <= len(classes) <= min(1000, len(rows) // 2):
        raise PlateauError(
            f"{len(rows)} items in {len(classes)} classes cannot be simulated. For numbers, use the model gpr."
        )
    names = [repr(float(each)) if task == "regress" else str(each) for each in classes]
    if settings.get("find_class") is not None:
        settings["find_class"] = names[class_to_find(classes, settings["find_class"])]
    chosen = methods.settings(task, {**settings, "stop": None if stop is None else lists["stop"]})
    features = Featurizer(data, chosen, standardize, protocol == "paper").features
    own = sorted({each for kind in methods.own.values() for each in kind})

    described: dict[str, object] = {
        key: settings[key] for key in GRID_SETTINGS if settings.get(key) is not None
    }
    described |= lists | {"own": own}
    described |= {
        "data": {"path": "data", "name": name},
        "protocol": protocol,
        "repeats": repeats,
        "seed": str(chosen.seed),
    }
    described |= {"kernel": chosen.kernel, "goal": chosen.goal} | ({"task": task} if multilabel else {})
    folder = None if out is None else ResultFolder(Path(out), described)
    runs = []

    def take(run: dict[str, Any]) -> None:
        runs.append(run)
        if folder:
            folder.add(run)

    grid = _core.Grid(chosen, protocol, lists["model"], lists["sampler"], own, repeats)
    result = _core.Simulation(features, names, rows, sets, protocol, chosen).run(
        grid, chosen, folder.begin if folder else lambda: None, take
    )
    result["methods"] = [MethodResult(**method) for method in result["methods"]]
    return Comparison(**result, runs=sorted(runs, key=lambda run: (run["cell"], run["repeat"])))
