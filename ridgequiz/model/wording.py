"""A problem's words, as Markdown with LaTeX, from the macros of its family's template."""

from functools import cache
from pathlib import Path
from string import digits
from typing import Any, Literal

from jinja2.runtime import Macro
from msgspec import Struct

from ridgequiz.answers.shapes import Value
from ridgequiz.errors import BadInput
from ridgequiz.markup.templating import Templates
from ridgequiz.model.family import Family
from ridgequiz.model.filters import FILTERS
from ridgequiz.model.objective import USUAL
from ridgequiz.model.part import Earlier, Part
from ridgequiz.model.penalised import objective_of
from ridgequiz.model.problem import Problem
from ridgequiz.model.renaming import renamed, renamed_formula, with_ridge

Notation = Literal["prime", "transpose"]

# Macros that every family shares, and may replace.
_SHARED = ("marking.md.j2", "formulas.md.j2", "forms/objective.md.j2")


class Passage(Struct, frozen=True):
    """A step of a solution, or why a method fails."""

    title: str
    body: str


class Wording:
    """Calls the macros of each family's template, in one notation.

    A macro takes by name the values that it needs, such as `g`, the givens. Templates
    write transposes as `^\\top`, what joins the diagonal of X'X as `\\ridge`, and the usual
    symbols, which are then renamed.
    """

    def __init__(self, notation: Notation = "prime", folder: Path | None = None) -> None:
        self.notation = notation
        self.templates = Templates(folder, FILTERS)
        self._macros: dict[tuple[str | Path, ...], dict[str, tuple[str, Macro]]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the templates for itself."""
        return Wording, (self.notation, self.templates.folder)

    def mistake(
        self,
        problem: Problem,
        part: Part,
        mistake_id: str,
        answer: Value,
        own: Earlier | None = None,
    ) -> Passage:
        """Return the mistake's name, which has no numbers in it, and why `answer` fails.

        `own` holds the student's earlier answers, if the mistake starts from them. A macro
        without `earlier` or `from_own` assumes the key's, so only its name is sure to be true.
        """
        name, macros = "mistake_" + mistake_id.replace("-", "_"), self._macros_of(problem.family)
        listed = any(mistake.id == mistake_id for mistake in part.mistakes)
        if "mistake_any" in macros and (listed or name not in macros):
            name = "mistake_any"
        offered = {"part": part.id, "answer": answer, "earlier": own or problem.answers}
        offered["id"] = mistake_id
        title, _, body = self.say(problem, name, from_own=own is not None, **offered).partition(
            "\n"
        )
        if own and not {"earlier", "from_own"} & {
            *self._macros_of(problem.family)[name][1].arguments
        }:
            body = ""
        return Passage(title, " ".join(body.split()))

    def say(self, problem: Problem, name: str, /, **offered: Any) -> str:
        """Call a macro of the problem's family."""
        macros = self._macros_of(problem.family)
        if name not in macros:
            raise BadInput(
                f"The template of the family '{problem.family.name}' needs a macro '{name}'."
                + self.templates.advice
            )
        template, macro = macros[name]
        objective = objective_of(problem.given) or USUAL
        if not objective.usual:
            self.templates.require_objectives(_sources(problem.family))
        offered["g"] = problem.given
        wanted = {
            argument: offered[argument] for argument in macro.arguments if argument in offered
        }
        words = self.templates.run(template, lambda: macro(**wanted)).strip()
        words = with_ridge(words, objective.on_lambda.tex)
        if name.startswith("symbol_") or name == "formula":  # that is LaTeX with no $ round it
            words = renamed_formula(words, problem.symbols)
        elif "cause" not in wanted:  # that quotes what the student typed
            words = renamed(words, problem.symbols)
        return words.replace(r"^\top", "'") if self.notation == "prime" else words

    def offers(self, problem: Problem, name: str) -> bool:
        """Whether the problem's family has a macro that it could do without."""
        return name in self._macros_of(problem.family)

    def about(self, problem: Problem, part: Part, kind: str) -> str:
        """Call the macro KIND_PART. Parts such as claim1 may share one that takes `number`."""
        name = f"{kind}_{part.id}"
        if f"{kind}_any" in self._macros_of(problem.family):
            return self.say(problem, f"{kind}_any", id=part.id, options=bool(part.options))
        if name in self._macros_of(problem.family) or not name[-1].isdigit():
            return self.say(problem, name, options=bool(part.options))
        stem = name.rstrip(digits)
        return self.say(problem, stem, number=int(name.removeprefix(stem)))

    def _macros_of(self, family: Family) -> dict[str, tuple[str, Macro]]:
        own = tuple(_sources(family))
        if own not in self._macros:
            self._macros[own] = {
                name: (str(source), macro)
                for source in reversed(own)
                for name, macro in self.templates.macros(source).items()
            }
        return self._macros[own]


def _sources(family: Family) -> list[str | Path]:
    return [*(family.templates or [f"families/{family.name}.md.j2"]), *_SHARED]


@cache
def standard_wording() -> Wording:
    return Wording()
