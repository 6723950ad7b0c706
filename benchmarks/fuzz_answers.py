"""Coverage-guided fuzzing of the answer reader, with Atheris (`pip install atheris`).

    python benchmarks/fuzz_answers.py -max_total_time=600

A finding is any exception but UnreadableAnswer, or an input that takes over 50 ms of CPU time.
Each kind is printed once, on a line that starts with FINDING, and the run goes on.
"""

import json
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ridgequiz"]):
    from ridgequiz.answers.reading import read
    from ridgequiz.answers.reading.arrays import ANY
    from ridgequiz.answers.shapes import ACTIVE, Choice, Shape
    from ridgequiz.errors import UnreadableAnswer

SLOWEST = 0.050
SHAPES: dict[str, Shape] = {
    "scalar": (),
    "vector2": (2,),
    "vector3": (3,),
    "matrix2": (2, 2),
    "yesno": ACTIVE,
    "choice": Choice(4, (("circle",), ("tilted ellipse",))),
    "vector1": (1,),
    "matrix20": (20, 20),
    "any vector": (ANY,),
    "any matrix": (ANY, ANY),
}
findings: set[str] = set()


def cpu_time(text: str, shape: Shape) -> float:
    start = time.process_time()
    try:
        read(text, shape)
    except UnreadableAnswer:
        pass
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        report(f"{type(error).__name__} in {place.name}, line {place.lineno}", text, shape)
    return time.process_time() - start


def report(kind: str, text: str, shape: Shape) -> None:
    if kind not in findings:
        findings.add(kind)
        print(f"FINDING {kind}: {shape} {text!r}", flush=True)


def try_input(data: bytes) -> None:
    """The first byte picks the shape, and the rest is the answer."""
    shape = list(SHAPES.values())[data[0] % len(SHAPES)] if data else ()
    text = data[1:].decode(errors="ignore")
    # Timed again when slow, since the first run may have paused to compile or to collect garbage.
    if cpu_time(text, shape) > SLOWEST and cpu_time(text, shape) > SLOWEST:
        report(f"slow, starting {text[:8]!r}", text, shape)


def seed(corpus: Path) -> None:
    for path in Path(__file__).parents[1].glob("tests/cases/answer-spellings*.jsonl"):
        for number, line in enumerate(path.read_bytes().splitlines()):
            case = json.loads(line)
            shape = list(SHAPES).index(case["shape"])
            (corpus / f"{path.stem}-{number}").write_bytes(bytes([shape]) + case["text"].encode())


if __name__ == "__main__":
    corpus = Path(tempfile.mkdtemp(prefix="ridgequiz-fuzz-"))
    seed(corpus)
    options = ["-max_len=2001", "-len_control=20", "-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options, *sys.argv[1:]], try_input)
    atheris.Fuzz()
