"""Times one cell of the paper's protocol in Plateau and in scikit-activeml, in CPU seconds.

Usage: python activeml.py PLATEAU_CLI DATA.csv [REPEATS]. Needs `pip install scikit-activeml`.
DATA has numeric columns and then one of two labels. The cell is logistic regression, uncertainty sampling
and the MS rule. Plateau's time includes starting and reading; Python's leaves out both.
"""

import csv
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

ETA = 0.5


def time_plateau(cli: str, data: Path, repeats: int) -> tuple[float, float, float]:
    """CPU seconds, the mean labels at the stop, and the mean accuracy with all labels."""
    with tempfile.TemporaryDirectory() as folder:
        grid = Path(folder, "grid.json")
        cell = {"protocol": "paper", "data": [str(data)], "sampler": "us", "stop": "ms", "eta": ETA}
        grid.write_text(json.dumps({**cell, "repeats": repeats}))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([cli, "experiment", "run", str(grid), folder], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        report = json.loads(subprocess.check_output([cli, "experiment", "report", folder, "--json"]))
    runs = report["cells"][0]["runs"]
    return (
        after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
        fmean(run["stops"]["ms"]["labels"] for run in runs),
        fmean(run["all"]["accuracy"] for run in runs),
    )


def time_activeml(data: Path, repeats: int) -> tuple[float, float, float]:
    """The same, with one fit a round."""
    # Idle BLAS threads would count against it.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy
    from skactiveml.classifier import SklearnClassifier
    from skactiveml.pool import UncertaintySampling
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import minmax_scale

    with data.open(newline="") as file:
        rows = list(csv.reader(file))[1:]
    features = minmax_scale(numpy.array([row[:-1] for row in rows], dtype=float))
    truth = numpy.array([row[-1] == rows[0][-1] for row in rows], dtype=float)
    first, batch, split = len(rows) // 20, max(1, round(len(rows) / 100)), len(rows) - round(len(rows) / 5)

    start = time.process_time()
    stops: list[int] = []
    accuracies: list[float] = []
    for repeat in range(repeats):
        random = numpy.random.default_rng(repeat)
        order = random.permutation(len(rows))
        while len(set(truth[order[:first]])) < 2:
            order = random.permutation(len(rows))
        items, answers, test = features[order[:split]], truth[order[:split]], order[split:]
        norms = numpy.linalg.norm(items, axis=1)
        labels = numpy.full(split, numpy.nan)
        labels[:first] = answers[:first]
        model = SklearnClassifier(LogisticRegression(C=10, max_iter=1000), classes=[0, 1], random_state=0)
        sampler = UncertaintySampling(method="margin_sampling", random_state=repeat)
        stop = split
        while True:
            model.fit(items, labels)
            accuracy = float((model.predict(features[test]) == truth[test]).mean())
            pool = numpy.flatnonzero(numpy.isnan(labels))
            if len(pool) == 0:
                break
            if (
                stop == split
                and (2 * model.predict_proba(items[pool]).prod(axis=1) * norms[pool]).max() <= ETA
            ):
                stop = split - len(pool)
            asked = sampler.query(items, labels, model, fit_clf=False, batch_size=min(batch, len(pool)))
            labels[asked] = answers[asked]
        stops.append(stop)
        accuracies.append(accuracy)
    return time.process_time() - start, fmean(stops), fmean(accuracies)


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    data = Path(sys.argv[2]).resolve()
    repeats = int(sys.argv[3]) if len(sys.argv) == 4 else 20
    ours, theirs = time_plateau(sys.argv[1], data, repeats), time_activeml(data, repeats)
    for name, (seconds, stop, accuracy) in (("Plateau", ours), ("scikit-activeml", theirs)):
        print(f"{name}: {seconds:.2f} CPU s; MS stops at {stop:.0f} labels; {accuracy:.1%} with all labels")
    print(f"Plateau is {theirs[0] / ours[0]:.1f} times as fast.")


if __name__ == "__main__":
    main()
