"""Spreading one computation over the machine's cores."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


def available() -> int:
    """One core off the main thread: there a sweep or a Dask worker already keeps the rest busy."""
    return (os.cpu_count() or 1) if threading.current_thread() is threading.main_thread() else 1


def spread(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """The result for each part, in order. `work` must spend its time in kernels."""
    if min(available(), len(parts)) < 2:
        return [work(part) for part in parts]
    with ThreadPoolExecutor(available()) as pool:
        return list(pool.map(work, parts))
