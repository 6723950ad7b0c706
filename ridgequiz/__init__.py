"""Exam practice for ridge regression: exact problems, worked solutions and fair marking."""

from typing import TYPE_CHECKING, Any

from ridgequiz.errors import BadInput, UnreadableAnswer

if TYPE_CHECKING:
    from ridgequiz.api import generate, grade, problem, read_answer

__version__ = "0.1.0"
__all__ = ["BadInput", "UnreadableAnswer", "generate", "grade", "problem", "read_answer"]


def __getattr__(name: str) -> Any:
    # Importing SymPy takes longer than many commands do, so it waits until it is needed.
    if name not in __all__:
        raise AttributeError(f"module 'ridgequiz' has no attribute '{name}'")
    from ridgequiz import api

    globals()[name] = getattr(api, name)
    return globals()[name]
