"""The `ridgequiz` command. A subcommand is the `command` of the module with its name.

They import the rest of ridgequiz inside their functions, so that `--help` is instant.
"""

import codecs
import gc
import sys
import unicodedata
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from ridgequiz import __version__
from ridgequiz.errors import BadInput
from ridgequiz.tuning import tune_process

# In the order in which users meet them.
COMMANDS = (
    "demo",
    "worksheet",
    "solutions",
    "reprint",
    "grade",
    "desk",
    "adjust",
    "course",
    "solve",
    "check",
    "families",
    "bank",
    "templates",
    "export",
    "practice",
    "serve",
)

_PLAIN = {"−": "-", "√": "sqrt", "≈": "~", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "′": "'"}
_PLAIN |= {"⇒": "=>", "→": "->", "‖": "||", "·": "*", "÷": "/", "…": "...", "–": "-", "—": "-"}
_PLAIN |= {"λ": "lambda", "∑": "sum", "∇": "grad ", "∞": "infinity", "’": "'", "•": "-", "⊤": "T"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as fault:
            raise click.ClickException(str(fault)) from fault
        except OSError as fault:
            if fault.filename is None:
                raise
            raise click.ClickException(
                f"{fault.filename}: {fault.strerror}. Check the name and its permissions."
            ) from fault


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="ridgequiz", message="%(prog)s %(version)s")
def main() -> None:
    """Exam practice for ridge regression: exact problems, worked solutions and fair marking.

    \b
    Example:
      ridgequiz worksheet -o week5
      ridgequiz grade week5 week5/answers.xlsx
    """


def run() -> None:
    codecs.register_error("spell", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="spell")
    tune_process()
    try:
        main(prog_name="ridgequiz")
    finally:
        gc.freeze()  # or Python looks through everything for garbage on its way out


def _spell_out(fault: UnicodeError) -> tuple[str, int]:
    """Keeps mathematics legible on a console that cannot show it."""
    assert isinstance(fault, UnicodeEncodeError)
    return "".join(map(_plain, fault.object[fault.start : fault.end])), fault.end


def _plain(character: str) -> str:
    name = unicodedata.name(character, "")
    letters = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    if character in _PLAIN:
        return _PLAIN[character]
    if name.startswith("GREEK"):
        return name.split()[-1].lower()
    if name.startswith("SUPERSCRIPT"):
        return "^" + (letters or "-")
    if "PARENTHESIS" in name or "BRACKET" in name or "VERTICAL" in name:
        return "|"
    return letters or ("" if unicodedata.combining(character) else "-" if "HORIZ" in name else "?")
