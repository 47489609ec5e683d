"""Applies each kind of exported model to features, as docs/file-formats.md defines it.

The C++ models cannot stand in: an export is less than they are made of. It lacks a Gaussian process's factor,
may lack a member of a blend, and may have been edited, while they index their arrays without checks.
"""

from typing import Any, TypeAlias

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from scipy.special import expit, softmax

from ._core import PlateauError

Json: TypeAlias = dict[str, Any]
Values: TypeAlias = NDArray[np.float64]


def dense(rows: Any) -> Values:
    return np.asarray(rows.toarray() if scipy.sparse.issparse(rows) else rows, dtype=np.float64)


def points_of(model: Json, width: int) -> Any:
    points = model["points"]
    starts = np.cumsum([0] + [len(point["indices"]) for point in points])
    values, indices = (np.concatenate([point[key] for point in points]) for key in ("values", "indices"))
    return scipy.sparse.csr_matrix((values, indices.astype(int), starts), shape=(len(points), width))


def kernel(shape: Json, rows: Any, points: Any) -> Values:
    dots = dense(rows @ points.T) / shape["width"] ** 2
    if shape["kind"] == "poly":
        return np.asarray(((dots + 1) / 2) ** shape["degree"])
    ours, theirs = (np.asarray(scipy.sparse.csr_matrix(each).power(2).sum(axis=1)) for each in (rows, points))
    return np.asarray(np.exp(np.minimum(0, dots - (ours + theirs.T) / (2 * shape["width"] ** 2))))


def innermost(model: Json, rows: Any) -> tuple[Json, Any]:
    """Takes the rows through a kernel, if there is one."""
    if model["kind"] == "nystrom":
        return innermost(
            model["model"],
            kernel(model["kernel"], rows, points_of(model, rows.shape[1])) @ np.array(model["projection"]),
        )
    if model["kind"] == "preimage":
        parameters = np.array(model["parameters"])
        return innermost(
            model["model"],
            parameters[:, -2] * kernel(model["kernel"], rows, parameters[:, :-2]) + parameters[:, -1],
        )
    return model, rows


def vote_shares(model: Json, rows: Any) -> Values:
    used = np.unique(
        [0] + [int(feature) for tree in model["trees"] for feature in tree["feature"] if feature >= 0]
    )
    values = dense(rows[:, used]).astype(np.float32)
    votes = np.zeros((len(values), max(2, len(model["offsets"]))))
    for tree in model["trees"]:
        feature, onward = np.array(tree["feature"], dtype=int), np.array(tree["next"], dtype=int)
        column, threshold = np.searchsorted(used, feature), np.array(tree["threshold"], dtype=np.float32)
        place = np.zeros(len(values), dtype=int)
        while (moving := np.flatnonzero(feature[place] >= 0)).size > 0:
            node = place[moving]
            place[moving] = onward[node] + (values[moving, column[node]] > threshold[node])
        votes[np.arange(len(values)), onward[place]] += 1
    return (votes + 0.5 / votes.shape[1]) / (len(model["trees"]) + 0.5)


def shares_of(values: Values) -> Values:
    return np.asarray(
        softmax(np.column_stack([0 * values, values]) if values.shape[1] == 1 else values, axis=1)
    )


def outputs(model: Json, rows: Any) -> Values:
    model, rows = innermost(model, rows)
    match model["kind"]:
        case "lr" | "svm":
            return np.asarray(rows @ np.array(model["weights"]).T + model["bias"])
        case "constant":
            return np.full((rows.shape[0], 1), float(model["output"]))
        case "gpr":
            scale = scipy.sparse.diags(1 / np.broadcast_to(model["widths"], rows.shape[1]))
            near = kernel({"kind": "rbf", "width": 1}, rows @ scale, points_of(model, rows.shape[1]) @ scale)
            return np.asarray(
                model["centre"] + model["spread"] * model["signal"] * (near @ np.array(model["alpha"]))
            )[:, None]
        case "trees":
            logarithms = np.log(vote_shares(model, rows))
        case "blend":
            logarithms = np.log(
                sum(
                    weight * shares_of(outputs(member, rows))
                    for weight, member in zip(model["weights"], model["members"])
                )
            )
        case "sets":
            raw = np.hstack([outputs(member, rows) for member in model["members"]])
            second, best = np.sort(np.column_stack([raw, np.full((len(raw), 2), -12)]), axis=1)[:, -2:].T[
                :, :, None
            ]
            odds = (
                model["slope"] * raw + model["rival"] * np.where(raw == best, second, best) + model["offsets"]
            )
            return np.where([member["kind"] == "constant" for member in model["members"]], raw, odds)
        case kind:
            raise PlateauError(f"This release cannot apply a model of the kind {kind}. Update plateau_learn.")
    return np.asarray(logarithms[:, 1:] - logarithms[:, :1] if logarithms.shape[1] == 2 else logarithms)


def probabilities(model: Json, values: Values) -> Values:
    """From the outputs of the innermost model."""
    if model["kind"] == "sets":
        return np.asarray(expit(values))
    if model["kind"] != "svm":
        return shares_of(values)
    own = expit(
        values * [platt["slope"] for platt in model["platt"]] + [platt["offset"] for platt in model["platt"]]
    )
    return np.asarray(
        np.column_stack([1 - own, own]) if own.shape[1] == 1 else own / own.sum(axis=1, keepdims=True)
    )
