#!/usr/bin/env python3
"""Rebuilds the files in resources/samples. The same inputs always give the same samples.

Needs Debian's dataset-fashion-mnist, wordnet-base, python3-pil and python3-sklearn.
"""

import csv
import gzip
import random
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageOps
from sklearn.datasets import load_breast_cancer

FASHION = Path("/usr/share/datasets/fashion-mnist")
SAMPLES = Path(__file__).resolve().parent.parent / "resources" / "samples"

# A person tells these apart by their sleeves and length; a linear model confuses about one in twelve.
CLOTHES = {0: "T-shirt", 1: "trousers", 2: "pullover", 3: "dress"}
PER_CLASS = 500
SIDE = 28
ACROSS = 50

WORDNET = Path("/usr/share/wordnet/data.noun")
# By the number of the lexicographers' file that holds a noun.
DEFINITIONS = {"05": "animal", "13": "food or drink", "18": "person", "06": "made thing"}
UNSUITED = ("offensive", "slur", "derogatory", "disparaging", "obscene", "sex", "slang")


def write_table(name: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with (SAMPLES / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def make_clothes() -> None:
    """Takes the first pictures of each class from the test set, which is already shuffled."""
    labels = gzip.decompress((FASHION / "t10k-labels-idx1-ubyte.gz").read_bytes())[8:]
    pixels = gzip.decompress((FASHION / "t10k-images-idx3-ubyte.gz").read_bytes())[16:]
    sheet = Image.new("L", (ACROSS * SIDE, PER_CLASS * len(CLOTHES) // ACROSS * SIDE))
    taken: Counter[int] = Counter()
    rows: list[tuple[str, str]] = []
    for index, label in enumerate(labels):
        if label not in CLOTHES or taken[label] == PER_CLASS:
            continue
        taken[label] += 1
        picture = Image.frombytes("L", (SIDE, SIDE), pixels[index * SIDE * SIDE : (index + 1) * SIDE * SIDE])
        down, across = divmod(len(rows), ACROSS)
        # The data set stores negatives; on white they look like the photographs that they were.
        sheet.paste(ImageOps.invert(picture), (across * SIDE, down * SIDE))
        rows.append((f"pictures/{len(rows) + 1:04}.png", CLOTHES[label]))
    sheet.save(SAMPLES / "clothes.png", optimize=True)
    write_table("clothes.csv", ["image", "label"], rows)


def make_tumours() -> None:
    data = load_breast_cancer()
    rows = (
        [*(f"{value:.10g}" for value in values), data.target_names[target]]
        for values, target in zip(data.data, data.target)
    )
    write_table("tumours.csv", [*data.feature_names, "label"], rows)


def make_definitions() -> None:
    """Takes definitions of 5 to 25 words at random, without their examples and without proper names."""
    found: dict[str, list[str]] = {name: [] for name in DEFINITIONS.values()}
    for line in WORDNET.read_text(encoding="ascii").splitlines():
        fields, _, gloss = line.partition(" | ")
        text = gloss.split('; "')[0].strip()
        if not 5 <= len(text.split()) <= 25 or any(word in text for word in UNSUITED):
            continue
        _, file, _, _, word, *_ = fields.split()
        if file in DEFINITIONS and word.islower():
            found[DEFINITIONS[file]].append(text[0].upper() + text[1:])
    chance = random.Random(1)
    rows = [(text, name) for name, texts in found.items() for text in chance.sample(texts, PER_CLASS)]
    chance.shuffle(rows)
    write_table("definitions.csv", ["definition", "label"], rows)


if __name__ == "__main__":
    if not FASHION.is_dir():
        sys.exit(f"{FASHION} is missing. Install the package dataset-fashion-mnist.")
    make_clothes()
    make_tumours()
    make_definitions()
