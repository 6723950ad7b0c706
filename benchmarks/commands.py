"""Whole commands against one unit, U: the wall time of `python -c "import sympy"`.

Every run of a command lies between two of the unit, and has a new seed. Medians are printed.
To time only some jobs, give words from their names.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from timing import UNIT, ridgequiz, run, sat_class

RUNS = 3


def ten_predictors(seed: int) -> list[str]:
    random = Random(seed)
    *x, y = [[random.randint(-9, 9) for _ in range(30)] for _ in range(11)]

    def products(column: list[int]) -> str:
        return ", ".join(str(sum(map(int.__mul__, column, other))) for other in x)

    xtx = "; ".join(map(products, x))
    return ridgequiz("solve", f"--xtx={xtx}", f"--xty={products(y)}", "--yty=9999", "--t=1/50")


def jobs(scratch: Path) -> dict[str, Callable[[int], list[str]]]:
    """For each job, a function that prepares it and returns its command for a seed."""
    out = scratch / "out"

    def drawn(command: str, *options: object) -> Callable[[int], list[str]]:
        return lambda seed: ridgequiz(
            command, "-f", "correlated", *options, "--seed", seed, "-o", out
        )

    def graded(papers: int, feedback: str) -> Callable[[int], list[str]]:
        def command(_: int) -> list[str]:
            issued = scratch / f"class-{papers}"
            if not issued.exists():
                sat_class(issued, 1000, papers)
            shutil.copytree(issued, out)
            return ridgequiz("grade", out, out / "simulated.csv", "--feedback", feedback)

        return command

    def late(papers: int) -> Callable[[int], list[str]]:
        def command(seed: int) -> list[str]:
            issued = scratch / f"graded-{papers}"
            if not issued.exists():
                run(ridgequiz("grade", issued, sat_class(issued, 1000, papers)))
            shutil.copytree(issued, out)
            headings, *rows = (out / "simulated.csv").read_text(encoding="utf-8-sig").splitlines()
            row = rows[seed].replace("Simulated", "Late")
            (out / "late.csv").write_text(f"{headings}\n{row}", encoding="utf-8")
            return ridgequiz("grade", out, out / "late.csv")

        return command

    def after(job: Callable[[int], list[str]], *words: object) -> Callable[[int], list[str]]:
        def command(seed: int) -> list[str]:
            run(job(seed))
            return ridgequiz(*words)

        return command

    def exam(*options: object) -> Callable[[int], list[str]]:
        roster = scratch / "class.csv"
        roster.write_text("student\n" + "".join(f"s{n:03}\n" for n in range(180)))
        printing = "exam-review", "--roster", roster, "--scan", *options
        return lambda seed: ridgequiz("worksheet", *printing, "--seed", seed, "-o", out)

    thirty, bare = ("worksheet", "-n", 5, "--versions", 30), "--no-solutions"
    classes = {"on one paper": 1, "on 30 versions": 30, "with a paper each": 1000}
    marked, elsewhere = graded(30, "none"), ("-o", out / "new")
    return {
        "`--help`": lambda _: ridgequiz("--help"),
        "`solve`, 10 predictors, irrational λ": ten_predictors,
        "10 problems, PDF": drawn("worksheet", "-n", 10),
        "30 versions of 5 problems, PDF": drawn(*thirty),
        "30 versions, PDF, `--no-solutions`": drawn(*thirty, bare),
        "30 versions, their `solutions` later": after(drawn(*thirty, bare), "solutions", out),
        "30 versions, HTML": drawn(*thirty, "--format", "html"),
        "100 variants, Moodle": drawn("export", "--to", "moodle", "--variants", 100),
        "100 variants, Canvas": drawn("export", "--to", "canvas", "--variants", 100),
        **{f"Grade 1,000 students {it}": graded(n, "none") for it, n in classes.items()},
        **{f"Grade 1,000 {it}, with feedback": graded(n, "html") for it, n in classes.items()},
        **{f"Add a late script to 1,000 {it}": late(n) for it, n in classes.items()},
        "`adjust --drop` for 1,000": after(marked, "adjust", out, "--drop=Q2", "--reason=Unfair"),
        "`course` for 1,000": after(marked, "course", out, *elsewhere),
        "180 papers of `exam-review`, `--scan`": exam(),
        "`reprint` one of 180": after(exam(bare), "reprint", out, "--student=s007", *elsewhere),
        "`bank check machine-learning`": lambda _: ridgequiz("bank", "check", "machine-learning"),
    }


def main(words: list[str]) -> None:
    print("| Job | Seconds | U | U, seconds |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as scratch:
        for name, command_for in jobs(Path(scratch)).items():
            if words and not any(word in name for word in words):
                continue
            units, times = [], []
            for seed in range(RUNS):
                command = command_for(seed)
                units.append(run(UNIT).seconds)
                times.append(run(command).seconds)
                units.append(run(UNIT).seconds)
                shutil.rmtree(Path(scratch, "out"), ignore_errors=True)
            unit, seconds = median(units), median(times)
            print(f"| {name} | {seconds:.2f} | {seconds / unit:.1f} | {unit:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
