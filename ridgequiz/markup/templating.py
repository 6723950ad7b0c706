"""Loads Jinja2 templates: an instructor's own first, then the bundled ones."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import MethodType
from typing import Any, TypeVar

import jinja2
from jinja2.runtime import Context, Macro
from jinja2.sandbox import SandboxedEnvironment

from ridgequiz import __version__
from ridgequiz.bundled import TEMPLATES
from ridgequiz.errors import BadInput

T = TypeVar("T")

_ESCAPED = (".html.j2", ".svg.j2", ".xml.j2")
# The output of sha256sum for the templates of every release.
_RELEASED = Path(__file__).with_name("released_templates.txt")
# A template is given a new edition when copies of the last would print something untrue.
_EDITION = re.compile(r"<# *Edition (\d+)")
# Copies from before a template had this line are true only of the usual objective.
_FOLLOWS_OBJECTIVE = re.compile(r"<# *Follows the bank's objective")
_IMPORTED = re.compile(r"<%[-+]? *(?:import|from|include) +[\"']([^\"']+)")

# Jinja adds these to a call within a loop or a block.
_FOR_THE_CONTEXT = {"_loop_vars", "_block_vars"}

_Source = tuple[str, str | None, Callable[[], bool] | None]


class _Loader(jinja2.BaseLoader):
    """Takes an instructor's copy of a template if they have edited it, and else the bundled one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._own = jinja2.FileSystemLoader([folder] if folder else [], encoding="utf-8-sig")
        self._bundled = jinja2.FileSystemLoader(TEMPLATES, encoding="utf-8-sig")
        self.edited: dict[str, None] = {}  # the names of the copies in use, in order
        self.usual_only: set[str] = set()  # those of them that know no other objective

    def get_source(self, environment: jinja2.Environment, template: str) -> _Source:
        try:
            own = self._own.get_source(environment, template)
        except jinja2.TemplateNotFound:
            return self._bundled.get_source(environment, template)
        try:
            bundled = self._bundled.get_source(environment, template)
        except jinja2.TemplateNotFound:
            return own
        if own[0] == bundled[0] or _is_released(template, own[0]):
            return bundled
        edition = _EDITION.findall(bundled[0])
        if edition and edition != _EDITION.findall(own[0]):
            raise BadInput(
                f"{own[1]} was written for another version of ridgequiz, and could print something "
                f"untrue: it is not marked as edition {edition[0]}. Move it out of the folder, "
                f"copy it again with 'ridgequiz templates {self._folder}', and repeat your edits."
            )
        self.edited[template] = None
        if _FOLLOWS_OBJECTIVE.search(bundled[0]) and not _FOLLOWS_OBJECTIVE.search(own[0]):
            self.usual_only.add(template)
        return own


def _is_released(name: str, source: str) -> bool:
    """Whether `source` is the template `name` exactly as some release had it."""
    line = f"{sha256(source.encode()).hexdigest()}  {name}"
    return line in _RELEASED.read_text(encoding="utf-8").splitlines()


class _Sandbox(SandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja asks a dozen questions of every attribute, which took a sixth of the time spent on
        # feedback. None of them concerns a record's public attributes.
        kind: type = type(obj)
        if _is_record(kind) and attribute[0] != "_":
            try:
                return getattr(obj, attribute)
            except AttributeError:
                pass
        return super().getattr(obj, attribute)

    def call(self, context: Context, obj: Any, /, *values: Any, **named: Any) -> Any:
        # Likewise of every call. A template's own macro is as safe as the template.
        if named.keys() <= _FOR_THE_CONTEXT:
            if type(obj) is Macro:
                return obj(context.eval_ctx, *values)
            owner: type = type(obj.__self__ if type(obj) is MethodType else None)
            if _is_record(owner):
                return obj(*values)
        return super().call(context, obj, *values, **named)


class _BytecodeCache(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes as long as using them, so it is done once per user."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):  # a cache is no reason to fail
            super().dump_bytecode(bucket)


@cache
def _is_record(kind: type) -> bool:
    """Whether the class has fields or is one of ours, and is not text.

    Text is left to the sandbox, which must guard its `format`.
    """
    has_fields = hasattr(kind, "__dataclass_fields__") or hasattr(kind, "__struct_fields__")
    return (has_fields or kind.__module__.startswith("ridgequiz.")) and not issubclass(kind, str)


def _bytecode_cache() -> _BytecodeCache | None:
    with suppress(OSError, RuntimeError):
        return _BytecodeCache(pattern=f"ridgequiz-{__version__}-%s")
    return None


class Templates:
    """Templates use `<< value >>`, `<% statement %>` and `<# comment #>`.

    Jinja's own delimiters collide with LaTeX: `\\frac{{ a }}{2}` would silently lose its braces.
    """

    def __init__(self, folder: Path | None = None, filters: Mapping[str, Any] | None = None):
        if folder is not None and not folder.is_dir():
            raise BadInput(f"{folder} is not a folder. Name the folder that holds your templates.")
        self.folder = folder
        self._loader = _Loader(folder)
        self.environment = _Sandbox(
            loader=self._loader,
            variable_start_string="<<",
            variable_end_string=">>",
            block_start_string="<%",
            block_end_string="%>",
            comment_start_string="<#",
            comment_end_string="#>",
            undefined=jinja2.StrictUndefined,
            autoescape=lambda name: name is not None and name.endswith(_ESCAPED),
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_bytecode_cache(),
        )
        self.environment.filters.update(filters or {})

    def render(self, name: str, /, **values: Any) -> str:
        return self.run(name, lambda: self.environment.get_template(name).render(values))

    def text(self, name: str) -> str:
        """Return the source of a file among the templates, such as a stylesheet."""
        return self.run(name, lambda: self._loader.get_source(self.environment, name)[0])

    def macro(self, template: str, name: str) -> Callable[..., str]:
        macro = self.macros(template).get(name)
        if macro is None:
            raise BadInput(f"The template {template} needs a macro '{name}'.{self.advice}")
        return lambda *values, **named: self.run(template, lambda: macro(*values, **named))

    def macros(self, source: str | Path) -> dict[str, Macro]:
        """The macros of a template, given by its name or, from another package, by its path."""

        def load() -> jinja2.Template:
            if isinstance(source, Path):
                return self.environment.from_string(source.read_text(encoding="utf-8-sig"))
            return self.environment.get_template(source)

        module = self.run(str(source), lambda: load().module)
        return {name: macro for name, macro in vars(module).items() if isinstance(macro, Macro)}

    def require_objectives(self, sources: Iterable[str | Path]) -> None:
        """Raise BadInput if these loaded templates use a copy that knows only RSS + λβ'β."""
        waiting, seen = [*sources] if self._loader.usual_only else [], set[str | Path]()
        while waiting:
            seen.add(source := waiting.pop())
            if source in self._loader.usual_only:
                raise BadInput(
                    f"{self.folder}/{source} was written for the objective RSS + λβ'β, and would "
                    "print something untrue of this bank's. Move it out of the folder, copy it "
                    f"again with 'ridgequiz templates {self.folder}', and repeat your edits."
                )
            text = source.read_text("utf-8-sig") if isinstance(source, Path) else self.text(source)
            waiting += set(_IMPORTED.findall(text)) - seen

    def run(self, name: str, action: Callable[[], T]) -> T:
        """Call `action`, turning a fault in the template `name` into BadInput."""
        try:
            return action()
        except jinja2.TemplateSyntaxError as fault:
            raise BadInput(
                f"{fault.filename or name}, line {fault.lineno}: {fault.message} Mend the template."
            ) from fault
        except (jinja2.TemplateError, TypeError, ArithmeticError, UnicodeError) as fault:
            raise BadInput(
                f"The template {name} failed: {fault}. Mend the template.{self.advice}"
            ) from fault

    @property
    def advice(self) -> str:
        """A sentence to end a template's fault with, naming any edited copies that are in use."""
        if not self._loader.edited:
            return ""
        return (
            f" If your {' or '.join(self._loader.edited)} came from an earlier version, move it "
            f"out of the folder and copy it again with 'ridgequiz templates {self.folder}'."
        )
