"""Groups similar items."""

import operator
from typing import NamedTuple

from .features import Data, Featurizer
from .methods import Methods


class Theme(NamedTuple):
    """A group of similar items."""

    #: What sets it apart, most telling first. Pictures and vectors have none.
    words: list[str]
    #: The row numbers of the whole group, most typical first.
    items: list[int]


def themes(data: Data, n: int = 10, *, encoder: str | None = None) -> list[Theme]:
    """Up to `n` groups of similar items, largest first. `encoder` is as for an ActiveLearner."""
    settings = Methods().settings("classify", {} if encoder is None else {"encoder": encoder}, [])
    featurizer = Featurizer(data, settings, [], standardize=True)
    found = featurizer.features.themes(featurizer.table(data), max(operator.index(n), 0))
    return [Theme(*fields) for fields in found]
