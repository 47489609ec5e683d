#!/usr/bin/env python3
"""Counts every question that a project asks until its stop, checks its forecasts, and prints Markdown tables.

BIN holds plateau-cli and plateau-bench. DATA is as in docs/measurements/stops.md. The samples of the sets and
their vectors are kept in WORK, since encoding takes longer than all the rest. It needs pandas and scikit-learn.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean, median
from typing import Any

import pandas
from reference import boosted_accuracy
from stopping import Table

MOST_ROWS = 3000
PICTURES_OF_EACH_CLASS = 100
TABLES = ["adult", "biodeg", "clave", "hypothyroid", "letter-mn", "magic", "mammography", "mushroom"]
TABLES += ["pendigits", "phoneme", "spambase"]

Runs = list[dict[str, Any]]


@dataclass
class Player:
    bin: Path
    data: Path
    work: Path
    repeats: int

    def sample(self, name: str) -> pandas.DataFrame:
        if name == "images":
            folders = sorted((self.data / name).iterdir())
            files = [file for each in folders for file in sorted(each.iterdir())[:PICTURES_OF_EACH_CLASS]]
            return pandas.DataFrame({"picture": files, "label": [file.parent.name for file in files]})
        items = pandas.read_csv(next(self.data.glob(f"*/{name}.csv")), dtype=str, keep_default_na=False)
        if "text" in items:
            items = items[["text", "label"]].drop_duplicates("text")
            items = items[items["text"].str.strip() != ""]
        return items.sample(min(len(items), MOST_ROWS), random_state=0)

    def play(self, command: str, name: str, encoded: bool = False) -> Runs:
        pool = self.work / (f"{name}-encoded" if encoded else name)
        table, vectors = pool.with_suffix(".csv"), pool.with_suffix(".npy")
        if not table.exists():
            self.sample(name).to_csv(table, index=False)
        if encoded and not vectors.exists():
            subprocess.run(
                [self.bin / "plateau-cli", "embed", table, vectors, "--encoder", "auto"], check=True
            )
        output = subprocess.check_output([self.bin / "plateau-bench", command, pool, str(self.repeats)])
        return [json.loads(line) for line in output.splitlines()]


def questions(runs: Runs) -> float:
    return fmean(run["questions"] for run in runs)


def share(runs: Runs) -> float:
    return fmean(run["questions"] / run["pool"] for run in runs)


def points(runs: Runs, when: str, measure: str = "score") -> float:
    return 100 * fmean(run[when][measure] for run in runs)


def ranges_held(runs: Runs) -> float:
    """The share of checkpoints at which the range of labels to go took in the stop."""
    return fmean(
        each["to_go"][0] <= run["questions"] - each["questions"] <= each["to_go"][1]
        for run in runs
        for each in run["forecasts"]
        if "to_go" in each
    )


def encoded(player: Player) -> None:
    columns = {"questions": ".0f", "at the stop": ".1f", "all labels": ".1f", "range held": ".0%"}
    table = Table("Texts and pictures, with an encoder: accuracy", "set", columns)
    for name in ("ag_news", "sentiment_sentences", "sms_spam", "misinfo", "images"):
        runs = player.play("auto", name, encoded=True)
        table.add(name, [questions(runs), points(runs, "stop"), points(runs, "all"), ranges_held(runs)])
    table.summarise("geometric mean", geometric_mean)


def tables(player: Player) -> None:
    columns = {"questions": ".0f", "of the pool": ".1%"}
    columns |= dict.fromkeys(("at the stop", "all labels", "boosted trees"), ".2f") | {"range held": ".0%"}
    table = Table("Tables: accuracy", "set", columns)
    for name in TABLES:
        runs = player.play("auto", name)
        trees = boosted_accuracy(player.work / f"{name}.csv", [run["test_items"] for run in runs])
        scores = [points(runs, "stop"), points(runs, "all"), trees]
        table.add(name, [questions(runs), share(runs), *scores, ranges_held(runs)])
    table.summarise()


def rare(player: Player) -> None:
    table = Table(
        "Rare classes: macro-F1", "set", {"questions": ".0f", "at the stop": ".1f", "all labels": ".1f"}
    )
    for name in ("mammography", "hypothyroid", "screening_depression", "screening_nudging", "sms_spam"):
        runs = player.play("auto", name)
        table.add(name, [questions(runs), *(points(runs, when, "macro_f1") for when in ("stop", "all"))])
    table.summarise()


def stability(player: Player) -> None:
    table = Table("The rule ms", "set", {"questions": ".0f", "of the pool": ".1%", "loss": ".2f"})
    for name in ("letter-mn", "wdbc", "biodeg", "pendigits"):
        runs = player.play("ms", name)
        table.add(name, [questions(runs), share(runs), points(runs, "all") - points(runs, "stop")])
    table.summarise()


def numbers(player: Player) -> None:
    columns = {"forecasts": ".0f", "forecast / real fall, median": ".2f", "within a factor of two": ".0%"}
    table = Table("The forecast fall of the RMSE", "set", columns)
    for name in ("airfoil", "concrete", "wine_quality_white"):
        # A fall of under 3% is lost in the noise of the test split.
        ratios = [
            each["gain"] / (each["score"] - run["all"]["score"])
            for run in player.play("forecast", name)
            for each in run["forecasts"]
            if each["score"] > 1.03 * run["all"]["score"]
        ]
        table.add(name, [len(ratios), median(ratios), fmean(0.5 <= ratio <= 2 for ratio in ratios)])


def rest(player: Player) -> None:
    columns = {"right": ".1f", "said": ".1f", "width": ".1f", "interval held": ".1%"}
    table = Table("The predictions for the items that are left", "set", columns)
    texts = ["ag_news", "sentiment_sentences", "sms_spam", "trec_questions"]
    for name in [*texts, "adult", "magic", "pendigits", "spambase"]:
        runs = player.play("rest", name)
        cases = [[100 * each for each in (run["score"], *run["rest"])] for run in runs]
        rows = [(right, said, high - low, low <= right <= high) for right, said, low, high in cases]
        table.add(name, [fmean(column) for column in zip(*rows)])
    table.summarise()


def main() -> None:
    commands = {each.__name__: each for each in (encoded, tables, rare, stability, numbers, rest)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    for name in ("bin", "data", "work"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    given.work.mkdir(exist_ok=True)
    commands[given.command](Player(given.bin, given.data.resolve(), given.work, given.repeats))


if __name__ == "__main__":
    main()
