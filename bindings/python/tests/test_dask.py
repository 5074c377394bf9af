"""Tests on a real cluster of worker processes."""

import os
import signal

import pytest
from distributed import Client
from samples import CASES, MID_SIZED, queens

import dlxs.dask
from dlxs.cover import Problem


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=3, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def test_a_sudoku_is_counted_exactly(client):
    assert dlxs.dask.count(client, MID_SIZED, parts=7) == CASES[MID_SIZED]
    assert dlxs.dask.count(client, [0] * 16, rules=dlxs.Rules(variant="x")) == 48


def test_a_cover_problem_is_counted_exactly(client):
    assert dlxs.dask.count(client, queens(10), parts=10) == 724


def test_the_count_is_exact_when_a_worker_is_killed_part_way(client, tmp_path):
    victim = tmp_path / "victim"

    class Fatal(Problem):
        def count(self, *, part, threads):
            count = super().count(part=part, threads=threads)
            if part[0] == 20 and not victim.exists():
                victim.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return count

    problem = queens(11)
    problem.__class__ = Fatal
    workers = client.run(os.getpid).values()
    assert dlxs.dask.count(client, problem, parts=40) == 2680
    assert int(victim.read_text()) in workers
    client.wait_for_workers(3)
    assert int(victim.read_text()) not in client.run(os.getpid).values()


def test_a_failed_part_fails_the_count(client):
    with pytest.raises(ValueError, match="expected 81 cells, found 80"):
        dlxs.dask.count(client, MID_SIZED[1:], parts=2)


def test_workers_of_another_version_are_refused(client, monkeypatch):
    monkeypatch.setattr(dlxs._native, "VERSION", "0.0.0")
    with pytest.raises(RuntimeError, match="within one version"):
        dlxs.dask.count(client, MID_SIZED, parts=2)
