"""Runs a command as a user would, and reads what it left."""

from pathlib import Path

from click.testing import CliRunner

from ridgequiz.cli import main


def run(line, status=0, typed=None):
    """Return the output of a command, given as one string or as a list of words and paths."""
    words = line if isinstance(line, str) else list(map(str, line))
    result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
    assert result.exit_code == status, (line, result.output)
    return result.output


def contents(folder="."):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
