"""Flips 50 of 1,000 labels, and counts how many are among the top 50 of Plateau and of cleanlab.

Usage: python mistakes.py PLATEAU_CLI DATA.csv... Needs `pip install cleanlab`.
DATA has numeric columns or one of text, and then the label. cleanlab ranks by 5-fold probabilities from a model
that its user chooses, so it is run with logistic regression and with an RBF support vector machine.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

import numpy
import pandas
from cleanlab.rank import get_label_quality_scores
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import scale
from sklearn.svm import SVC

LABELS, FLIPS, REPEATS = 1000, 50, 10


def flipped_sample(data: pandas.DataFrame, seed: int) -> tuple[pandas.DataFrame, set[int]]:
    """Random rows with the labels as numbers, and the positions of those that were given another class."""
    random = numpy.random.default_rng(seed)
    rows = data.iloc[random.choice(len(data), LABELS, replace=False)].copy()
    labels, classes = pandas.factorize(rows["label"])
    flipped = random.choice(LABELS, FLIPS, replace=False)
    labels[flipped] = (labels[flipped] + random.integers(1, len(classes), FLIPS)) % len(classes)
    rows["label"] = labels
    return rows, set(flipped.tolist())


def plateau_suspects(cli: str, rows: pandas.DataFrame) -> list[int]:
    with tempfile.TemporaryDirectory() as folder:
        data, project = Path(folder, "data.csv"), Path(folder, "p.plateau")
        rows.to_csv(data, index=False)
        subprocess.run([cli, "new", project, data, "--task", "classify"], check=True, capture_output=True)
        listed = subprocess.run(
            [cli, "mistakes", project, "-n", str(FLIPS), "--json"], check=True, capture_output=True
        )
    return [mistake["item"] - 1 for mistake in json.loads(listed.stdout)]


def cleanlab_suspects(rows: pandas.DataFrame, kernel: bool) -> list[int]:
    is_text = len(rows.columns) == 2
    features = (
        TfidfVectorizer(sublinear_tf=True).fit_transform(rows.iloc[:, 0])
        if is_text
        else scale(rows.iloc[:, :-1])
    )
    model = (
        CalibratedClassifierCV(SVC(), cv=3)
        if kernel
        else LogisticRegression(C=20 if is_text else 1, max_iter=1000)
    )
    labels = rows["label"].to_numpy()
    probabilities = cross_val_predict(model, features, labels, cv=5, method="predict_proba")
    return [int(row) for row in numpy.argsort(get_label_quality_scores(labels, probabilities))[:FLIPS]]


def main(cli: str, paths: list[str]) -> None:
    print("| data | Plateau | cleanlab, logistic | cleanlab, RBF SVM |\n|---|---|---|---|")
    for path in paths:
        data = pandas.read_csv(path, keep_default_na=False)
        hits: list[list[int]] = []
        for seed in range(REPEATS):
            rows, flipped = flipped_sample(data, seed)
            lists = [
                plateau_suspects(cli, rows),
                cleanlab_suspects(rows, False),
                cleanlab_suspects(rows, True),
            ]
            hits.append([len(flipped.intersection(suspects)) for suspects in lists])
        cells = [f"{fmean(column):.1f} ({min(column)}–{max(column)})" for column in zip(*hits)]
        print(f"| {Path(path).stem} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
