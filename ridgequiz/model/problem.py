"""A problem as it is set: givens, the parts asked, and the rules for marking them."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import msgspec

from ridgequiz.answers.comparing import Target
from ridgequiz.answers.shapes import Value, Written
from ridgequiz.answers.storing import stored
from ridgequiz.exact import Rational
from ridgequiz.model.family import Family, Level
from ridgequiz.model.givens import Givens
from ridgequiz.model.part import Earlier, Mistake, Option, Part
from ridgequiz.model.scheme import Scheme, plain_marks
from ridgequiz.model.symbols import Symbols


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """Use `dataclasses.replace` for a copy with fewer parts, other marks or another scheme."""

    family: Family
    given: Givens
    parts: tuple[Part, ...]
    scheme: Scheme = field(default_factory=Scheme)
    level: Level | None = None
    preface: str | None = None  # an instructor's own Markdown, before the template's statement
    statement: str | None = None  # the same, in place of it
    entry: str | None = None  # the id of the bank entry that it came from
    # A stored key's answers that the family no longer gives. They stand until someone chooses.
    issued: Mapping[str, Value] | None = None
    symbols: Symbols | None = None  # the course's own letters for β, λ and t

    @classmethod
    def of(cls, family: Family, given: Givens, level: Level | None = None) -> "Problem":
        """The problem that asks every part."""
        return cls(family, given, given.all_parts, level=level)

    @property
    def answers(self) -> Mapping[str, Value]:
        """The key, for every part of the family, asked or not."""
        return {**self.given.key, **self.issued} if self.issued else self.given.key

    @cached_property
    def marks(self) -> Rational:
        return Rational(sum([part.marks for part in self.parts]))

    @cached_property
    def letters(self) -> Mapping[str, str]:
        """The letter printed beside each part, by id."""
        return {part.id: chr(ord("a") + index) for index, part in enumerate(self.parts)}

    @cached_property
    def targets(self) -> Mapping[str, Target]:
        """The key to each part that is not marked by hand."""
        return {
            part.id: self.target(part, self.answers[part.id])
            for part in self.parts
            if not part.by_hand
        }

    def part(self, part_id: str) -> Part:
        return next(part for part in self.parts if part.id == part_id)

    def corrected(self, part_ids: Collection[str]) -> "Problem":
        """Return a copy whose key to these parts is the family's, in place of the `issued` one."""
        parts = []
        for part in self.parts:
            key = self.target(part, self.given.key[part.id]) if part.options else None
            if key and part.id in part_ids and not any(key.equals(it.value) for it in part.options):
                part = replace(part, options=(*part.options, Option(key.value)))
            parts.append(part)
        issued = {id: value for id, value in (self.issued or {}).items() if id not in part_ids}
        return replace(self, parts=tuple(parts), issued=issued or None)

    def target(self, part: Part, value: Value) -> Target:
        return Target(value, self.scheme.decimals, part.unordered)

    def right_letter(self, part: Part) -> str:
        """The right option of a part set as multiple choice."""
        key = self.targets[part.id]
        return next(
            letter for letter, option in part.lettered_options.items() if key.equals(option.value)
        )

    def mistaken_values(self, part: Part, mistake: Mistake, earlier: Earlier) -> Iterator[Value]:
        """The answers that a mistake gives after `earlier`, less any that happen to be right."""
        key = self.targets[part.id]
        try:
            for value in mistake.answers(earlier):
                if not key.equals(value) and not (part.accepts and part.accepts(value)):
                    yield value
        except (ArithmeticError, ValueError):
            return  # the method breaks down on these numbers, so no student reaches an answer

    def wrong_answers(self, part: Part) -> list[tuple[str, Target]]:
        """The id and value of each mistake that has no test, made after right earlier answers."""
        return _wrong_answers(self, part.id)

    def to_dict(self) -> dict[str, Any]:
        """Everything needed to mark the problem, ready for JSON."""
        optional = {
            name: getattr(self, name) for name in ("level", "preface", "statement", "entry")
        }
        if self.family.definition:
            optional["definition"] = _parsed(self.family.definition)
        optional["symbols"] = self.symbols and msgspec.to_builtins(self.symbols)
        return {
            "family": self.family.name,
            "given": self.given.to_dict(),
            "answers": {part_id: stored(key.value) for part_id, key in self.targets.items()},
            "parts": [_part_to_dict(part) for part in self.parts],
            "marking": self.scheme.to_dict(),
            **{name: value for name, value in optional.items() if value is not None},
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._traits() == other._traits()

    def _traits(self) -> tuple[object, ...]:
        """Return all that `to_dict` depends on, which is far quicker to compare."""
        parts = [(it.id, it.shape, it.marks, it.prompt, it.options) for it in self.parts]
        words = self.level, self.preface, self.statement, self.entry, self.symbols
        return (
            self.family.name,
            self.family.definition,
            self.given,
            parts,
            self.scheme,
            words,
            self.issued,
        )

    def __hash__(self) -> int:
        return hash(self.given)

    def __repr__(self) -> str:
        return f"<Problem {self.family.name} {self.given.to_dict()}>"


_parsed = lru_cache(256)(json.loads)


# Bounded, so that a class with a paper each does not keep every problem's mistakes in memory.
@lru_cache(maxsize=2_500)
def _wrong_answers(problem: Problem, part_id: str) -> list[tuple[str, Target]]:
    part = problem.part(part_id)
    return [
        (mistake.id, problem.target(part, value))
        for mistake in part.all_mistakes
        if mistake.test is None
        for value in problem.mistaken_values(part, mistake, problem.answers)
    ]


def _part_to_dict(part: Part) -> dict[str, Any]:
    data: dict[str, Any] = {"id": part.id, "marks": plain_marks(part.marks)}
    if part.prompt is not None:
        data["prompt"] = part.prompt
    if isinstance(part.shape, Written):
        data["model"] = part.shape.model
        if rubric := part.shape.rubric:
            data["rubric"] = [{"text": it.text, "marks": plain_marks(it.marks)} for it in rubric]
    if part.options:
        data["options"] = [
            {"letter": letter, "value": stored(option.value), "mistake": option.mistake}
            for letter, option in part.lettered_options.items()
        ]
    return data
