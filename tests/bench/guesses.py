#!/usr/bin/env python3
"""Measures what a language model's guesses add, and prints Markdown tables.

DATA holds guesses/: CSV files with the columns text, label, llm and perhaps llm_confidence.
"""

import csv
import random
import subprocess
from pathlib import Path
from statistics import fmean

from stopping import Bench, Run, Table, run_command

FEW_CLASSES = ["misinfo", "stance", "politeness", "media_bias"]
MOST_ROWS = 1500


def sample_of(bench: Bench, name: str) -> tuple[Path, list[bool]]:
    """Some rows with a further column `useless` of shuffled guesses, and whether each row's guess is right."""
    with (bench.data / "guesses" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = random.Random(1).sample(list(csv.DictReader(file)), MOST_ROWS)
    shuffled = random.Random(2).sample([row["llm"] for row in rows], len(rows))
    path = bench.scratch / f"{name}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label", "llm", "useless", "llm_confidence"])
        for row, useless in zip(rows, shuffled):
            writer.writerow([row["text"], row["label"], row["llm"], useless, row.get("llm_confidence", "")])
    return path, [row["llm"] == row["label"] for row in rows]


def using(column: str | None) -> list[str]:
    """The options that make `column` the guess, and leave the other such columns out."""
    roles = {"llm": "ignored", "useless": "ignored"} | ({column: "guess"} if column else {})
    roles |= {} if column == "llm" else {"llm_confidence": "ignored"}
    return ["--model", "auto", *(f"--role={name}={role}" for name, role in roles.items())]


def accuracy_at(runs: list[Run], labels: int) -> float:
    return 100 * fmean(
        [point for point in run["curve"] if point["labels"] <= labels][-1]["accuracy"] for run in runs
    )


def guess_alone(run: Run, right: list[bool]) -> float:
    return 100 * fmean(right[item - 1] for item in run["test_items"])


def few(bench: Bench) -> None:
    columns = ["guess alone", "50 answers", "200 answers", "200, no guess", "200, useless guess"]
    table = Table("Accuracy with guesses", "set", dict.fromkeys(columns, ".1f"))
    for name in FEW_CLASSES:
        path, right = sample_of(bench, name)
        guided, plain, misled = (
            bench.simulate(path, "--encoder", "auto", "--splits", *using(column))
            for column in ("llm", None, "useless")
        )
        alone = fmean(guess_alone(run, right) for run in guided)
        table.add(
            name,
            [alone, accuracy_at(guided, 50), *(accuracy_at(runs, 200) for runs in (guided, plain, misled))],
        )
    table.summarise()


def many(bench: Bench) -> None:
    columns = ["guess alone", "lowest", "at the stop", "all labels"]
    table = Table("77 classes", "run", dict.fromkeys(columns, ".1f") | {"answers at the stop": ".0f"})
    path, right = sample_of(bench, "banking77")
    for number, run in enumerate(bench.simulate(path, "--encoder", "auto", "--splits", *using("llm")), 1):
        stop = run["stops"]["auto"]
        scores = [min(point["accuracy"] for point in run["curve"]), stop["accuracy"], run["all"]["accuracy"]]
        table.add(str(number), [guess_alone(run, right), *(100 * score for score in scores), stop["labels"]])
    table.summarise()


def savings(bench: Bench) -> None:
    goals = {"complete": "0.95", "measure": "0.03"}
    columns = [f"{goal}, {kind}" for goal in goals for kind in ("no guess", "guess")]
    table = Table("Answers until the stop", "set", dict.fromkeys(columns, ".0f"))
    for name in FEW_CLASSES:
        path, _ = sample_of(bench, name)
        vectors = path.with_suffix(".npy")
        embed = [bench.cli, "embed", path, vectors, "--encoder", "auto", *using(None)[2:]]
        subprocess.run(embed, check=True, capture_output=True)
        trials = (
            bench.simulate(
                path, "--embeddings", str(vectors), "--goal", goal, "--target", target, *using(column)
            )
            for goal, target in goals.items()
            for column in (None, "llm")
        )
        table.add(name, [fmean(run["stop"]["labels"] for run in runs) for runs in trials])
    table.summarise()


if __name__ == "__main__":
    run_command(__doc__, {"few": few, "many": many, "savings": savings})
