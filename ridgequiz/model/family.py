"""A kind of problem."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from ridgequiz.errors import BadInput
from ridgequiz.model.dice import Dice
from ridgequiz.model.givens import Givens
from ridgequiz.model.objective import Objective
from ridgequiz.model.penalised import Penalised

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Topic(Struct, frozen=True):
    """What a student chooses to practise."""

    name: str
    title: str
    summary: str


@dataclass(frozen=True)
class Family:
    """`draw(dice, level, predictors)` proposes givens, or None to be asked again.

    A family with no `draw` holds problems whose numbers an instructor supplies.
    """

    name: str
    summary: str
    givens: type[Givens]
    draw: Callable[[Dice, Level, int], Givens | None] | None = None
    main_mistake: str | None = None  # a draw must give it a wrong answer
    predictors: tuple[int, ...] = (2, 3)  # the first is the default
    # Searched in order for each macro. By default: families/NAME.md.j2.
    templates: tuple[str | Path, ...] = ()
    # What practice calls it, in words that give no answer away. By default: its name and summary.
    topic: Topic | None = None
    # The JSON of a family that is written in a bank. Keys hold it, and make the family from it.
    definition: str | None = None
    # Whether it is right under any objective: its givens are `Penalised`, or it never mentions λ.
    any_objective: bool = False

    def titled(self, title: str) -> "Family":
        """A copy whose topic has this title, and the family's own name and summary."""
        return replace(self, topic=Topic(self.name, title, self.summary))

    def propose(
        self, dice: Dice, level: Level, predictors: int, objective: Objective | None
    ) -> Givens | None:
        """Return a draw, stated under the objective if there is one, or None to be asked again."""
        given = self.draw(dice, level, predictors) if self.draw else None
        if objective and self.any_objective and isinstance(given, Penalised):
            return given.under(objective, dice)
        return given

    def require_objective(self, objective: Objective | None) -> None:
        """Raise BadInput unless its problems can be set under this objective."""
        if objective and not objective.usual and not self.any_objective:
            raise BadInput(
                f"The family '{self.name}' cannot be set with the objective {objective}. Leave it "
                "out, or give its entry 'objective: {rss: 1, penalty: 1}' to set it as it is."
            )
