#!/usr/bin/env python3
"""Measures the stopping rules on public data and prints Markdown tables.

DATA holds paper/, tabular/ and text/: UTF-8 CSV files whose last column is `label`.
`auto` and `hard` need pandas and scikit-learn.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Literal, TypedDict

from reference import reference_scores

Metric = Literal["accuracy", "macro_f1"]
Proportion = TypedDict("Proportion", {"class": str, "estimate": float, "low": float, "high": float})


class Point(TypedDict, total=False):
    labels: int
    accuracy: float
    macro_f1: float
    rmse: float
    forecast: float
    fired: bool
    recall: float
    micro_f1: float
    labels_to_go: dict[str, int]
    proportions: list[Proportion]


class Run(TypedDict, total=False):
    curve: list[Point]
    hpp: Point
    all: Point
    stops: dict[str, Point]
    eta: float
    test_items: list[int]
    items: int
    stop: Point
    hindsight: Point


# Zhang et al. 2017, Tables 1 (LR) and 2 (SVM): η, and the accuracy with all labels.
PAPER = {
    "biodeg": {"lr": (0.5, 84.72), "svm": (1.0, 86.70)},
    "clave": {"lr": (1.0, 96.54), "svm": (1.0, 96.69)},
    "ionosphere": {"lr": (0.5, 87.11), "svm": (2.0, 87.46)},
    "spambase": {"lr": (0.5, 91.44), "svm": (1.0, 90.88)},
    "wdbc": {"lr": (1.0, 95.00), "svm": (2.0, 97.39)},
    "letter-dp": {"lr": (0.5, 98.70), "svm": (2.0, 98.54)},
    "letter-ef": {"lr": (0.5, 97.48), "svm": (2.0, 97.48)},
    "letter-mn": {"lr": (1.0, 96.84), "svm": (2.0, 97.31)},
    "letter-uv": {"lr": (0.5, 98.62), "svm": (2.0, 99.31)},
}
RARE = ["mammography", "screening_depression", "screening_nudging"]
ORDINARY = ["wdbc", "spambase", "letter-mn", "sentiment_sentences"]
MOST_ROWS = 6000


@dataclass
class Bench:
    cli: Path
    data: Path
    repeats: int
    only: list[str] | None
    scratch: Path

    def files(self, names: Sequence[str] | None = None) -> list[Path]:
        """The named sets, or all of them, less those that --only leaves out."""
        found = {
            path.stem: path
            for folder in ("paper", "tabular", "text")
            for path in sorted((self.data / folder).glob("*.csv"))
        }
        wanted = [name for name in names or found if not self.only or name in self.only]
        if missing := [name for name in self.only or wanted if name not in found]:
            sys.exit(f"{self.data} has no data set named {', '.join(missing)}.")
        return [found[name] for name in wanted]

    def simulate(self, path: Path, *options: str) -> list[Run]:
        # A table that names no model is about logistic regression.
        if "--model" not in options and "--task" not in options:
            options = (*options, "--model", "lr")
        command = [str(self.cli), "simulate", str(path), "--json", "--repeats", str(self.repeats), *options]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr}{done.stdout}")
        runs: list[Run] = json.loads(done.stdout)["runs"]
        return runs

    def variant(self, path: Path, most: int = 0, flip: float = 0, shuffle: bool = False) -> Path:
        """A copy with at most so many rows, with a share of its labels wrong, or with all of them shuffled."""
        with path.open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        chance = random.Random(1)
        if 0 < most < len(rows):
            rows = chance.sample(rows, most)
        labels = [row[-1] for row in rows]
        classes = sorted(set(labels))
        for at in chance.sample(range(len(rows)), round(flip * len(rows))):
            labels[at] = chance.choice([name for name in classes if name != labels[at]])
        if shuffle:
            chance.shuffle(labels)
        copy = self.scratch / path.name
        with copy.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *([*row[:-1], label] for row, label in zip(rows, labels))])
        return copy


class Table:
    """Prints each row as it comes, as a run takes minutes. `columns` maps a heading to its format."""

    def __init__(self, title: str, first: str, columns: dict[str, str]) -> None:
        self.formats = list(columns.values())
        self.rows: list[Sequence[float]] = []
        print(f"\n### {title}\n\n| {' | '.join([first, *columns])} |\n|---|{'--:|' * len(columns)}")

    def add(self, name: str, values: Sequence[float]) -> None:
        self.rows.append(values)
        self.show(name, values)

    def show(self, name: str, values: Sequence[float]) -> None:
        cells = [format(value, form) for value, form in zip(values, self.formats, strict=True)]
        print(f"| {' | '.join([name, *cells])} |", flush=True)

    def summarise(self, name: str = "mean", how: Callable[[Sequence[float]], float] = fmean) -> None:
        if self.rows:
            self.show(f"**{name}**", [how(column) for column in zip(*self.rows)])


def share(runs: list[Run], rule: str) -> float:
    return fmean(run["stops"][rule]["labels"] / run["all"]["labels"] for run in runs)


def loss(runs: list[Run], rule: str, metric: Metric = "accuracy") -> float:
    return 100 * fmean(run["all"][metric] - run["stops"][rule][metric] for run in runs)


def fired(runs: list[Run]) -> float:
    return fmean(run["stops"]["auto"]["fired"] for run in runs)


def with_all_labels(runs: list[Run], metric: Metric) -> float:
    return 100 * fmean(run["all"][metric] for run in runs)


def hindsight(run: Run) -> float:
    """The share of labels at the first model within half a point of the last."""
    enough = run["all"]["accuracy"] - 0.005
    return (
        next(point["labels"] for point in run["curve"] if point["accuracy"] >= enough) / run["all"]["labels"]
    )


def paper(bench: Bench) -> None:
    def at_stop(runs: list[Run]) -> list[float]:
        return [
            fmean(run["eta"] for run in runs),
            share(runs, "ms"),
            fmean(run["stops"]["ms"]["labels"] - run["hpp"]["labels"] for run in runs),
            100 * fmean(run["hpp"]["accuracy"] - run["stops"]["ms"]["accuracy"] for run in runs),
        ]

    stop = {"η": ".2f", "labels": ".1%", "ΔSize": "+.0f", "ΔAcc": ".2f"}
    columns = {"all labels": ".2f", "paper's": ".2f"} | stop | {f"tuned: {k}": v for k, v in stop.items()}
    for model in ("lr", "svm"):
        table = Table(f"{model.upper()} with uncertainty sampling", "set", columns)
        for path in bench.files(list(PAPER)):
            eta, accuracy = PAPER[path.stem][model]
            options = ["--protocol", "paper", "--model", model, "--sampler", "us", "--stop", "ms", "--eta"]
            given, tuned = (bench.simulate(path, *options, value) for value in (str(eta), "auto"))
            table.add(
                path.stem, [with_all_labels(given, "accuracy"), accuracy, *at_stop(given), *at_stop(tuned)]
            )
        table.summarise()


def forecasts(runs: list[Run]) -> None:
    """Compares forecasts, at the stop and before it, with what the rest of the pool then added."""
    edges = [0, 0.5, 1, 2, 4, 8, float("inf")]
    groups: dict[str, list[tuple[float, float, float]]] = {"at the stop": []}
    groups |= {f"before it, {low} to {high} points": [] for low, high in pairwise(edges)}
    for run in runs:
        stop = run["stops"]["auto"]
        for point in run["curve"]:
            if (
                "forecast" not in point
                or point["labels"] > stop["labels"]
                or point["labels"] == run["all"]["labels"]
            ):
                continue
            band = 1 + sum(point["forecast"] > edge for edge in edges[1:])
            groups[list(groups)[0 if point["labels"] == stop["labels"] else band]].append(
                (
                    point["forecast"],
                    100 * (run["all"]["accuracy"] - point["accuracy"]),
                    100 * (run["all"]["macro_f1"] - point["macro_f1"]),
                )
            )
    columns = {"cases": ".0f", "forecast": ".2f", "accuracy gained": ".2f", "macro-F1 gained": ".2f"}
    columns |= {"accuracy gained ≤ forecast + 1": ".0%"}
    table = Table("The forecast and the gain that followed", "forecast", columns)
    for name, cases in groups.items():
        if cases:
            covered = fmean(gain <= forecast + 1 for forecast, gain, _ in cases)
            table.add(name, [len(cases), *map(fmean, zip(*cases)), covered])


def auto(bench: Bench) -> None:
    rules = ("auto", "ms", "sp")
    columns = {
        f"{rule}: {name}": form for rule in rules for name, form in (("labels", ".1%"), ("loss", ".2f"))
    }
    columns |= {"hindsight": ".1%", "auto: macro-F1 loss": ".2f", "auto: fired": ".0%"}
    table = Table("Labels used, and points of accuracy lost against all labels", "set", columns)
    everything: list[Run] = []
    models: dict[str, list[float]] = {}
    for original in bench.files():
        if original.stem == "letter":
            continue
        path = bench.variant(original, MOST_ROWS)
        runs = bench.simulate(path, "--stop", ",".join(rules), "--splits")
        everything += runs
        stops = [value for rule in rules for value in (share(runs, rule), loss(runs, rule))]
        table.add(
            path.stem, [*stops, fmean(map(hindsight, runs)), loss(runs, "auto", "macro_f1"), fired(runs)]
        )
        plain, balanced = reference_scores(
            path, original.parent.name == "text", [r["test_items"] for r in runs]
        )
        models[path.stem] = [with_all_labels(runs, "accuracy"), plain.accuracy, balanced.accuracy]
        models[path.stem] += [with_all_labels(runs, "macro_f1"), plain.macro_f1, balanced.macro_f1]
    table.summarise()
    table.summarise("highest", max)

    names = [
        f"{metric}: {who}" for metric in ("accuracy", "macro-F1") for who in ("ours", "plain", "balanced")
    ]
    table = Table("All labels, beside scikit-learn's logistic regression", "set", dict.fromkeys(names, ".2f"))
    for name, values in models.items():
        table.add(name, values)
    table.summarise()
    forecasts(everything)


def hard(bench: Bench) -> None:
    columns = {"fired": ".0%", "labels": ".1%", "at the stop": ".2f", "all labels": ".2f"}

    def row(runs: list[Run], metric: Metric) -> list[float]:
        best = with_all_labels(runs, metric)
        return [fired(runs), share(runs, "auto"), best - loss(runs, "auto", metric), best]

    table = Table("Rare classes: macro-F1", "set", columns | {"scikit-learn, balanced": ".2f"})
    for path in bench.files(RARE):
        runs = bench.simulate(path, "--splits")
        _, balanced = reference_scores(path, path.parent.name == "text", [run["test_items"] for run in runs])
        table.add(path.stem, [*row(runs, "macro_f1"), balanced.macro_f1])

    # Wrong labels are in the test split too, which lowers every accuracy of that row alike.
    table = Table("Other hard cases: accuracy", "case", columns)
    for path in bench.files(ORDINARY):
        table.add(f"{path.stem}, 10% wrong", row(bench.simulate(bench.variant(path, flip=0.1)), "accuracy"))
        table.add(f"{path.stem}, batches of 1", row(bench.simulate(path, "--batch", "1"), "accuracy"))
    for path in bench.files(["letter"]):
        table.add("letter, 26 classes", row(bench.simulate(path), "accuracy"))

    table = Table("Shuffled labels, where the rule must not fire", "set", columns)
    for path in bench.files(ORDINARY):
        table.add(path.stem, row(bench.simulate(bench.variant(path, shuffle=True)), "accuracy"))


def run_command(about: str, commands: dict[str, Callable[[Bench], None]]) -> None:
    """The main function of the other benchmarks."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("command", choices=commands)
    parser.add_argument("cli", type=Path, metavar="PLATEAU_CLI")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    if not given.cli.is_file() or not given.data.is_dir():
        parser.error("give the path of plateau-cli, then the folder of data")
    with tempfile.TemporaryDirectory() as scratch:
        commands[given.command](Bench(given.cli.resolve(), given.data, given.repeats, None, Path(scratch)))


def main() -> None:
    commands = {"paper": paper, "auto": auto, "hard": hard}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("cli", type=Path, metavar="PLATEAU_CLI")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--repeats", type=int, help="20 for paper, else 5")
    parser.add_argument("--only", nargs="+", metavar="SET", help="file names without .csv")
    given = parser.parse_args()
    if not given.cli.is_file() or not (given.data / "paper").is_dir():
        parser.error("give the path of plateau-cli, then a folder that holds paper/, tabular/ and text/")
    repeats = given.repeats or (20 if given.command == "paper" else 5)
    with tempfile.TemporaryDirectory() as scratch:
        commands[given.command](Bench(given.cli.resolve(), given.data, repeats, given.only, Path(scratch)))


if __name__ == "__main__":
    main()
