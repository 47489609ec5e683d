"""Turns the user's data into the core's features."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from . import _core
from ._core import PlateauError

#: A NumPy array, a SciPy sparse matrix, a DataFrame, or a list of texts.
Data: TypeAlias = Any
Cells: TypeAlias = NDArray[np.float64] | list[str]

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


def are_texts(data: Data) -> bool:
    if isinstance(data, (str, bytes)) or not hasattr(data, "__len__"):
        raise TypeError("The data must be an array, a sparse matrix, a DataFrame or a list of texts.")
    return getattr(data, "ndim", 1) == 1 and any(isinstance(cell, str) for cell in data)


def numbers_of(data: Data) -> NDArray[np.float64]:
    rows = np.asarray(data, dtype=np.float64)
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise PlateauError(f"The data has the shape {rows.shape}. Give a row of numbers for each item.")
    return rows


def check_finite(values: NDArray[Any]) -> None:
    if not np.isfinite(values).all():
        raise PlateauError("The data holds NaN or infinity. Fill those in, or give a DataFrame.")


class Featurizer:
    """Learns the features of `data`, and gives other data the same."""

    def __init__(self, data: Data, settings: _core.Settings, standardize: bool, paper: bool = False) -> None:
        self._roles: dict[Any, str] = {}
        self._width = 0
        if is_frame(data):
            if not data.columns.is_unique:
                raise PlateauError("Two columns have the same name. Rename one.")
            self._kind = "frame"
            self._roles = {name: role_of(data[name]) for name in data.columns}
        elif scipy.sparse.issparse(data):
            self._kind, self._width = "sparse", data.shape[1]
        elif are_texts(data):
            self._kind = "texts"
        else:
            data = numbers_of(data)
            self._width = data.shape[1]
            self._kind = (
                "dense" if not standardize else "table" if self._width <= MOST_TABLE_COLUMNS else "vectors"
            )
        self.count: int = data.shape[0] if self._kind == "sparse" else len(data)
        if self.count == 0:
            raise PlateauError("The data has no rows.")
        self._map = None
        if self._kind in ("sparse", "dense"):
            self.features = self.apply(data)
        else:
            table = self._table(data)
            self._map = _core.FeatureMap(table, settings, paper)
            self.features = self._map.apply(table)

    def apply(self, data: Data) -> _core.Features:
        if self._map is not None:
            return self._map.apply(self._table(data))
        if self._kind == "dense":
            return _core.Features.dense(self._numbers(data))
        rows = scipy.sparse.csr_matrix(data, dtype=np.float32, copy=True)
        rows.check_format()
        rows.sum_duplicates()
        check_finite(rows.data)
        return _core.Features.sparse(rows)

    def _numbers(self, data: Data) -> NDArray[np.float64]:
        rows = numbers_of(data.toarray() if scipy.sparse.issparse(data) else data)
        if rows.shape[1] != self._width:
            raise PlateauError(
                f"The rows have {rows.shape[1]} columns, but the model learned from {self._width}."
            )
        check_finite(rows[~np.isnan(rows)] if self._kind == "table" else rows)
        return rows

    def _table(self, data: Data) -> _core.Table:
        columns: Sequence[tuple[str, str, Any]]
        if self._kind == "vectors":
            rows = self._numbers(data)
            return _core.Table([("item", "ignored", False, [""] * len(rows))], len(rows), rows)
        if self._kind == "table":
            data = self._numbers(data)
            columns = [(str(at), "numeric", values) for at, values in enumerate(data.T)]
        elif self._kind == "texts":
            if is_frame(data) or (not are_texts(data) and len(data) > 0):
                raise PlateauError("The model learned from texts. Give it a list of texts.")
            columns = [("text", "text", data)]
        else:
            if lacking := [name for name in self._roles if not is_frame(data) or name not in data.columns]:
                raise PlateauError(f"The data lacks the columns {lacking}. Give a DataFrame that has them.")
            columns = [(str(name), role, data[name]) for name, role in self._roles.items()]
        return _core.Table(
            [(name, role, False, cells_of(values, role)) for name, role, values in columns], len(data), None
        )
