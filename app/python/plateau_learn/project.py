"""Reads a project file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _core
from .curves import Advice, Curves, split_status


@dataclass(frozen=True)
class Project:
    classes: list[str]
    #: The codebook, by class.
    definitions: dict[str, str]
    examples: dict[str, list[str]]
    #: By row of the data, from 0: a class, a number, or a list of classes. Duplicates share their label.
    labels: dict[int, Any]
    #: The items that were picked at random to measure the model.
    checks: list[int]
    #: The items that were labeled by accepting a guess that was on show.
    accepted_guesses: list[int]
    #: Under the goal "find", by row: how far each record has come, as in an export, and why it was excluded.
    stages: dict[int, str]
    reasons: dict[int, str]
    #: The groups of rows that are one item, each with the row that is asked first.
    duplicates: list[list[int]]
    #: Under the goal "find", the counts of the flow diagram, as `plateau-cli results --json` gives them.
    prisma: dict[str, Any] | None
    #: A paragraph for a methods section.
    methods: str
    advice: Advice
    curves: Curves


def read_project(path: str | os.PathLike[str]) -> Project:
    """What is committed to a project, even while someone labels in it. The file is never changed."""
    fields = _core.read_project(str(Path(path).resolve(strict=True)))
    advice, curves = split_status(fields.pop("status"))
    return Project(**fields, advice=advice, curves=curves)
