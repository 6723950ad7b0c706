"""Time and peak memory as a class grows tenfold. It takes several minutes, and needs Linux."""

import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import ridgequiz, sat_class


def report(job: str, command: list[str]) -> None:
    """Print the time, and the most memory that the command and its workers held together."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):  # one may end while it is looked at
                workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                peak = max(peak, sum(map(resident_bytes, [str(process.pid), *workers.split()])))
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(command)}")
    print(f"| {job} | {time.perf_counter() - start:.1f} | {peak / 1e6:,.0f} |", flush=True)


def resident_bytes(pid: str) -> int:
    return 1024 * int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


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
