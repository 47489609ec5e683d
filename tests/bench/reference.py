"""scikit-learn's models, as yardsticks that have every label."""

from pathlib import Path
from statistics import fmean
from typing import NamedTuple


class Scores(NamedTuple):
    """In percent."""

    accuracy: float
    macro_f1: float


def reference_scores(path: Path, is_text: bool, test_splits: list[list[int]]) -> tuple[Scores, Scores]:
    """Mean scores without and with balanced class weights, each trained on the rows outside its test split.

    Tables are standardised or one-hot, with C = 1. Text is sublinear tf-idf of words and word pairs, or of
    characters and their pairs if it has few spaces, with C = 10.
    """
    # Imported here, so that what needs no yardstick runs on the standard library alone.
    import pandas
    from sklearn.compose import make_column_transformer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import accuracy_score, f1_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    items = pandas.read_csv(path, keep_default_na=False, na_values=[""]).dropna(axis="columns", how="all")
    labels = items.pop("label").astype(str)
    if is_text:
        items = items.fillna("").astype(str).agg(" ".join, axis="columns")
        spaced = items.str.count(" ").sum() > 0.05 * items.str.len().sum()
        encoder = TfidfVectorizer(
            analyzer="word" if spaced else "char", ngram_range=(1, 2), min_df=2, sublinear_tf=True
        )
    else:
        numbers = list(items.select_dtypes("number"))
        encoder = make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
            (OneHotEncoder(), [name for name in items if name not in numbers]),
        )
    # Like Plateau's, the encoder sees every item, and no label.
    features = encoder.fit_transform(items)

    def score(class_weight: str | None) -> Scores:
        results = []
        for numbers_from_one in test_splits:
            test = [number - 1 for number in numbers_from_one]
            train = sorted(set(range(len(labels))) - set(test))
            model = LogisticRegression(C=10 if is_text else 1, class_weight=class_weight, max_iter=2000)
            predicted = model.fit(features[train], labels.iloc[train]).predict(features[test])
            truth = labels.iloc[test]
            results.append((accuracy_score(truth, predicted), f1_score(truth, predicted, average="macro")))
        return Scores(*(100 * fmean(column) for column in zip(*results)))

    return score(None), score("balanced")


def boosted_accuracy(path: Path, test_splits: list[list[int]]) -> float:
    """The mean accuracy, in percent, of boosted trees trained on the rows outside each test split."""
    import pandas
    from sklearn.ensemble import HistGradientBoostingClassifier

    items = pandas.read_csv(path, keep_default_na=False, na_values=["", "?"]).dropna(
        axis="columns", how="all"
    )
    labels = items.pop("label").astype(str)
    features = pandas.get_dummies(items)
    scores = []
    for numbers_from_one in test_splits:
        test = features.index.isin([number - 1 for number in numbers_from_one])
        model = HistGradientBoostingClassifier(early_stopping=False, l2_regularization=1)
        scores.append(model.fit(features[~test], labels[~test]).score(features[test], labels[test]))
    return 100 * fmean(scores)
