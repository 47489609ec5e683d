"""Applies a model that Plateau has exported."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray

from . import _core, formulas
from ._core import PlateauError
from .features import Data, cells_of, check_finite, is_frame, is_list_of, numbers_of
from .formulas import Json, Values
from .learner import label_array


def columns_of(block: Json) -> dict[str, tuple[str, bool]]:
    """The role of each column that the block reads, and whether it has decimal commas."""
    if block["kind"] == "numeric":
        return {term["column"]: ("numeric", bool(term.get("decimal_comma"))) for term in block["terms"]}
    return dict.fromkeys(
        block["columns"] if "columns" in block else [block["column"]], (block["kind"], False)
    )


class ExportedModel:
    """`data` is a DataFrame or a dict of columns; a list of texts or an array will do where it is not ambiguous.

    `vectors` has a row for each item, if the model learned from embeddings or from a pretrained encoder.
    """

    def __init__(self, fields: Json) -> None:
        self.classes: list[str] = fields["classes"]
        self._model: Json = fields["model"]
        if any(block["kind"] == "image" for block in fields["features"]):
            raise PlateauError("This model reads pictures, which only `plateau-cli predict` can give it.")
        self._vectors: Json | None = next(
            (block for block in fields["features"] if block["kind"] in ("embedding", "pretrained")), None
        )
        self._blocks: list[Json] = [block for block in fields["features"] if block is not self._vectors]
        self._columns = {name: use for block in self._blocks for name, use in columns_of(block).items()}
        self._map: _core.Features | None = None

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    def predict(self, data: Data = None, vectors: ArrayLike | None = None) -> NDArray[Any]:
        """For each row a class, a number, or a list of classes."""
        model, values = self._outputs(data, vectors)
        if not self.classes:
            return values[:, 0]
        if model["kind"] == "sets":
            chosen = formulas.probabilities(model, values) > model["threshold"]
            return label_array([[self.classes[at] for at in np.flatnonzero(row)] for row in chosen])
        values = values + model["offsets"]
        best = (values[:, 0] > 0).astype(int) if values.shape[1] == 1 else values.argmax(axis=1)
        return label_array([self.classes[at] for at in best])

    def predict_proba(self, data: Data = None, vectors: ArrayLike | None = None) -> Values:
        """A column for each of `classes`."""
        if not self.classes:
            raise PlateauError("The model predicts numbers, which have no probabilities. Use predict.")
        return formulas.probabilities(*self._outputs(data, vectors))

    def _outputs(self, data: Data, vectors: ArrayLike | None) -> tuple[Json, Values]:
        if not self._blocks:
            rows = self._scaled(data if vectors is None else vectors)
        else:
            rows = self._built_in(data)
            if self._vectors:
                scaled = self._scaled(vectors)
                if len(scaled) != rows.shape[0]:
                    raise PlateauError(f"There are {rows.shape[0]} items, but {len(scaled)} vectors.")
                rows = scipy.sparse.hstack([scipy.sparse.csr_matrix(rows), scaled], format="csr")
        model, rows = formulas.innermost(self._model, rows)
        return model, formulas.outputs(model, rows)

    def _scaled(self, vectors: ArrayLike | None) -> Values:
        block = self._vectors or {}
        source = (
            f"`plateau-cli embed DATA OUT.npy --encoder {block['encoder']}`"
            if "encoder" in block
            else "the source of its embeddings"
        )
        if (
            vectors is None
            or is_frame(vectors)
            or (rows := numbers_of(vectors)).shape[1] != len(block["centre"])
        ):
            raise PlateauError(
                f"The model needs `vectors`, with {len(block['centre'])} numbers an item. Get them from {source}."
            )
        check_finite(rows)
        # An item that an encoder could not read has a vector of zeros.
        present = rows.any(axis=1, keepdims=True) | (block["kind"] == "embedding")
        return np.asarray((rows - block["centre"]) / block["spread"] * present)

    def _built_in(self, data: Data) -> Any:
        if not is_frame(data) and not isinstance(data, Mapping):
            values = [data] if is_list_of(str, data) else list(numbers_of(data).T)
            if len(values) != len(self._columns) or len(self._blocks) > 1:
                raise PlateauError(f"The model needs the columns {self.columns}. Give a DataFrame or a dict.")
            data = dict(zip(self._columns, values))
        if lacking := [name for name in self._columns if name not in data]:
            raise PlateauError(f"The data lacks the columns {lacking}, which the model needs.")
        columns = [
            (name, role, comma, cells_of(data[name], role)) for name, (role, comma) in self._columns.items()
        ]
        table = _core.Table(columns, len(columns[0][3]), None)
        if self._map is None:
            self._map = _core.Features.exported(self._blocks, table)
        return self._map.like(table).matrix().astype(np.float64)


def load_model(path: str | os.PathLike[str]) -> ExportedModel:
    """Reads the file of `plateau-cli model`, or of File → Export Model."""
    try:
        fields = json.loads(Path(path).read_bytes())
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != "plateau-model":
        raise PlateauError(f"{path} is not an exported model. Write one with `plateau-cli model`.")
    if fields.get("version") != 1:
        raise PlateauError(f"{path} was written by a newer release. Update plateau_learn.")
    return ExportedModel(fields)
