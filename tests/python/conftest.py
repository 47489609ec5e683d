import json
import os
import subprocess

import numpy as np
import pytest


@pytest.fixture
def cli(tmp_path):
    def run(*words, stdin=""):
        done = subprocess.run(
            [os.environ["PLATEAU_CLI"], *map(str, words)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout

    return run


@pytest.fixture
def blobs():
    """Three classes around points that lie 4.5 standard deviations along three axes."""

    def make(count, seed=0):
        random = np.random.default_rng(seed)
        classes = random.integers(3, size=count)
        return (random.normal(size=(count, 5)) + 4.5 * np.eye(5)[classes]).round(3), np.array(list("abc"))[
            classes
        ]

    return make


@pytest.fixture
def texts():
    """Each text has the words of its topics among others that mean nothing."""

    def make(count, seed=0):
        random = np.random.default_rng(seed)
        topics = {"food": "bread soup", "sport": "goal team", "tech": "chip code"}
        sets = [[name for name in topics if random.random() < 0.4] for _ in range(count)]
        noise = [" ".join(f"w{word}" for word in random.integers(30, size=4)) for _ in sets]
        return [
            " ".join([words, *(topics[name] for name in names)]) for words, names in zip(noise, sets)
        ], sets

    return make
