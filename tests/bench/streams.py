#!/usr/bin/env python3
"""Measures the stream learners and prints the Markdown tables of docs/measurements/streams.md.

DATA holds paper/ and text/: CSV files whose last column is `label`.
`speed`, `memory` and `drift` need NumPy; `speed` also vowpalwabbit and river 0.28 or later; `memory` Linux.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TypedDict

LEARNERS = ["idt", "dkm", "dkm-reflect", "cbgz", "cbgz-reflect", "bbq", "dgs", "probit", "random"]
TEXTS = ["sms_spam", "sentiment_sentences", "trec_questions", "ag_news"]
COLUMNS = 20
HEADER = ",".join(f"x{column}" for column in range(COLUMNS)) + ",label\n"

VOWPAL = """
import sys, vowpalwabbit
vowpalwabbit.Workspace(arg_list=["-d", sys.argv[1], "-p", sys.argv[2], "--active", "--simulation",
                                 "--mellowness", "0.01", "--binary", "--quiet"]).finish()
"""
RIVER = """
import csv, itertools, sys
from river import active, linear_model, preprocessing
model = active.EntropySampler(preprocessing.StandardScaler() | linear_model.LogisticRegression(), seed=0)
with open(sys.argv[1]) as rows, open(sys.argv[2], "w") as out:
    for row in itertools.islice(csv.DictReader(rows), int(sys.argv[3])):
        label = row.pop("label") == "1"
        x = {name: float(cell) for name, cell in row.items()}
        prediction, ask = model.query_one(x)
        print(1 if prediction else -1, file=out)
        if ask:
            model.learn_one(x, label)
"""


class Point(TypedDict):
    seen: int
    labels: int
    accuracy: float


class Run(Point):
    curve: list[Point]
    stable: Point | None
    seconds: float


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def simulate(cli: str, path: Path, *options: str) -> list[Run]:
    command = [cli, "stream", str(path), "--simulate", "--time", "--json", *options]
    done = subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PLATEAU_THREADS": "1"})
    runs: list[Run] = json.loads(done.stdout)["runs"]
    return runs


def share(runs: Sequence[Run]) -> float:
    return fmean(run["labels"] / run["seen"] for run in runs)


def accuracy(points: Sequence[Point]) -> str:
    return f"{fmean(point['accuracy'] for point in points):.1%}"


def within(run: Run, part: float) -> Point:
    """The last point of the curve that has used at most this part of the labels."""
    return [run["curve"][0], *(p for p in run["curve"] if p["labels"] <= part * run["seen"])][-1]


def sets(cli: str, paths: Sequence[Path], *options: str) -> None:
    def row(name: str, idt: list[Run], same: list[Run], every: list[Run]) -> list[str]:
        stops = [run["stable"] or run for run in idt]
        used = fmean(stop["labels"] / run["seen"] for stop, run in zip(stops, idt))
        return [name, f"{share(idt):.1%}", accuracy(idt), accuracy(same), accuracy(every),
                f"{used:.1%}, {accuracy(stops)}"]  # fmt: skip

    rows = []
    totals: tuple[list[Run], list[Run], list[Run]] = ([], [], [])
    for path in paths:
        idt = simulate(cli, path, *options)
        same = simulate(cli, path, *options, "--learner", "random", "--rate", str(share(idt)))
        every = simulate(cli, path, *options, "--learner", "random", "--rate", "1")
        rows.append(row(path.stem, idt, same, every))
        for total, runs in zip(totals, (idt, same, every)):
            total += runs
    head = ["Data", "Asked", "Accuracy", "Random, as many", "Every label", "When stable"]
    table(head, [*rows, row("**mean**", *totals)])


def learners(cli: str, paths: Sequence[Path]) -> None:
    rows = []
    variants = [f"{name} --protocol paper" for name in LEARNERS]
    for variant in [*variants, "idt --queried-mean --protocol paper", "idt --protocol interactive"]:
        groups = [simulate(cli, path, "--repeats", "20", "--learner", *variant.split()) for path in paths]
        runs = [run for group in groups for run in group]
        # The quickest shuffle is the one that other programs disturbed least.
        time = fmean(min(run["seconds"] / run["seen"] for run in group) for group in groups)
        early = [accuracy([within(run, part) for run in runs]) for part in (0.05, 0.1)]
        name = variant.removesuffix(" --protocol paper")
        rows.append([f"`{name}`", f"{share(runs):.1%}", accuracy(runs), *early, f"{time * 1e6:.1f}"])
    table(["Learner", "Asked", "Accuracy", "Within 5% of the labels", "Within 10%", "µs an item"], rows)


def synthetic(count: int, seed: int = 0) -> list[tuple[float, ...]]:
    """Normal columns, and last the side of a fixed plane that they fall on, with some noise."""
    import numpy as np

    random = np.random.default_rng(seed)
    x = random.normal(size=(count, COLUMNS))
    labels = np.where(x @ np.linspace(-1, 1, COLUMNS) + random.normal(0, 0.3, count) > 0, 1, -1)
    return [tuple(row) for row in np.column_stack([x, labels]).tolist()]


def as_csv(rows: Sequence[tuple[float, ...]]) -> str:
    form = "%.3f," * COLUMNS + "%d\n"
    return "".join(form % row for row in rows)


def cpu_seconds(command: Sequence[str], output: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with output.open("w") as out:
        subprocess.run(command, check=True, stdout=out, env=os.environ | {"OMP_NUM_THREADS": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def speed(cli: str, folder: Path) -> None:
    data, native, out, log = (folder / name for name in ("rows.csv", "rows.vw", "out.txt", "log.txt"))
    truths: list[bool] = []
    form = "%d | " + " ".join(f"{column}:%.3f" for column in range(COLUMNS)) + "\n"
    with data.open("w") as ours, native.open("w") as theirs:
        ours.write(HEADER)
        for seed in range(10):
            block = synthetic(100_000, seed)
            ours.write(as_csv(block))
            theirs.writelines(form % (row[-1], *row[:-1]) for row in block)
            truths += (row[-1] > 0 for row in block)

    def row(name: str, seconds: float) -> list[str]:
        lines = out.read_text().splitlines()
        right = fmean((float(line.split()[0]) > 0) == truth for line, truth in zip(lines, truths) if line)
        return [name, f"{len(lines):,}", f"{seconds:.2f}", f"{len(lines) / seconds:,.0f}", f"{right:.1%}"]

    def python(script: str, *words: object) -> float:
        return cpu_seconds([sys.executable, "-c", script, *map(str, words)], log)

    rows = [row("Plateau", min(cpu_seconds([cli, "stream", str(data)], out) for _ in range(2)))]
    start = python(VOWPAL, os.devnull, out)
    rows.append(row("Vowpal Wabbit", min(python(VOWPAL, native, out) for _ in range(2)) - start))
    start = python(RIVER, data, out, 0)
    rows.append(row("River", python(RIVER, data, out, len(truths)) - start))
    table(["Program", "Rows", "CPU seconds", "Rows a second", "Predicted right"], rows)


def memory(cli: str) -> None:
    block = as_csv(synthetic(100_000)).encode()
    rows = []
    for count in (1_000_000, 10_000_000):
        with subprocess.Popen(
            [cli, "stream", "-"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        ) as child:
            assert child.stdin
            child.stdin.write(HEADER.encode())
            for _ in range(count // 100_000):
                child.stdin.write(block)
            # A child's rusage would include this script's own memory, from before exec.
            peak = Path(f"/proc/{child.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        rows.append([f"{count:,}", f"{int(peak) / 1024:.1f} MiB"])
    table(["Rows piped", "Peak memory"], rows)


def drift(cli: str) -> None:
    spans = [(15_000, 20_000), (20_000, 21_000), (21_000, 25_000), (35_000, 40_000)]
    rows = []
    guards: dict[str, list[str]] = {"off": [], "on": ["--drift-guard"]}
    for name, options in guards.items():
        results = []
        for seed in range(5):
            items = synthetic(40_000, seed)
            items[20_000:] = [item[:-1] + (-item[-1],) for item in items[20_000:]]
            command = [cli, "stream", "-", "--json", "--seed", str(seed), *options]
            done = subprocess.run(
                command, input=HEADER + as_csv(items), text=True, capture_output=True, check=False
            )
            seen = [json.loads(line) for line in done.stdout.splitlines()]
            right = [each["prediction"] == f"{item[-1]:.0f}" for each, item in zip(seen, items, strict=True)]
            results.append([*(fmean(right[a:b]) for a, b in spans), fmean(each["asked"] for each in seen)])
        rows.append([name, *(f"{fmean(column):.1%}" for column in zip(*results))])
    table(["Guard", *(f"Items {a + 1:,}–{b:,}" for a, b in spans), "Asked"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the path of plateau-cli")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument(
        "figures", nargs="+", choices=["sets", "text", "learners", "speed", "memory", "drift"]
    )
    arguments = parser.parse_args()
    cli: str = arguments.cli
    paper = sorted(arguments.data.glob("paper/*.csv"))
    with tempfile.TemporaryDirectory() as folder:
        figures: dict[str, Callable[[], None]] = {
            "sets": lambda: sets(cli, paper, "--protocol", "paper"),
            "text": lambda: sets(
                cli, [arguments.data / f"text/{name}.csv" for name in TEXTS], "--repeats", "3"
            ),
            "learners": lambda: learners(cli, paper),
            "speed": lambda: speed(cli, Path(folder)),
            "memory": lambda: memory(cli),
            "drift": lambda: drift(cli),
        }
        for figure in arguments.figures:
            figures[figure]()


if __name__ == "__main__":
    main()
