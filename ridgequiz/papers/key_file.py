"""key.json: the numbers and marking rules of every paper issued."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec

from ridgequiz.banks.cover import Cover
from ridgequiz.errors import BadFamily, BadInput
from ridgequiz.model.problem import Problem
from ridgequiz.model.wording import Notation
from ridgequiz.papers.definitions import defined, name_of, referring
from ridgequiz.papers.paper import Key, Paper, Section, Student
from ridgequiz.papers.seats import Seat
from ridgequiz.papers.sheet_layout import Layout
from ridgequiz.papers.stored_problem import restore_problem
from ridgequiz.papers.unsolved import Unsolved, summary_of

KEY_FILE = "key.json"
FORMAT = 1
# A fixed problem is on every paper, and need be solved only once.
_SHARED_PROBLEMS = 1_000


class _Header(msgspec.Struct):
    format: int


class _StoredStudent(msgspec.Struct):
    name: str = ""
    email: str = ""
    accounts: dict[str, str] = {}


class _StoredPaper(msgspec.Struct):
    id: str
    problems: list[msgspec.Raw]
    student: str | None = None
    seat: Seat | None = None
    roster: _StoredStudent = msgspec.field(default_factory=_StoredStudent)
    sections: tuple[Section, ...] = ()
    layout: str | None = None


class _StoredKey(msgspec.Struct):
    papers: list[_StoredPaper] = msgspec.field(name="sheets")
    title: str = Key.title
    instructions: str = ""
    notation: Notation = "prime"
    seed: int | None = None
    cover: Cover | None = None
    recipe: dict[str, Any] | None = None
    export: str | None = None
    definitions: dict[str, dict[str, Any]] = {}
    layouts: tuple[Layout, ...] = ()


class _Restorer:
    """Solves a key's stored problems, given their JSON."""

    def __init__(self, definitions: Mapping[str, Any]) -> None:
        self._definitions = definitions
        self.restore = lru_cache(_SHARED_PROBLEMS)(
            partial(restore_problem, definitions=definitions)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """All the papers that are sent to another process share one there too."""
        return _restorer_for, (msgspec.json.encode(self._definitions),)


@lru_cache(1)
def _restorer_for(definitions: bytes) -> _Restorer:
    return _Restorer(msgspec.json.decode(definitions))


def key_bytes(key: Key) -> bytes:
    stored: dict[str, Any] = {"format": FORMAT} | {
        it.name: getattr(key, it.name) for it in fields(key)
    }
    if key.cover is None:
        del stored["cover"]
    definitions: dict[str, Any] = {}
    stored["recipe"] = _with_entries(key.recipe, lambda entry: referring(entry, definitions))
    papers = [_paper_to_dict(paper, definitions) for paper in stored.pop("papers")]
    stored |= ({"definitions": definitions} if definitions else {}) | {"sheets": papers}
    text = msgspec.json.format(msgspec.json.encode(stored), indent=1)
    if layouts := {paper.layout.id: paper.layout for paper in key.papers if paper.layout}:
        # A line each: indented, one layout would take thousands.
        lines = b",\n  ".join(map(msgspec.json.encode, layouts.values()))
        text = text.removesuffix(b"\n}") + b',\n "layouts": [\n  ' + lines + b"\n ]\n}"
    return text + b"\n"


def key_path(place: Path) -> Path:
    """Return the key file, given either the file or its folder."""
    return place if place.is_file() else place / KEY_FILE


def load_key(place: Path) -> Key:
    """Return the key in a folder or file, with every problem solved and so checked."""
    key = open_key(place)
    papers = [replace(paper, problems=tuple(paper.problems)) for paper in key.papers]
    return replace(key, papers=tuple(papers))


def open_key(place: Path) -> Key:
    """Return the key in a folder or file. Each paper is solved only when it is first used."""
    path = key_path(place)
    if not path.is_file():
        raise BadInput(f"There is no {KEY_FILE} in {place}. Name the folder that holds the key.")
    with _damage_reported(path):
        text = path.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).format
        if version == FORMAT:
            return _restore(msgspec.json.decode(text, type=_StoredKey), path)
        if version < FORMAT:
            raise ValueError(f"there is no format {version}")
    raise BadInput(
        f"{path} has format {version}, from a newer ridgequiz; this one reads format {FORMAT}. "
        "Upgrade ridgequiz."
    )


@contextmanager
def _damage_reported(path: Path, where: str = "") -> Iterator[None]:
    try:
        yield
    except BadFamily as fault:
        raise BadInput(f"{path}: {fault}") from None
    except (ValueError, RecursionError, msgspec.DecodeError) as fault:
        raise BadInput(
            f"{path} is damaged: {where}{str(fault).rstrip('.')}. Restore it from a copy."
        ) from None


def _with_entries(recipe: Mapping[str, Any] | None, changed: Callable[[Any], Any]) -> Any:
    """Return the recipe with a change to each entry that has a definition."""
    if recipe is None or not isinstance(entries := recipe.get("entries"), list):
        return recipe
    entries = [changed(it) if isinstance(it, dict) and "definition" in it else it for it in entries]
    return {**recipe, "entries": entries}


def _paper_to_dict(paper: Paper, definitions: dict[str, Any]) -> dict[str, Any]:
    stored: dict[str, Any] = {"id": paper.id, "student": paper.student and paper.student.id}
    if student := paper.student:
        stored["roster"] = _StoredStudent(student.name, student.email, dict(student.accounts))
    if paper.seat:
        stored["seat"] = paper.seat
    if paper.sections:
        stored["sections"] = paper.sections
    if paper.layout:
        stored["layout"] = paper.layout.id
    return stored | {"problems": [referring(it.to_dict(), definitions) for it in paper.problems]}


def _restore(stored: _StoredKey, path: Path) -> Key:
    definitions = stored.definitions
    if changed := [name for name in definitions if name != name_of(definitions[name])]:
        raise ValueError(f"the definition {changed[0]} has been changed")
    restorer = _Restorer(definitions)
    layouts = {layout.id: layout for layout in stored.layouts}
    papers = tuple(_restore_paper(paper, path, restorer, layouts) for paper in stored.papers)
    if not papers:
        raise ValueError("it has no sheets")
    if len({paper.id for paper in papers}) < len(papers):
        raise ValueError("two sheets have the same id")
    values: dict[str, Any] = msgspec.structs.asdict(stored) | {"papers": papers}
    del values["definitions"], values["layouts"]
    values["recipe"] = _with_entries(
        stored.recipe, lambda it: it | {"definition": defined(it["definition"], definitions)}
    )
    return Key(**values)


def _restore_paper(
    stored: _StoredPaper,
    path: Path,
    restorer: _Restorer,
    layouts: Mapping[str, Layout],
) -> Paper:
    if not stored.problems:
        raise ValueError(f"sheet {stored.id} has no problems")
    summaries = [summary_of(bytes(raw)) for raw in stored.problems]
    problems = Unsolved(summaries, partial(_solved, stored, path, restorer))
    details = msgspec.structs.asdict(stored.roster)
    student = None if stored.student is None else Student(stored.student, **details)
    layout = layouts.get(stored.layout or "")
    asked = [(n, part.id) for n, it in enumerate(summaries, 1) for part in it.parts if layout]
    if stored.layout and not (layout and layout.holds(asked)):
        raise ValueError(f"the layout of sheet {stored.id} is missing, or does not fit it")
    return Paper(stored.id, problems, student, stored.sections, stored.seat, layout)


def _solved(paper: _StoredPaper, path: Path, restorer: _Restorer, index: int) -> Problem:
    with _damage_reported(path, f"sheet {paper.id}, problem {index + 1}: "):
        return restorer.restore(bytes(paper.problems[index]))
