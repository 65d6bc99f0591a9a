"""How long work tells its user what it is doing. Silent unless a front end asks to see it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("copurify")

_shown = ContextVar("shown", default=False)


def show_bars() -> None:
    """Draw progress bars on standard error from now on."""
    _shown.set(True)


@contextmanager
def bar(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a bar. Without a total, the bar only pulses."""
    if not _shown.get():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(description, total=total)
        yield lambda amount: progress.advance(task, amount)
