"""Settings for a process that exists only to run one command."""

import gc
import os


def tune_process() -> None:
    # Nearly all that a command makes lives until it ends, so looking for garbage even once takes
    # a tenth of its time.
    gc.set_threshold(1_000_000)
    # NumPy's threads spend four times as long waiting for each other as our small products take.
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")


def tune_server() -> None:
    """Keep each pause for garbage short, and have it pass over all that is loaded already."""
    gc.freeze()
    gc.set_threshold(50_000)
