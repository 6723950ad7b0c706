"""How a key's papers were printed. Its recipe keeps this, for added papers and for feedback."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

import msgspec

from ridgequiz.errors import BadInput
from ridgequiz.papers.paper import Key

Page = Literal["a4", "letter"]
Ending = Literal["pdf", "html", "md", "tex"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)


@dataclass(frozen=True)
class PrintSettings:
    """These names are part of the key's format."""

    formats: tuple[Ending, ...] = ("pdf",)
    paper: Page = "a4"
    separate: bool = False
    templates: str | None = None  # an instructor's own folder
    solutions: bool = True

    def templates_or(self, asked: Path | None) -> tuple[Path | None, str | None]:
        """Return the folder of templates to use, and the name of the key's own if it has gone."""
        if asked or not self.templates:
            return asked, None
        own = Path(self.templates)
        return (own, None) if own.is_dir() else (None, self.templates)


def with_print_settings(key: Key, settings: PrintSettings) -> Key:
    return replace(key, recipe={**(key.recipe or {}), "printing": msgspec.to_builtins(settings)})


def print_settings_of(key: Key) -> PrintSettings:
    try:
        return msgspec.convert((key.recipe or {}).get("printing", {}), PrintSettings)
    except msgspec.ValidationError as fault:
        raise BadInput(f"The key's recipe is damaged: {fault}. Restore it from a copy.") from None
