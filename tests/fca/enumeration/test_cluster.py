"""Against a real Dask cluster on the loopback interface, whose workers are processes."""

import socket
import subprocess
import sys

import dask
import pytest
from distributed import LocalCluster
from reference_lattices import contranominal

from lattice import InputError, cluster_executor, concept_lattice, count_concepts, listening
from lattice.fca.enumeration import cluster

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture
def scheduler(monkeypatch):
    # By default Dask tries for 30 s to fetch a result from a worker that has died.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "3s"}),
        LocalCluster(n_workers=0, processes=False, protocol="tcp://", **LOOPBACK) as running,
    ):
        yield running


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    options = LOOPBACK | {"nthreads": 1, "local_directory": tmp_path}
    command += ["--no-nanny", *(f"--{k.replace('_', '-')}={v}" for k, v in options.items())]
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        scheduler.wait_for_workers(2, timeout=120)
        yield processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_answer_survives_a_worker_and_the_loss_of_the_scheduler_is_told(scheduler, workers):
    def kill_a_worker(_, done, __):
        if done > 2**22:
            workers[0].kill()

    with cluster_executor(scheduler.scheduler_address) as executor:
        with listening(kill_a_worker):
            assert count_concepts(contranominal(24), jobs=2, executor=executor) == 2**24
        assert workers[0].poll() is not None
        assert (
            len(concept_lattice(contranominal(15), jobs=1, executor=executor).edges) == 15 * 2**14
        )

    def close_the_scheduler(_, done, __):
        if done > 2**20:
            scheduler.close()

    with (
        pytest.raises(InputError, match="lost in mid-run"),
        cluster_executor(scheduler.scheduler_address) as executor,
        listening(close_the_scheduler),
    ):
        count_concepts(contranominal(30), jobs=1, executor=executor)


def test_a_scheduler_without_workers(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.1)
    with (
        pytest.raises(InputError, match="no workers"),
        cluster_executor(scheduler.scheduler_address),
    ):
        pass


def test_an_address_without_a_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*silent.getsockname())
        with pytest.raises(InputError, match="no Dask scheduler"), cluster_executor(address):
            pass
