from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

version: str

class PlateauError(ValueError): ...

def sounds_wanted(class_name: str, /) -> bool: ...

class Settings:
    model: str
    kernel: str
    sampler: str
    rules: list[str]
    goal: str
    seed: int
    def __init__(self, task: str, options: Mapping[str, object], /) -> None: ...
    @staticmethod
    def stored(fields: Mapping[str, object], /) -> Settings: ...
    def add_methods(
        self, models: Mapping[str, object], samplers: Mapping[str, object], rules: Mapping[str, object], /
    ) -> None: ...

class Table:
    def __init__(
        self, columns: Sequence[tuple[str, str, bool, object]], rows: int, embeddings: ArrayLike | None, /
    ) -> None: ...

class Features:
    @staticmethod
    def dense(rows: ArrayLike, /) -> Features: ...
    @staticmethod
    def sparse(rows: object, /) -> Features: ...
    def matrix(self) -> Any: ...

class FeatureMap:
    def __init__(self, table: Table, settings: Settings, paper: bool, /) -> None: ...
    @staticmethod
    def described(blocks: Sequence[Mapping[str, object]], table: Table, /) -> FeatureMap: ...
    def apply(self, table: Table, /) -> Features: ...

class Learner:
    def __init__(self, features: Features, class_count: int, settings: Settings, /) -> None: ...
    def ask(self, count: int, /) -> list[int]: ...
    def tell(self, item: int, target: float, /) -> None: ...
    def tell_set(self, item: int, classes: Sequence[int], /) -> None: ...
    def status(self) -> dict[str, Any]: ...
    def final_labels(self) -> list[float]: ...
    def predict(
        self, features: Features, has_classes: bool, /
    ) -> tuple[list[float], NDArray[np.float32], float | None]: ...
    def rounds(self) -> list[dict[str, Any]]: ...

class OutsideLoop:
    def __init__(self, settings: Settings, /) -> None: ...
    def update(
        self, probabilities: ArrayLike, items: Sequence[int], targets: Sequence[int], /
    ) -> dict[str, Any]: ...
    def curve(self, rule: str, settings: Settings, /) -> dict[str, list[float]]: ...

class Grid:
    def __init__(
        self,
        settings: Settings,
        protocol: str,
        models: list[str],
        samplers: list[str],
        own: list[str],
        repeats: int,
        /,
    ) -> None: ...

class Simulation:
    def __init__(
        self,
        features: Features,
        classes: list[str],
        rows: list[int],
        sets: list[list[int]],
        protocol: str,
        settings: Settings,
        /,
    ) -> None: ...
    def run(
        self,
        grid: Grid,
        settings: Settings,
        begin: Callable[[], None],
        take: Callable[[dict[str, Any]], None],
        /,
    ) -> dict[str, Any]: ...

class Items:
    def __init__(
        self,
        originals: Sequence[int],
        reserve: Sequence[int],
        additions: Sequence[int],
        share: Sequence[int],
        common: Sequence[int],
        /,
    ) -> None: ...
    def part_unlike(self, roles: Sequence[tuple[str, str]], cells_of: Callable[[int], bytes]) -> None: ...

def replay_project(
    settings: Settings,
    items: Items,
    events: Sequence[object],
    rounds: Sequence[Mapping[str, object]],
    test_targets: Sequence[float],
    test_sets: Sequence[int],
    /,
) -> dict[str, Any]: ...
