"""Turns the user's data into the core's features."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from . import _core
from ._core import PlateauError

#: A NumPy array, a SciPy sparse matrix, a DataFrame, a list of texts, or a list of the Paths of pictures.
Data: TypeAlias = Any
Cells: TypeAlias = NDArray[np.float64] | list[str]

# For each role that a plain list may have: the type of its cells, and what they are called.
LISTS: dict[str, tuple[type, str]] = {"text": (str, "texts"), "image": (os.PathLike, "pictures' Paths")}
# A wider array is taken for embeddings, whose geometry is kept.
MOST_TABLE_COLUMNS = 250


def is_frame(data: Data) -> bool:
    return hasattr(data, "columns") and hasattr(data, "iloc")


def text_of(cell: object) -> str:
    try:
        missing = cell is None or bool(cell != cell)  # noqa: PLR0124 (NaN and NaT)
    except TypeError:  # pandas.NA
        missing = True
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if missing else str(cell)


def cells_of(values: Any, role: str) -> Cells:
    if role == "numeric" and getattr(getattr(values, "dtype", None), "kind", "O") in "iufb":
        if hasattr(values, "to_numpy"):
            values = values.to_numpy(dtype=np.float64, na_value=np.nan)
        return np.asarray(values, dtype=np.float64)
    return [text_of(cell) for cell in values]


def role_of(series: Any) -> str:
    if series.dtype.kind in "iufb":
        return "numeric"
    if series.dtype.name == "category":
        return "categorical"
    sample = [text for cell in series.iloc[:: max(1, len(series) // 1000)] if (text := text_of(cell))]
    is_varied = len(set(sample)) > len(sample) / 2
    return (
        "text"
        if is_varied and sum(" " in text or not text.isascii() for text in sample) > len(sample) / 2
        else "categorical"
    )


def is_list_of(kind: type, data: Data) -> bool:
    if isinstance(data, (str, bytes)) or not hasattr(data, "__len__"):
        raise TypeError("The data must be an array, a sparse matrix, a DataFrame or a list of texts.")
    return getattr(data, "ndim", 1) == 1 and any(isinstance(cell, kind) for cell in data)


def numbers_of(data: Data) -> NDArray[np.float64]:
    rows = np.asarray(data, dtype=np.float64)
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise PlateauError(f"The data has the shape {rows.shape}. Give a row of numbers for each item.")
    return rows


def check_finite(values: NDArray[Any]) -> None:
    if not np.isfinite(values).all():
        raise PlateauError("The data holds NaN or infinity. Fill those in, or give a DataFrame.")


def with_guesses(
    features: _core.Features, guesses: Iterable[Any] | None, confidences: Iterable[float | None] | None
) -> _core.Features:
    """A guess is a class, a number or a list of classes, and None or NaN where there is none."""
    if guesses is None:
        if confidences is not None:
            raise PlateauError("There are confidences, but no guesses. Give both.")
        return features
    if isinstance(guesses, str):
        raise TypeError("guesses must be a list with one guess for each row.")
    answers = [
        ";".join(map(text_of, guess)) if isinstance(guess, (list, tuple, set, np.ndarray)) else text_of(guess)
        for guess in guesses
    ]
    sureness = np.full(len(answers), np.nan) if confidences is None else np.array(list(confidences), float)
    if len(sureness) != len(answers):
        raise PlateauError(f"There are {len(answers)} guesses, but {len(sureness)} confidences.")
    features.set_guesses(
        [(answer, sure if np.isfinite(sure) else None) for answer, sure in zip(answers, sureness)]
    )
    return features


class Featurizer:
    """Learns the features of `data`, and gives other data the same."""

    def __init__(
        self,
        data: Data,
        settings: _core.Settings,
        classes: Sequence[Any],
        standardize: bool,
        paper: bool = False,
    ) -> None:
        self._roles: dict[Any, str] = {}
        self._width = 0
        if is_frame(data):
            if not data.columns.is_unique:
                raise PlateauError("Two columns have the same name. Rename one.")
            self._kind = "frame"
            self._roles = {name: role_of(data[name]) for name in data.columns}
        elif scipy.sparse.issparse(data):
            self._kind, self._width = "sparse", data.shape[1]
        elif roles := [role for role, (kind, _) in LISTS.items() if is_list_of(kind, data)]:
            self._kind = roles[0]
        else:
            data = numbers_of(data)
            self._width = data.shape[1]
            self._kind = (
                "dense" if not standardize else "table" if self._width <= MOST_TABLE_COLUMNS else "vectors"
            )
        self.count: int = data.shape[0] if self._kind == "sparse" else len(data)
        if self.count == 0:
            raise PlateauError("The data has no rows.")
        is_ready = self._kind in ("sparse", "dense")
        if not standardize and not is_ready:
            raise PlateauError("standardize=False has no effect, since the data is no array. Leave it out.")
        table = self.table(data)
        _core.settle_encoder(settings, table)
        self.features: _core.Features = (
            self.apply(data) if is_ready else _core.Features(table, settings, list(map(str, classes)), paper)
        )

    def apply(self, data: Data) -> _core.Features:
        if self._kind not in ("sparse", "dense"):
            return self.features.like(self.table(data))
        if self._kind == "dense":
            return _core.Features.dense(self._numbers(data))
        rows = scipy.sparse.csr_matrix(data, dtype=np.float32, copy=True)
        self._check_width(rows.shape[1])
        rows.check_format()
        rows.sum_duplicates()
        check_finite(rows.data)
        return _core.Features.sparse(rows)

    def _check_width(self, width: int) -> None:
        if width != self._width:
            raise PlateauError(f"The rows have {width} columns, but the model learned from {self._width}.")

    def _numbers(self, data: Data) -> NDArray[np.float64]:
        rows = numbers_of(data.toarray() if scipy.sparse.issparse(data) else data)
        self._check_width(rows.shape[1])
        check_finite(rows[~np.isnan(rows)] if self._kind == "table" else rows)
        return rows

    def table(self, data: Data) -> _core.Table:
        """The cells of `data`; none if its numbers are features already."""
        columns: Sequence[tuple[str, str, Any]]
        if self._kind in ("sparse", "dense"):
            return _core.Table([], 0, None)
        if self._kind == "vectors":
            rows = self._numbers(data)
            return _core.Table([("item", "ignored", False, [""] * len(rows))], len(rows), rows)
        if self._kind == "table":
            data = self._numbers(data)
            columns = [(str(at), "numeric", values) for at, values in enumerate(data.T)]
        elif self._kind in LISTS:
            kind, name = LISTS[self._kind]
            if is_frame(data) or (not is_list_of(kind, data) and len(data) > 0):
                raise PlateauError(f"The model learned from {name}. Give it a list of them.")
            columns = [(self._kind, self._kind, data)]
        else:
            if lacking := [name for name in self._roles if not is_frame(data) or name not in data.columns]:
                raise PlateauError(f"The data lacks the columns {lacking}. Give a DataFrame that has them.")
            columns = [(str(name), role, data[name]) for name, role in self._roles.items()]
        return _core.Table(
            [(name, role, False, cells_of(values, role)) for name, role, values in columns], len(data), None
        )
