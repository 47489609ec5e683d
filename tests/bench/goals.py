#!/usr/bin/env python3
"""Measures the goals `find`, `complete` and `measure` on public data and prints Markdown tables.

DATA holds screening/, text/, tabular/ and paper/. `find` needs asreview.
"""

import csv
import math
from collections import Counter
from pathlib import Path
from statistics import fmean

from stopping import Bench, Table, run_command


def asreview_share(path: Path, seed: int) -> float:
    """The share that ASReview's default model reads for 95% recall, from one example of each class."""
    import asreview
    import pandas
    from asreview.models.models import get_ai_config

    records = pandas.read_csv(path, keep_default_na=False)
    relevant = (records["label"] == "included").astype(int)
    cycle = asreview.ActiveLearningCycle.from_meta(get_ai_config()["value"])
    wanted = math.ceil(0.95 * relevant.sum())
    simulation = asreview.Simulate(records, relevant, cycle, print_progress=False)
    simulation.label(
        [int(relevant[relevant == value].sample(1, random_state=seed).index[0]) for value in (1, 0)]
    )
    simulation.review()
    return float(((simulation._results["label"].cumsum() < wanted).sum() + 1) / len(records))


def screenings(bench: Bench) -> list[Path]:
    return sorted([*bench.data.glob("screening/*.csv"), *bench.data.glob("text/screening_*.csv")])


def find_encoded(bench: Bench) -> None:
    columns = {"read at 95% recall": ".1%", "read at the stop": ".1%", "lowest recall": ".1%"}
    table = Table("Finding all of a class, with an encoder", "set", columns)
    for path in screenings(bench):
        options = ["--goal", "find", "--find-class", "included", "--model", "auto", "--encoder", "auto"]
        runs = bench.simulate(path, *options)
        shares = [
            fmean(run[point]["labels"] / run["items"] for run in runs) for point in ("hindsight", "stop")
        ]
        table.add(path.stem, [*shares, min(run["stop"]["recall"] for run in runs)])
    table.summarise()


def find(bench: Bench) -> None:
    columns = {"items": ".0f", "read at 95% recall": ".1%", "ASReview": ".1%", "read at the stop": ".1%"}
    table = Table(
        "Finding all of a class", "set", columns | {"lowest recall": ".1%", "runs under 95%": ".1f"}
    )
    for path in screenings(bench):
        runs = bench.simulate(path, "--goal", "find", "--find-class", "included")
        items = runs[0]["items"]
        recalls = [run["stop"]["recall"] for run in runs]
        table.add(
            path.stem,
            [
                items,
                fmean(run["hindsight"]["labels"] for run in runs) / items,
                asreview_share(path, seed=1),
                fmean(run["stop"]["labels"] for run in runs) / items,
                min(recalls),
                sum(recall < 0.95 for recall in recalls),
            ],
        )
    table.summarise()


def complete(bench: Bench) -> None:
    columns = {"items": ".0f", "asked": ".1%", "hindsight": ".1%", "lowest accuracy": ".2%"}
    table = Table("Labeling the whole set to 98%", "set", columns)
    for path in bench.files(["sms_spam", "clave", "spambase", "pendigits", "hypothyroid"]):
        runs = bench.simulate(path, "--goal", "complete", "--model", "auto")
        items = runs[0]["items"]
        shares = [
            fmean(point["labels"] for point in points) / items
            for points in zip(*((run["stop"], run["hindsight"]) for run in runs))
        ]
        table.add(path.stem, [items, *shares, min(run["stop"]["accuracy"] for run in runs)])
    table.summarise()


def measure(bench: Bench) -> None:
    margin, most_rows = 0.02, 3000
    columns = {"random sample": ".0f", "answers": ".0f", "intervals": ".0f", "held": ".1%"}
    table = Table("Measuring every class to within 2 points", "set", columns)
    for original in bench.files(["ag_news", "sentiment_sentences", "sms_spam", "trec_questions"]):
        path = bench.variant(original, most_rows)
        with path.open(encoding="utf-8", newline="") as file:
            counts = Counter(row["label"] for row in csv.DictReader(file))
        shares = {name: count / counts.total() for name, count in counts.items()}
        variance = max(share * (1 - share) for share in shares.values())
        plain = 1 / (margin**2 / (1.96**2 * variance) + 1 / counts.total())
        options = ["--goal", "measure", "--target", str(margin), "--model", "auto", "--encoder", "auto"]
        stops = [run["stop"] for run in bench.simulate(path, *options)]
        held = [
            each["low"] <= shares[each["class"]] <= each["high"]
            for stop in stops
            for each in stop["proportions"]
        ]
        table.add(path.stem, [plain, fmean(stop["labels"] for stop in stops), len(held), fmean(held)])
    table.summarise()


if __name__ == "__main__":
    run_command(
        __doc__, {"find": find, "find-encoded": find_encoded, "complete": complete, "measure": measure}
    )
