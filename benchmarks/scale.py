"""Time and peak memory as a class grows tenfold. It takes a few minutes."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import ridgequiz, run, sat_class


def report(job: str, command: list[str]) -> None:
    taken = run(command)
    print(f"| {job} | {taken.seconds:.1f} | {taken.megabytes:,.0f} |", flush=True)


def main() -> None:
    print("| Job | Seconds | Peak MB |\n|---|--:|--:|")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "out")
        for papers in (100, 1_000):
            sheets = ("-f", "correlated", "-n", 5, "--versions", papers)
            report(f"print {papers:,} papers, PDF", ridgequiz("worksheet", *sheets, "-o", folder))
            shutil.rmtree(folder)
        for students, papers in ((1_000, 30), (10_000, 30), (1_000, 1_000), (10_000, 10_000)):
            answers = sat_class(folder, students, papers)
            job = f"grade {students:,} students on {papers:,} papers, with feedback"
            report(job, ridgequiz("grade", folder, answers))
            shutil.rmtree(folder)


if __name__ == "__main__":
    main()
