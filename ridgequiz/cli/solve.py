"""`ridgequiz solve`."""

from typing import Any

import click

from ridgequiz.cli import options
from ridgequiz.cli.givens import givens, problem_from
from ridgequiz.cli.screen import show


@click.command("solve")
@givens
@options.as_json
def command(as_json: bool, **given: Any) -> None:
    """Work a problem with your own numbers, step by step.

    \b
    Example:
      ridgequiz solve --xtx "2 1; 1 2" --xty "4, 2" --yty 8 --t 13/8
      ridgequiz solve --data houses.csv --response price --lambda 0.5
    """
    problem = problem_from(**given)
    if as_json:
        options.print_json(problem.to_dict())
        return
    from ridgequiz.model.wording import standard_wording

    wording = standard_wording()
    answers = "\n".join(f"- {part.id}: {wording.answer(problem, part)}" for part in problem.parts)
    show(f"{wording.statement(problem)}\n\n{wording.solution(problem)}\n\n### Answers\n\n{answers}")
