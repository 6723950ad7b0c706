"""Finds the templates and banks that come with ridgequiz."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries both folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
BANKS = _ROOT / "banks"
