"""Labels scikit-learn's digits until more stop paying, then compares a sampler of our own with the default."""

from typing import Any

import numpy as np
from plateau_learn import ActiveLearner, Query, simulate
from sklearn.datasets import load_digits


def most_entropy(query: Query) -> Any:
    assert query.probabilities is not None
    entropy = -np.sum(query.probabilities * np.log(query.probabilities + 1e-12), axis=1)
    return query.pool[np.argsort(-entropy)]


def main() -> None:
    pictures, digits = load_digits(return_X_y=True)

    learner = ActiveLearner(pictures, classes=range(10), model="lr")
    while not learner.advice().stop:
        items = learner.ask(10)
        learner.tell(items, digits[items])
    print(f"Stopped after {len(learner.labels)} of {len(digits)} labels.")
    print(f"{np.mean(learner.final_labels() == digits):.1%} of the set is right.")
    learner.figure().savefig("curves.png")

    comparison = simulate(
        pictures, digits, model="lr", sampler=most_entropy, repeats=3, out="results", name="digits"
    )
    print(comparison.verdict)
    comparison.figure().savefig("comparison.png")


if __name__ == "__main__":
    main()
