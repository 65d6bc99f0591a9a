"""A real scheduler and two worker processes, on loopback."""

import os
import socket
import time

import pytest

from copurify.clustering import METHODS
from copurify.errors import CopurifyError
from copurify.evaluation import parallel
from copurify.evaluation.grids import settings_of
from copurify.evaluation.measures import cut
from copurify.evaluation.robustness import Design, robustness
from copurify.evaluation.sweep import sweep, to_frame
from copurify.scoring.sai import sai
from copurify.simulation import simulate

distributed = pytest.importorskip("distributed")

LOOPBACK = {
    "host": "127.0.0.1",
    "threads_per_worker": 1,
    "dashboard_address": None,
    # Even without a dashboard the scheduler serves HTTP, by default on a fixed port.
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


@pytest.fixture(scope="module")
def scheduler():
    with distributed.LocalCluster(n_workers=2, processes=True, **LOOPBACK) as cluster:
        yield cluster.scheduler_address


def test_a_cluster_gives_the_same_results_as_one_machine(scheduler):
    screen, design = simulate(60), Design([0.1, 0.5], subsets=5)
    network = sai(screen.purifications)
    reference = cut(screen.complexes, network.proteins)
    settings = settings_of(METHODS["mcl"], {}, [None, 3])
    settings += settings_of(METHODS["clusterone"], {"penalty": 2, "density": "0.1,0.3"}, [None, 3])
    here = sweep([network], reference, settings)
    draws = robustness(here, reference, design)
    there = sweep([network], reference, settings, scheduler=scheduler)
    assert [list(trial.complexes) for trial in there] == [list(trial.complexes) for trial in here]
    assert to_frame(there).equals(to_frame(here))
    assert robustness(there, reference, design, scheduler=scheduler).equals(draws)


def test_shared_data_travels_to_each_worker_once(scheduler):
    class Stamped:
        """Arrives as the moment that it was unpacked."""

        def __reduce__(self):
            return time.monotonic_ns, ()

    def where(stamp, _):
        time.sleep(0.02)
        return os.getpid(), stamp

    with parallel.workers(Stamped(), scheduler) as pool:
        copies = set(pool.map(where, range(20)))
    assert len(copies) == len({process for process, _ in copies} - {os.getpid()}) == 2


def test_an_error_on_a_worker_reaches_the_user_as_it_is(scheduler):
    def fail(*_):
        raise CopurifyError("Too many.")

    with pytest.raises(CopurifyError, match="Too many"), parallel.workers(0, scheduler) as pool:
        list(pool.map(fail, range(3)))


def test_a_scheduler_that_is_down_or_idle_is_named(monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(CopurifyError, match="No Dask scheduler"), parallel.workers(0, address):
            pass
    with (
        distributed.LocalCluster(n_workers=0, **LOOPBACK) as idle,
        pytest.raises(CopurifyError, match="no workers"),
        parallel.workers(0, idle.scheduler_address),
    ):
        pass
