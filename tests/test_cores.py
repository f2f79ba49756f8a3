import os
import subprocess
import sys

import pytest
from support import FLOOD

from dsdr_cli import DsdrError, LimitError, cores, read_documents, summarize
from dsdr_cli.read import paths
from dsdr_cli.render import render
from dsdr_cli.text import build


@pytest.mark.parametrize("fork", [True, False])
def test_several_cores_give_the_same_bytes(monkeypatch, write, tmp_path, fork):
    for file in FLOOD.iterdir():
        write(f"d/{file.stem}.md", f"# {file.read_text()}\n\n## Notes\n\nNo note is kept here.")
    write("d/broken.pdf", b"%PDF-1.4 nothing")

    def output():
        documents = read_documents(tmp_path / "d")
        return render(summarize(documents, group_by="section", words=40), "json")

    alone = output()
    monkeypatch.setenv("DSDR_JOBS", "3")
    monkeypatch.setattr(cores, "_can_fork", lambda: fork)
    monkeypatch.setattr(build, "_WORTH_A_CORE", 100)
    monkeypatch.setattr(paths, "_WORTH_A_CORE", 100)
    assert output() == alone


def test_a_workers_error_or_death_reaches_the_caller(monkeypatch):
    monkeypatch.setenv("DSDR_JOBS", "2")
    monkeypatch.setattr(cores, "_can_fork", lambda: True)
    assert len(set(cores.in_shares(lambda _: os.getpid(), [1, 0], [5, 5], 1))) == 2
    with pytest.raises(ZeroDivisionError):
        cores.in_shares(lambda share: 1 / share[0], [1, 0], [5, 5], 1)
    with pytest.raises(DsdrError, match="killed"):
        cores.in_shares(lambda share: share[0] or os._exit(1), [1, 0], [5, 5], 1)


STOPPED_EARLY = """
import os, time
from joblib.externals.loky.backend.queues import Queue
from dsdr_cli import cores
from dsdr_cli.batch.workers import in_processes

feed, ended = Queue._feed, []
Queue._feed = lambda *given: (feed(*given), time.sleep(0.5), ended.append(True))
os.environ["DSDR_JOBS"], cores._can_fork, cores._FEEDER_SECONDS = "2", lambda: False, 60
try:
    {}
except ZeroDivisionError:
    print(ended)
"""


@pytest.mark.parametrize(
    "work",
    [
        "list(in_processes(lambda k: 1 / k, [1, 0], 2))",
        "cores.in_shares(lambda share: 1 / share[0], [1, 0], [5, 5], 1)",
    ],
)
def test_a_pool_that_stops_early_has_cleaned_up_when_the_error_arrives(work):
    command = [sys.executable, "-c", STOPPED_EARLY.format(work)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("[True]\n", "")


@pytest.mark.parametrize("sentence", ["大桥关闭了。", "Мост закрыт. ", "The bridge shut. "])
def test_too_many_sentences_in_any_script_are_refused_before_splitting(monkeypatch, sentence):
    monkeypatch.setattr(build, "MOST_SENTENCES", 50)
    monkeypatch.delattr(build, "_split")
    with pytest.raises(LimitError):
        summarize(sentence * 60)
