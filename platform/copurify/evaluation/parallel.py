"""Where a study's tasks run: on this machine's cores, or on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from copurify.errors import CopurifyError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

PATIENCE_SECONDS = 10.0


@dataclass(frozen=True, eq=False)
class Workers(Generic[Shared]):
    """Runs tasks on data that each worker is sent once."""

    shared: Shared
    # Dask names data by its content, and one study's end could then delete another's copy.
    _identity: UUID = field(default_factory=uuid4)

    @property
    def count(self) -> int:
        return int(effective_n_jobs(-1))

    def map(
        self, work: Callable[[Shared, Task], Result], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """Each `work(shared, task)`, as soon as it is done."""
        run = Parallel(n_jobs=-1, batch_size=1, return_as="generator_unordered")
        with warnings.catch_warnings():
            # An interruption leaves tasks behind on purpose.
            warnings.filterwarnings("ignore", r"\d+ tasks", module="joblib")
            yield from run(delayed(_do)(work, self, task) for task in tasks)


def _do(work: Callable[[Shared, Task], Result], on: Workers[Shared], task: Task) -> Result:
    return work(on.shared, task)


@contextmanager
def workers(shared: Shared, scheduler: str | None = None) -> Iterator[Workers[Shared]]:
    """Threads here, as kernels release the GIL; or the workers of the scheduler at this address."""
    pool = Workers(shared)
    if scheduler is None:
        with parallel_config(backend="threading"):
            yield pool
    else:
        with _connect(scheduler) as client:
            _check_workers(client, scheduler)
            with parallel_config(backend="dask", client=client, scatter=[pool]):
                yield pool


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise CopurifyError(
            "A scheduler needs Dask. Install copurify with its extra: copurify[dask]."
        ) from None
    try:
        return Client(scheduler, timeout=PATIENCE_SECONDS)
    except (OSError, ValueError):
        raise CopurifyError(
            f"No Dask scheduler answers at {scheduler}. Give the address that `dask scheduler` "
            "prints, such as tcp://host:8786."
        ) from None


def _check_workers(client: Any, scheduler: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
    except TimeoutError:
        raise CopurifyError(
            f"The scheduler has no workers. Start some with `dask worker {scheduler}`."
        ) from None

    # Nested, so that it travels as code and runs even where copurify is missing.
    def installed() -> str | None:
        from importlib.metadata import distributions

        return next((found.version for found in distributions(name="copurify")), None)

    if set(client.run(installed).values()) != {installed()}:
        raise CopurifyError(
            f"Not every worker of {scheduler} has copurify {installed()}. Install it on each."
        )
