"""Every failure to write is one line and the exit code 1."""

import os
import resource
import subprocess

import pytest
from support import DSDR, FLOOD, GROUPS, SAMPLES

COMMANDS = {
    "summarize": [FLOOD],
    "compare": [GROUPS],
    "themes": [SAMPLES / "survey.csv"],
    "diff": sorted(FLOOD.iterdir())[:2],
    "extract": [FLOOD],
    "score": sorted(FLOOD.iterdir())[:2],
    "evaluate": [SAMPLES, "-m", "lead"],
    "batch": [FLOOD],
}
WRITERS = [["--help"], ["--version"], ["extract", FLOOD, "--text"], ["batch", FLOOD]]
needs_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def start(args, before, unbuffered="", **streams):
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run([*DSDR, *args], preexec_fn=before, env=env, text=True, **streams)


def assert_refused(code, err, cause):
    (line,) = [line for line in err.splitlines() if not line.startswith("dsdr: warning")]
    assert code == 1
    assert line.startswith("dsdr: error: cannot write")
    assert cause in line


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        pytest.param("/dev/full", "no space", marks=needs_full),
        ("loop", "symbolic links"),
        pytest.param("x" * 300, "too long", id="long"),
    ],
)
def test_an_output_that_cannot_be_written(dsdr, command, name, cause):
    os.symlink("loop", "loop")
    result = dsdr(command, *COMMANDS[command], "-o", name, *["--resume"] * (command == "batch"))
    assert_refused(result.code, result.err, cause)


@needs_full
def test_a_short_line_of_a_batch_on_a_full_device(dsdr):
    result = dsdr("batch", "-o", "/dev/full", stdin='{"id": 1}\n')
    assert_refused(result.code, result.err, "no space")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("args", WRITERS)
def test_standard_output_that_fills_up(tmp_path, args, unbuffered):
    with (tmp_path / "out").open("wb") as out:
        out.seek(4090)  # the limit is on every file, and libraries make small ones of their own
        done = start(args, room_for(4096), unbuffered, stdout=out)
    assert_refused(done.returncode, done.stderr, "too large")


@pytest.mark.parametrize("args", WRITERS)
def test_a_closed_standard_output(args):
    done = start(args, lambda: os.close(1))
    assert_refused(done.returncode, done.stderr, "it is closed")


@pytest.mark.parametrize("closed", [1, 2])
def test_a_closed_stream_that_is_not_needed_does_no_harm(dsdr, tmp_path, closed):
    done = start(["batch", FLOOD, "-j", "2", "-o", tmp_path / "out"], lambda: os.close(closed))
    assert (done.returncode, (tmp_path / "out").read_text()) == (0, dsdr("batch", FLOOD).out)


def test_messages_never_go_to_standard_output():
    done = start(["summarize", "-w", "0"], lambda: os.close(2))
    assert (done.returncode, done.stdout) == (2, "")


def test_a_batch_resumes_after_its_disk_was_full(dsdr, tmp_path):
    whole, output = dsdr("batch", FLOOD).out, tmp_path / "out.jsonl"
    done = start(["batch", FLOOD, "-o", output], room_for(len(whole) // 2))
    assert "cannot write" in done.stderr.splitlines()[-1]
    assert done.returncode == 1
    assert dsdr("batch", FLOOD, "-o", output, "--resume").code == 0
    assert output.read_text() == whole
