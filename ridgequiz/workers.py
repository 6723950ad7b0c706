"""Spreads a job over the computer's cores. Its results never depend on how many there are."""

import atexit
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from itertools import islice
from time import perf_counter
from typing import Any, Self, TypeVar

from ridgequiz.errors import BadInput
from ridgequiz.tuning import tune_process

T = TypeVar("T")
R = TypeVar("R")

SETTING = "RIDGEQUIZ_PROCESSES"
# Each process must have this much work, to repay starting it and filling its caches.
SECONDS_A_PROCESS = 0.3
_MOST_PROCESSES = 60  # Windows allows 61
# Items are handed out in chunks of about this long, since sending one has a cost of its own.
_SECONDS_A_CHUNK = 0.04
# For each worker: how many it has at a time, and how many are held in all.
_CHUNKS_SENT, _CHUNKS_HELD = 3, 24
# Results come through a pipe in small pieces, and the thread that reads each one must wait this
# long for a busy main thread to let go of Python's lock.
_SWITCH_SECONDS = 0.0003


def spread(job: Callable[[T], R], items: Iterable[T], count: int) -> Generator[R, None, None]:
    """Yield `job(item)` for each of `count` items, in order. Close it to stop early."""
    with Workers() as workers:
        yield from workers.map(job, items, count)


class Workers:
    """Processes that work beside this one. They are started once a job proves large enough.

    A caller who expects `seconds` of work can have them start now, and import `modules` meanwhile.
    """

    def __init__(self, seconds: float = 0, modules: Sequence[str] = ()) -> None:
        self._allowed, self._modules = _processes_allowed(), modules
        self._pool: Executor | None = None
        self._count = 0
        self._switch_seconds = sys.getswitchinterval()
        self._start(seconds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            sys.setswitchinterval(self._switch_seconds)
        self._pool, self._count = None, 0

    def map(
        self, job: Callable[[T], R], items: Iterable[T], count: int
    ) -> Generator[R, None, None]:
        """Yield `job(item)` for each item, in order. A fault is raised in its turn.

        Items are taken as they are needed, and `count` need only be roughly how many there are.
        Each process has its own copy of the job, and keeps it from one item to the next. What will
        not pickle, or was given to a worker that died, is done in this process.
        """
        waiting, left, ended, pace = iter(items), count, False, _Pace()
        pickled_job = _pickled(job) if self._allowed > 1 and count > 1 else None
        ready: deque[list[T]] = deque()
        begun: deque[tuple[list[T], Future[list[R]]]] = deque()
        while begun or ready or not ended:
            if pickled_job and not self._pool:
                self._start(pace.seconds_an_item * left)
            helpers = self._count if pickled_job else 0
            # Spare chunks save a worker from waiting, but near the end we would wait for it.
            wanted = min(helpers * _CHUNKS_SENT, len(ready) - 1 if ended else sys.maxsize)
            if ready and sum([not future.done() for _, future in begun]) < wanted:
                left -= len(chunk := ready.popleft())
                begun.append((chunk, self._sent(pickled_job, chunk) or pace.run(job, chunk)))
            elif begun and begun[0][1].done():
                yield from _results(job, *begun.popleft())
            elif not ended and len(begun) + len(ready) <= _CHUNKS_HELD * helpers:
                # Only this process can make items, so that comes before working on them.
                if chunk := list(islice(waiting, pace.chunk if helpers else 1)):
                    ready.append(chunk)
                ended = not chunk
            elif ready:
                left -= len(chunk := ready.popleft())
                begun.append((chunk, pace.run(job, chunk)))
            else:
                yield from _results(job, *begun.popleft())

    def _start(self, seconds: float) -> None:
        count = min(self._allowed, int(seconds / SECONDS_A_PROCESS)) - 1
        if count < 1:
            return
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        try:
            self._pool = ProcessPoolExecutor(count, get_context("spawn"), _begin, (self._modules,))
            with _interrupts_held():
                for _ in range(count):
                    self._pool.submit(int)  # a pool starts a process only when given something
        except (OSError, NotImplementedError, BrokenExecutor):  # as in some sandboxes
            self._allowed = 1
            return
        self._count = count
        sys.setswitchinterval(_SWITCH_SECONDS)

    def _sent(self, job: bytes | None, chunk: list[T]) -> Future[list[Any]] | None:
        # Pickled here, as the pool's own thread would do it while this one changes shared caches.
        if self._pool and job and (items := _pickled(chunk)):
            with suppress(BrokenExecutor):
                return self._pool.submit(_work, job, items)
        return None


class _Pace:
    """Does chunks in this process, and learns from them how long an item takes."""

    def __init__(self) -> None:
        self._seconds, self._items = 0.0, 0
        self._warm = False

    @property
    def seconds_an_item(self) -> float:
        """0 until enough has been done to tell."""
        return self._seconds / self._items if self._seconds > SECONDS_A_PROCESS / 10 else 0

    @property
    def chunk(self) -> int:
        return max(1, int(_SECONDS_A_CHUNK / (self.seconds_an_item or _SECONDS_A_CHUNK)))

    def run(self, job: Callable[[T], R], chunk: list[T]) -> Future[list[R]]:
        future, start = Future[list[R]](), perf_counter()
        try:
            future.set_result(list(map(job, chunk)))
        except Exception as fault:
            future.set_exception(fault)
        if self._warm:  # the first item also pays for imports and templates
            self._seconds += perf_counter() - start
            self._items += len(chunk)
        self._warm = True
        return future


def _results(job: Callable[[T], R], chunk: list[T], future: Future[list[R]]) -> list[R]:
    try:
        return future.result()
    except BrokenExecutor:
        return list(map(job, chunk))


def _processes_allowed() -> int:
    if setting := os.environ.get(SETTING, "").strip():
        if not (setting.isdecimal() and int(setting)):
            raise BadInput(
                f"{SETTING} is '{setting}'. Set it to a whole number from 1, or unset it."
            )
        return min(int(setting), _MOST_PROCESSES)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_PROCESSES)


def _pickled(value: object) -> bytes | None:
    """Another package's family may hold a lambda, which does not pickle."""
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes inherit this, so Ctrl-C gives no traceback from one that has yet to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C for them all
    threading.Thread(target=_end_with_parent, daemon=True).start()
    atexit.register(os._exit, 0)  # the command would otherwise wait while all memory is tidied
    tune_process()
    for module in modules:
        import_module(module)


def _end_with_parent() -> None:
    """A worker whose command was killed would otherwise wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


_job = lru_cache(1)(pickle.loads)


def _work(job: bytes, items: bytes) -> list[Any]:
    return list(map(_job(job), pickle.loads(items)))
