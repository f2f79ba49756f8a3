"""A batch beside another, under signals, and on a cluster that fails."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from support import DSDR, random_documents

from dsdr_cli.batch import cluster
from dsdr_cli.batch.workers import in_processes


def topics(start, stop):
    rows = ({"id": k, "documents": random_documents(k)} for k in range(start, stop))
    return "".join(json.dumps(row) + "\n" for row in rows)


@contextmanager
def running(output, *options, program=DSDR):
    """A batch that has written a line, and cannot finish until its input is closed."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [*program, "batch", "-o", output, *options]
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        try:
            for k in range(10_000):
                if output.exists() and b"\n" in output.read_bytes():
                    break
                process.stdin.write(topics(k, k + 1))
                process.stdin.flush()
                time.sleep(1)
            process.given = k
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("resume", [[], ["--resume"]])
def test_a_second_batch_refuses_the_output_under_any_name(dsdr, tmp_path, resume):
    output = tmp_path / "out.jsonl"
    os.symlink(output, "link")
    with running(output) as first:
        for name in (output, "link"):
            second = dsdr("batch", "-o", name, *resume, stdin=topics(0, 3))
            assert (second.code, second.err.count("\n")) == (1, 1)
            assert "another batch is writing" in second.err
        assert first.communicate() == ("", "")
    assert output.read_text() == dsdr("batch", stdin=topics(0, first.given)).out
    assert sorted(os.listdir()) == ["link", "out.jsonl"]


def test_a_batch_with_no_line_leaves_files_as_they_were(dsdr, write):
    old = write("old.jsonl", "kept")
    assert [dsdr("batch", "-o", name).code for name in (old, "new.jsonl")] == [1, 1]
    assert (os.listdir(), old.read_text()) == (["old.jsonl"], "kept")


def test_a_deeply_nested_stored_line_is_not_batch_output(dsdr, write):
    output = write("out.jsonl", "[" * 100_000 + "\n")
    result = dsdr("batch", "-o", output, "--resume", stdin=topics(0, 1))
    assert (result.code, result.err.count("\n"), output.stat().st_size) == (1, 1, 100_001)
    assert "is not batch output" in result.err


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_workers_and_the_lock_end_with_the_batch(dsdr, write, tmp_path, ending):
    output, jobs = tmp_path / "out.jsonl", write("t.jsonl", topics(0, 600))
    command = [*DSDR, "batch", jobs, "-j", "2", "-o", output]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)
    try:
        while not (output.exists() and output.stat().st_size):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(ending)
        # Workers share the pipe, so it closes only when the last of them has gone.
        said = process.communicate(timeout=60)[1]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode in (-ending, 128 + ending)
    assert ending == signal.SIGKILL or not said
    count = output.read_text().count("\n") + 1
    write("t.jsonl", topics(0, count))
    assert dsdr("batch", jobs, "-o", output, "--resume").code == 0
    assert [json.loads(line)["id"] for line in output.read_text().splitlines()] == [*range(count)]


def test_workers_start_no_processes_of_their_own(monkeypatch):
    monkeypatch.setenv("DSDR_JOBS", "4")
    assert set(in_processes(os.getenv, ["DSDR_JOBS"] * 8, 2)) == {"1"}
    assert os.environ["DSDR_JOBS"] == "4"


def impatient(seconds):
    code = (
        "from dsdr_cli.batch import cluster; from dsdr_cli.cli import main;"
        f"cluster.PATIENCE_SECONDS = {seconds}; cluster.CONNECT_SECONDS = 3; main()"
    )
    return [sys.executable, "-c", code]


@pytest.fixture
def dask():
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as started:
        yield started


def test_dask_workers_start_no_processes_of_their_own(dask):
    assert list(cluster.on_cluster(os.getenv, ["DSDR_JOBS"], dask.scheduler_address)) == ["1"]


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_a_lost_cluster_is_reported_and_the_batch_resumes(dsdr, dask, tmp_path, lost):
    output = tmp_path / "out.jsonl"
    with running(output, "--scheduler", dask.scheduler_address, program=impatient(3)) as process:
        dask.sync(dask.workers[0].close if lost == "workers" else dask.scheduler.close)
        said = process.communicate(topics(process.given, process.given + 3), timeout=120)[1]
    *notes, error = said.splitlines()
    assert process.returncode == 1
    assert error.endswith("go on with --resume")
    waited = [f"dsdr: note: {dask.scheduler_address} has no workers; waiting 3 s for one"]
    assert notes == (waited if lost == "workers" else [])
    jobs = topics(0, process.given + 3)
    assert dsdr("batch", "-o", output, "--resume", stdin=jobs).code == 0
    assert output.read_text() == dsdr("batch", stdin=jobs).out


def test_a_batch_goes_on_when_a_worker_returns(dask, tmp_path):
    output = tmp_path / "out.jsonl"
    with running(output, "--scheduler", dask.scheduler_address, program=impatient(600)) as process:
        dask.scale(0)
        while dask.scheduler.workers or dask.workers:
            time.sleep(0.05)
        process.stdin.write(topics(process.given, process.given + 1))
        process.stdin.close()
        assert "has no workers" in process.stderr.readline()
        dask.scale(1)
        assert process.wait(timeout=120) == 0
    assert output.read_text().count("\n") == process.given + 1
