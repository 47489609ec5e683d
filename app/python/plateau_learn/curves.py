"""The advice and the curves, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

#: Lists of one length: "labels" and "value", with "low" and "high" or with "threshold".
Curve: TypeAlias = dict[str, list[float]]

TITLES = {
    "accuracy": "Accuracy",
    "micro_f1": "Micro-F1",
    "rmse": "Error (RMSE)",
    "stability": "Expected model change",
    "auto": "Forecast gain",
    "found": "Found",
    "goal": "Bound",
}


@dataclass(frozen=True)
class Advice:
    stop: bool
    state: Literal["starting", "missing_class", "one_class", "not_learning", "keep_going", "stop", "finished"]
    #: The rule that advised the stop, or is nearest to it.
    rule: str
    #: The number of labels at which it did.
    stop_at: int | None
    #: How near the stop is, from 0 to 1.
    progress: float
    #: The points that labeling the rest would add; for numbers, the fall of the RMSE.
    gain: float | None
    labels_to_go: tuple[int, int] | None
    #: How right the predictions are for the items without a label, with the two ends of its 95% interval.
    rest: tuple[float, float, float] | None = None
    #: With the goal "find".
    found: int | None = None
    at_most_left: int | None = None
    #: With the goal "complete": the accuracy of the whole set, once it is proven.
    certified: float | None = None
    #: For each class, or for the mean of numbers: the estimate, and the two ends of its 95% interval.
    proportions: Sequence[tuple[float | None, float, float]] = ()
    #: With guesses: their accuracy, or for numbers their RMSE, with the two ends of its 95% interval.
    guess_score: tuple[float, float, float] | None = None
    #: After a merge: "overlap", "agreed", "kappa" and "conflicts".
    agreement: dict[str, float | None] | None = None


def draw(axes: Any, curve: Curve, label: str | None = None) -> Any:
    (line,) = axes.plot(curve["labels"], curve["value"], label=label)
    if "low" in curve:
        axes.fill_between(
            curve["labels"], curve["low"], curve["high"], color=line.get_color(), alpha=0.15, linewidth=0
        )
    if "threshold" in curve:
        axes.plot(curve["labels"], curve["threshold"], color="grey", linestyle="--", label="Threshold")
    return line


def new_figure(panels: int) -> tuple[Any, Sequence[Any]]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 2 + 1.8 * panels), layout="constrained")
    column = figure.subplots(panels, 1, sharex=True, squeeze=False)[:, 0]
    column[-1].set_xlabel("Labels")
    return figure, column


class Curves(dict[str, Curve]):
    """Each curve by its name."""

    def __init__(self, curves: Mapping[str, Curve], stop_at: int | None) -> None:
        super().__init__(curves)
        self.stop_at = stop_at

    def figure(self) -> Any:
        """A matplotlib Figure with a panel for each curve."""
        figure, column = new_figure(max(1, len(self)))
        for axes, (name, curve) in zip(column, self.items()):
            draw(axes, curve)
            axes.set_ylabel(TITLES.get(name, name), parse_math=False)
            if self.stop_at is not None:
                axes.axvline(self.stop_at, color="black", linestyle=":", label="Stop")
            if self.stop_at is not None or "threshold" in curve:
                axes.legend()
        return figure


def split_status(status: dict[str, Any]) -> tuple[Advice, Curves]:
    curves = status.pop("curves")
    advice = Advice(**status)
    return advice, Curves(curves, advice.stop_at)
