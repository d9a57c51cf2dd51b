"""A Dask cluster behind `concurrent.futures.Executor`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from operator import call
from typing import Any, ParamSpec, TypeVar

from lattice.errors import InputError

P = ParamSpec("P")
R = TypeVar("R")

CONNECT_SECONDS = 10
WORKER_SECONDS = 10


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """An executor on the workers of the Dask scheduler at an address like ``tcp://host:8786``."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        way_out = "Install it with: pip install 'syntactic-lattice[cluster]'"
        raise InputError("a cluster needs Dask.", way_out) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = f"no Dask scheduler answers at {address}."
        raise InputError(cause, "Start one with: dask scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            cause = f"the Dask scheduler at {address} has no workers."
            raise InputError(cause, f"Start one with: dask worker {address}") from error
        try:
            yield _Cluster(client)
        except CancelledError as error:
            raise InputError(f"the Dask scheduler at {address} was lost in mid-run.") from error
        except KilledWorker as error:
            cause = "one piece of the job ended several workers in turn."
            raise InputError(cause, "See their logs: they may be short of memory.") from error


class _Cluster(Executor):
    """Dask's own executor, except that a function, which may hold a whole table, is sent once."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._function: object = None
        self._sent: object = None

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        if fn != self._function:
            # Unlike scattered data, a task's result is made again if its worker is lost.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                self._function, self._sent = fn, self._client.submit(lambda: fn, pure=False)
        future: Future[R] = self._executor.submit(call, self._sent, *args, **kwargs)
        return future
