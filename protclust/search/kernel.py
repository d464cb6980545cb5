"""How kernels are compiled, and run on several threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import numba
from numba.core import event

from protclust.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use. numba keeps the code beside the source or, if that is read-only, in the user's cache."""
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # no folder can be written, so every run compiles
        compiled.enable_caching()
    return compiled


def in_threads(function: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """`map`, in order, with few items in flight: memory stays bounded, and Ctrl-C does not wait for the rest."""
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


class _CompileTimer(event.TimingListener):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress = progress
        self.announced = False

    def on_start(self, started: event.Event) -> None:
        if not self.announced:
            self.announced = True
            self.progress.note("Compiling kernels for this machine. Later runs reuse them.")
        super().on_start(started)


@contextmanager
def compilation_reported(progress: Progress) -> Iterator[None]:
    """Tell the user when kernels are being compiled, and how long that took."""
    timer = _CompileTimer(progress)
    with event.install_listener("numba:compile", timer):
        yield
    if timer.done:
        progress.note(f"Compiling took {timer.duration:.0f} s.")
