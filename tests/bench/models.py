#!/usr/bin/env python3
"""Measures the kernel, regression and picture models on public data and prints Markdown tables.

DATA holds tabular/ and regression/, with UTF-8 CSV files whose last column is `label`, and images/, with a
folder for each class.
"""

from statistics import fmean

from stopping import Bench, Table, loss, run_command, share, with_all_labels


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


if __name__ == "__main__":
    commands = {
        "kernels": kernels,
        "forms": forms,
        "regression": regression,
        "images": images,
    }
    run_command(__doc__, commands)
