"""Has a chat model guess the labels of a project.

`endpoint` is the address before /chat/completions, and `llm` the model's name there. Naming them is the
agreement to send. The key, if the service needs one, is PLATEAU_LLM_KEY.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from . import _core


@dataclass(frozen=True)
class GuessPreview:
    items: int
    columns: list[str]
    #: Roughly, for all the items.
    tokens: int
    #: The request about the first item.
    prompt: str


@dataclass(frozen=True)
class GuessTrial:
    tried: int
    agreed: int
    #: The answers that were no label.
    failed: int
    #: Only for numbers.
    mean_error: float | None
    #: By row: the person's label, and the model's answer.
    misses: dict[int, tuple[str, str]]


@dataclass(frozen=True)
class GuessRun:
    guessed: int
    #: The items that were refused, or whose answer was no label.
    failed: int
    #: The items that have not been asked about yet.
    left: int
    first_failure: str


def _file(project: str | os.PathLike[str]) -> str:
    return str(Path(project).resolve(strict=True))


def preview_guesses(
    project: str | os.PathLike[str], *, limit: int | None = None, again: bool = False
) -> GuessPreview:
    """What `guess` would send. Nothing is sent."""
    return GuessPreview(**_core.preview_guesses(_file(project), limit, again))


def try_guesses(project: str | os.PathLike[str], endpoint: str, llm: str, *, parallel: int = 4) -> GuessTrial:
    """Compares the model's answers with up to 20 labels that are not in its prompt. Nothing is saved."""
    return GuessTrial(**_core.try_guesses(_file(project), _core.ChatService(endpoint, llm, parallel)))


def guess(
    project: str | os.PathLike[str],
    endpoint: str,
    llm: str,
    *,
    limit: int | None = None,
    again: bool = False,
    parallel: int = 4,
) -> GuessRun:
    """Asks about the items that have no guess yet, or with `again` about all. Each answer is saved at once."""
    return GuessRun(**_core.guess(_file(project), _core.ChatService(endpoint, llm, parallel), limit, again))
