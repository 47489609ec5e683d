"""Reads a project file, as docs/project-file.md describes it."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import _core
from ._core import PlateauError
from .curves import Advice, Curves, split_status

APPLICATION_ID = 0x504C5455
FORMAT = 2


@dataclass(frozen=True)
class Project:
    classes: list[str]
    #: By row of the data, from 0: a class, a number, or a list of classes. Duplicates share their label.
    labels: dict[int, Any]
    #: The items whose labels measure the model, and never train it.
    checks: list[int]
    advice: Advice
    curves: Curves


def rows_of(database: sqlite3.Connection, table: str, columns: str, step: int) -> Iterator[Any]:
    """The rows that the table has now. Each read is short, so that the annotator never waits."""
    ((end,),) = database.execute(f"SELECT coalesce(max(rowid), -1) FROM {table}").fetchall()
    last = -1
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? AND rowid <= ? ORDER BY rowid LIMIT ?"
    while rows := database.execute(query, (last, end, step)).fetchall():
        last = rows[-1][0]
        yield from (row[1:] for row in rows)


def meta_of(database: sqlite3.Connection, key: str) -> bytes:
    rows = database.execute("SELECT CAST(value AS BLOB) FROM meta WHERE key = ?", (key,)).fetchall()
    return bytes(rows[0][0]) if rows else b""


def replay(database: sqlite3.Connection) -> dict[str, Any]:
    def integers(key: str) -> list[int]:
        return [int(value) for value in np.frombuffer(meta_of(database, key), "<i4")]

    # In this order, no round lacks its events, and no event its items.
    rounds = []
    for (revision,) in list(rows_of(database, "rounds", "revision", 2000)):
        parts = database.execute(
            "SELECT summary, name, data FROM rounds JOIN round_vectors USING (revision) WHERE revision = ?",
            (revision,),
        ).fetchall()
        if parts:
            rounds.append(json.loads(parts[0][0]) | {name: data for _, name, data in parts})
    events = list(rows_of(database, "events", "kind, item, target, text, reason, continues", 2000))
    reserve, additions = integers("reserve"), integers("additions")
    ((last,),) = database.execute("SELECT max(id) FROM items").fetchall()
    originals = list(range(last + 1))
    for item, original in database.execute(
        "SELECT id, original FROM items INDEXED BY duplicates WHERE original <> id AND id <= ?", (last,)
    ).fetchall():
        originals[item] = original
    items = _core.Items(originals, reserve, additions, integers("share") or [0, 1], integers("share_common"))
    items.part_unlike(
        database.execute("SELECT name, role FROM columns ORDER BY position").fetchall(),
        lambda item: database.execute("SELECT cells FROM items WHERE id = ?", (item,)).fetchall()[0][0],
    )
    settings = _core.Settings.stored(json.loads(meta_of(database, "settings")))
    targets = [target for (target,) in rows_of(database, "test_items", "target", 2000)]
    return _core.replay_project(settings, items, events, rounds, targets, integers("test_sets"))


def read_project(path: str | os.PathLike[str]) -> Project:
    """What is committed to a project, even while someone labels in it. The file is never changed."""
    file = Path(path).resolve(strict=True)
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True, timeout=10)) as database:
            if database.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
                raise PlateauError("It is not a Plateau project.")
            if database.execute("PRAGMA user_version").fetchall()[0][0] > FORMAT:
                raise PlateauError("It was saved by a newer release. Update plateau_learn.")
            if meta_of(database, "stream"):
                raise PlateauError("It is a stream project. Get its labels with `plateau-cli export`.")
            fields = replay(database)
    except (sqlite3.Error, RuntimeError, TypeError, json.JSONDecodeError) as error:
        raise PlateauError(
            f"Cannot read {path}: {error}. Open it once in Plateau, which names the remedy."
        ) from error
    except PlateauError as error:
        raise PlateauError(f"Cannot read {path}. {error}") from None
    advice, curves = split_status(fields.pop("status"))
    return Project(**fields, advice=advice, curves=curves)
