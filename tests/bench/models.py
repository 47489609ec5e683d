#!/usr/bin/env python3
"""Measures the blended, kernel, regression and picture models on public data and prints Markdown tables.

DATA holds tabular/ and regression/, with UTF-8 CSV files whose last column is `label`, and images/, with a
folder for each class.
"""

from statistics import fmean

from reference import boosted_accuracy
from stopping import MOST_ROWS, Bench, Table, loss, run_command, share, with_all_labels


def kernels(bench: Bench) -> None:
    columns = {
        "linear, all labels": ".2f",
        "RBF, all labels": ".2f",
        "labels at the stop": ".1%",
        "loss": ".2f",
    }
    table = Table("Logistic regression: accuracy", "set", columns)
    for path in bench.files(["phoneme", "magic", "pendigits"]):
        linear = bench.simulate(path, "--stop", "sp")
        runs = bench.simulate(path, "--kernel", "rbf")
        accuracies = [with_all_labels(each, "accuracy") for each in (linear, runs)]
        table.add(path.stem, [*accuracies, share(runs, "auto"), loss(runs, "auto")])
    table.summarise()


def forms(bench: Bench) -> None:
    kinds = {
        f"{name}, {form}": ["--kernel", kernel, "--kernel-form", form]
        for form in ("nystrom", "preimage")
        for name, kernel in (("RBF", "rbf"), ("polynomial", "poly"))
    }
    table = Table("Accuracy with all labels on phoneme", "model", dict.fromkeys(kinds, ".1f"))
    path = bench.data / "tabular" / "phoneme.csv"
    for model in ("lr", "svm"):
        runs = [bench.simulate(path, "--model", model, "--stop", "sp", *kind) for kind in kinds.values()]
        table.add(model, [with_all_labels(each, "accuracy") for each in runs])


def regression(bench: Bench) -> None:
    columns = {"all labels": ".3g", "at the stop": ".3g", "above all labels": ".1%", "labels": ".1%"}
    table = Table("Gaussian process: RMSE", "set", columns)
    for path in sorted((bench.data / "regression").glob("*.csv")):
        runs = bench.simulate(path, "--task", "regress")
        best = fmean(run["all"]["rmse"] for run in runs)
        stop = fmean(run["stops"]["auto"]["rmse"] for run in runs)
        table.add(path.stem, [best, stop, stop / best - 1, share(runs, "auto")])


def images(bench: Bench) -> None:
    table = Table(
        "Pictures: accuracy", "set", {"all labels": ".1f", "labels at the stop": ".1%", "loss": ".2f"}
    )
    runs = bench.simulate(bench.data / "images")
    table.add("images", [with_all_labels(runs, "accuracy"), share(runs, "auto"), loss(runs, "auto")])


def blend(bench: Bench) -> None:
    """The stop of `--model auto`, beside boosted trees that have every label of the same splits."""
    columns = {"labels": ".1%", "at the stop": ".2f", "all labels": ".2f", "boosted trees": ".2f"}
    table = Table("The blend: accuracy", "set", columns | {"range held": ".0%"})
    names = ["adult", "hypothyroid", "magic", "mammography", "mushroom", "pendigits", "phoneme"]
    for original in bench.files([*names, "spambase", "biodeg", "letter-mn", "clave"]):
        path = bench.variant(original, MOST_ROWS)
        runs = bench.simulate(path, "--model", "auto", "--splits")
        best = with_all_labels(runs, "accuracy")
        trees = boosted_accuracy(path, [run["test_items"] for run in runs])
        held = [
            more["low"] <= run["stops"]["auto"]["labels"] - point["labels"] <= more["high"]
            for run in runs
            for point in run["curve"]
            if (more := point.get("labels_to_go"))
        ]
        table.add(path.stem, [share(runs, "auto"), best - loss(runs, "auto"), best, trees, fmean(held)])
    table.summarise()


if __name__ == "__main__":
    commands = {
        "blend": blend,
        "kernels": kernels,
        "forms": forms,
        "regression": regression,
        "images": images,
    }
    run_command(__doc__, commands)
