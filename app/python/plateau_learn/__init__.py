"""Active learning that says when to stop. The manual is docs/python.md in Plateau's source."""

from . import _qt  # noqa: F401

# isort: split
from . import _core
from ._core import PlateauError
from .chat import GuessPreview, GuessRun, GuessTrial, guess, preview_guesses, try_guesses
from .curves import Advice, Curves
from .grouping import Theme, themes
from .learner import ActiveLearner, Mistake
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
    "GuessPreview",
    "GuessRun",
    "GuessTrial",
    "MethodResult",
    "Mistake",
    "PlateauError",
    "Project",
    "Query",
    "Stopper",
    "Theme",
    "guess",
    "load_model",
    "preview_guesses",
    "read_project",
    "simulate",
    "themes",
    "try_guesses",
]
