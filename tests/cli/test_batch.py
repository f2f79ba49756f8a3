import json
import os
import signal
import subprocess
import time

import pytest
from support import DSDR, random_documents

from dsdr_cli.batch.workers import in_processes


def topics(count):
    lines = (json.dumps({"id": f"t{k}", "documents": random_documents(k)}) for k in range(count))
    return "\n".join(lines) + "\n"


def wait_for_lines(path, count, process):
    while not (path.exists() and path.read_bytes().count(b"\n") >= count):
        assert process.poll() is None
        time.sleep(0.01)


def test_each_file_or_subfolder_is_a_job_and_a_failure_stops_nothing(dsdr, write):
    for name in ("d/a.txt", "d/c/1.txt", "d/c/2.txt"):
        write(name, f"The ferry leaves from pier {name[-5]} at noon.")
    write("d/b.pdf", "no PDF")
    result = dsdr("batch", "d")
    rows = list(map(json.loads, result.lines))
    assert (result.code, [row["id"] for row in rows]) == (1, ["a.txt", "b.pdf", "c"])
    assert "damaged" in rows[1]["error"]
    assert len(rows[2]["sentences"]) == 2


def test_a_stream_keeps_its_queries_and_survives_a_bad_line(dsdr):
    text = "The ferry runs twice a day. Tickets for dogs cost four pounds."
    asked = json.dumps({"id": 7, "documents": [text], "query": "ferry"})
    bad, good = map(json.loads, dsdr("batch", "-s", 1, stdin=f"{{oops\n{asked}\n").lines)
    assert bad["error"].startswith("<stdin>:1: is not valid JSON")
    assert (good["id"], good["sentences"][0]["text"]) == (7, "The ferry runs twice a day.")


def test_the_output_does_not_depend_on_jobs(dsdr):
    assert dsdr("batch", "-j", 2, stdin=topics(12)) == dsdr("batch", stdin=topics(12))


def test_workers_do_not_run_far_ahead_of_the_reader():
    items = iter(range(10_000))
    results = in_processes(abs, items, 2)
    assert next(results) == 0
    time.sleep(0.5)
    results.close()
    assert next(items) < 300


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 1])
def test_resume_loses_and_repeats_nothing(dsdr, write, share):
    write("t.jsonl", topics(6))
    whole = dsdr("batch", "t.jsonl", "-w", 30).out
    output = write("out.jsonl", whole[: int(share * len(whole))])
    assert dsdr("batch", "t.jsonl", "-w", 30, "-o", output, "--resume").code == 0
    assert output.read_text() == whole


def test_resume_reads_lines_as_schema_1_stores_them(dsdr, write):
    stored = (
        '{"schema": 1, "version": "0.1.0", "id": "t0", "error": "x",'
        ' "settings": {"method": "cover", "words": 30}}\n'
    )
    output = write("out.jsonl", stored)
    assert dsdr("batch", "-w", 30, "-o", output, "--resume", stdin=topics(2)).code == 1
    assert [json.loads(line)["id"] for line in output.read_text().splitlines()] == ["t0", "t1"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [("options", "repeat them"), ("input", "is for 't0'"), ("file", "not batch")],
)
def test_resume_refuses_another_batchs_file_and_leaves_it(dsdr, write, change, cause):
    before = "my notes" if change == "file" else dsdr("batch", stdin=topics(1)).out
    output = write("out.jsonl", before)
    stream = topics(2).replace("t0", "other") if change == "input" else topics(2)
    result = dsdr(
        "batch", "-o", output, "--resume", *["-s", 1] * (change == "options"), stdin=stream
    )
    assert (result.code, output.read_text()) == (1, before)
    assert cause in result.err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_whole_lines_and_no_worker(write, tmp_path, jobs):
    output = tmp_path / "out.jsonl"
    process = subprocess.Popen(
        [*DSDR, "batch", write("t.jsonl", topics(600)), "-j", jobs, "-o", output],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for_lines(output, 3, process)
    os.killpg(process.pid, signal.SIGINT)
    # Workers share the pipe, so it closes only when the last of them has gone.
    assert process.communicate(timeout=60)[1].strip() == b""
    assert process.returncode == 130
    assert 3 <= len(list(map(json.loads, output.read_text().splitlines()))) < 600


def test_a_cluster_that_loses_a_worker_gives_the_same_output(dsdr, write, tmp_path):
    from distributed import LocalCluster

    for k in range(120):
        write(f"d/{k}.txt", " ".join(random_documents(k)))
    expected = dsdr("batch", "d").out
    output = tmp_path / "out.jsonl"
    (tmp_path / "elsewhere").mkdir()
    os.chdir(tmp_path / "elsewhere")  # from where the workers cannot see d/
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        command = [*DSDR, "batch", "d", "--scheduler", cluster.scheduler_address, "-o", output]
        process = subprocess.Popen(command, cwd=tmp_path)
        wait_for_lines(output, 5, process)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert output.read_text().count("\n") < 120
        assert process.wait(timeout=300) == 0
    assert output.read_text() == expected


VISITS = [
    {"text": "The lift to the roof was broken all week.", "Stars": 1, "seen": "02/03/2024"},
    {"text": "Breakfast came cold and very late.", "Stars": 2, "seen": "03/02/2024"},
    {"text": "The garden is a lovely place to read.", "Stars": 5, "seen": "04/01/2024"},
]
SCOPED = ["--where", "stars<=2", "--group-by", "month", "--order", "date"]
SCOPED += ["--date-field", "seen", "--day-first"]


@pytest.mark.parametrize("source", ["d", "t.jsonl"])
def test_fields_steer_each_job_here_and_on_a_cluster(dsdr, write, source):
    from distributed import LocalCluster

    write("d/inn.json", json.dumps(VISITS))
    write("t.jsonl", json.dumps({"id": "inn", "documents": VISITS}))
    result = dsdr("batch", source, *SCOPED)
    groups = [(g["name"], g["sentences"][0]["text"]) for g in result.json["groups"]]
    assert groups == [("2024-02", VISITS[1]["text"]), ("2024-03", VISITS[0]["text"])]
    assert result.json["settings"] == {
        **{"where": ["stars<=2"], "group_by": "month", "order": "date", "date_field": "seen"},
        **{"day_first": True, "method": "cover", "words": 250},
    }
    assert dsdr("batch", source, *SCOPED, "-j", 2) == result
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        remote = dsdr("batch", source, *SCOPED, "--scheduler", cluster.scheduler_address)
    assert remote.out == result.out
    output = write("out.jsonl", result.out)
    assert dsdr("batch", source, *SCOPED, "-o", output, "--resume").code == 0
    assert "repeat them" in dsdr("batch", source, *SCOPED[2:], "-o", output, "--resume").err


def test_a_line_with_one_text_has_its_other_keys_as_fields(dsdr):
    lines = "".join(json.dumps({**visit, "by": {"name": "Ana"}}) + "\n" for visit in VISITS)
    result = dsdr("batch", "--where", "stars=5", "--where", "by.name=Ana", stdin=lines)
    assert ["error" in json.loads(line) for line in result.lines] == [True, True, False]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_model_that_cannot_be_loaded_stops_the_batch(dsdr, tmp_path, jobs):
    result = dsdr("batch", "--model", tmp_path / "none", "-j", jobs, stdin=topics(3))
    assert (result.code > 0, result.out, result.err.count("\n")) == (True, "", 1)
