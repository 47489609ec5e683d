"""Active learning that says when to stop. The manual is docs/python.md in Plateau's source."""

from . import _core
from ._core import PlateauError
from .curves import Advice, Curves
from .learner import ActiveLearner
from .methods import Query
from .model import ExportedModel, load_model
from .project import Project, read_project
from .simulation import Comparison, MethodResult, simulate
from .stopper import Stopper

__version__ = _core.version
__all__ = [
    "ActiveLearner",
    "Advice",
    "Comparison",
    "Curves",
    "ExportedModel",
    "MethodResult",
    "PlateauError",
    "Project",
    "Query",
    "Stopper",
    "load_model",
    "read_project",
    "simulate",
]
