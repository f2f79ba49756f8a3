"""The command that writes docs/results.md, on made-up data and made-up timings."""

import re
import subprocess
import sys

import pytest
from support import ROOT

sys.path.append(str(ROOT))  # the benchmarks are not installed

from benchmarks import inputs, page, quality, targets, timing
from benchmarks.__main__ import PARTS
from benchmarks.data import Data
from benchmarks.timing import Cost

FERRY = "The ferry leaves the north wharf at seven every morning."
KILN = "The kiln fires four thousand bricks in a week."
PAGE = "Top\n<!-- begin sameness -->\nold\n<!-- end sameness -->\nMiddle\n"
PAGE += "<!-- begin themes -->\nstale\n<!-- end themes -->\nEnd\n"


def costs(*seconds):
    return [Cost(value, 0) for value in seconds]


def test_the_page_has_one_place_for_each_part():
    found = re.findall(r"<!-- (begin|end) (\w+) -->", page.RESULTS.read_text(encoding="utf-8"))
    assert found == [(edge, name) for name in PARTS for edge in ("begin", "end")]


def test_a_part_is_written_in_place_and_one_that_fails_is_left_empty(tmp_path):
    pairs = f"relation\tfirst\tsecond\nsame\t{FERRY}\t{FERRY}\n"
    pairs += f"related\t{KILN}\tNobody has repaired the roof of the granary.\n"
    (tmp_path / "pairs.tsv").write_text(pairs)
    path = tmp_path / "page.md"
    path.write_text(PAGE)
    arguments = [tmp_path, "--only", "themes", "sameness", "--page", path, "--jobs", "1"]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "banking.jsonl" in done.stderr
    assert "Traceback" not in done.stderr
    text = path.read_text()
    assert text.startswith("Top\n<!-- begin sameness -->\n\n| relation |")
    assert "| same | 1 | 1 | 1 |\n| related | 1 | 0 | 0 |\n\ndsdr " in text
    assert f"Python {sys.version_info.major}.{sys.version_info.minor}" in text
    assert text.endswith("Middle\n<!-- begin themes -->\n<!-- end themes -->\nEnd\n")


def test_a_ratio_is_the_median_of_pairs_and_a_miss_is_named():
    # The best runs would give 1, and the two medians 2.
    ours, theirs = costs(1, 4, 12), costs(2, 1, 4)
    assert targets.ratio("x", ours, theirs, 2.5)[3:] == [
        "3.00 × (0.50 to 4.00)",
        "≤ 2.5 ×",
        "**missed**",
    ]
    assert targets.ratio("x", ours, theirs, 2.5, floor=True)[-1] == "met"
    assert "missed" in targets.ratio("x", [], theirs, 2.5)[-1]
    assert targets.memory("x", [Cost(9, 1.5)], 2)[3] == "1.50 GB (a single run)"


def test_rounds_alternate_and_drop_a_run_that_fails():
    order = []

    def run(name, *outcomes):
        left = iter(outcomes)
        return lambda: order.append(name) or next(left)

    found = timing.rounds({"a": run("a", *costs(1, 2, 3)), "b": run("b", Cost(1, 0), None)}, 3)
    assert "".join(order) == "abbaa"
    assert found == {"a": costs(1, 2, 3), "b": []}


def test_memory_counts_the_workers(monkeypatch):
    monkeypatch.setattr(timing, "_SAMPLE_SECONDS", 0.02)
    worker = "import sys; held = b'x' * 10**8; print(flush=True); sys.stdin.read()"
    program = f"""
import subprocess, sys, time
held = b'x' * 10**8
with subprocess.Popen([sys.executable, "-c", {worker!r}], stdin=-1, stdout=-1) as worker:
    worker.stdout.readline()
    time.sleep(1)
"""
    assert 0.2 < timing.python("-c", program).gigabytes < 0.3


@pytest.mark.parametrize("program", ["raise SystemExit(3)", "import time; time.sleep(600)"])
def test_a_run_that_fails_or_hangs_has_no_cost(program, monkeypatch):
    monkeypatch.setattr(timing, "MOST_SECONDS", 0)
    assert timing.python("-c", program) is None


def test_an_answer_counts_only_in_its_own_document():
    def ask(*answers):
        question = {"question": "When does the ferry leave the wharf?", "answers": answers}
        return quality.ask([KILN, FERRY], question, None)

    assert ask([1, 36, 41])["answer in 1"]
    assert not ask([0, 36, 41])["answer in 1"]
    assert ask() == {"unanswerable noticed": False}


def test_small_and_disputed_groups_are_left_out(tmp_path):
    names = ["a"] * 4 + ["b"] * 3 + ["Disputed"] * 5
    (tmp_path / "groups").mkdir()
    lines = (f'{{"group": "{name}", "text": "{KILN}"}}\n' for name in names)
    (tmp_path / "groups" / "made.jsonl").write_text("".join(lines))
    assert list(Data(tmp_path, None, 1).groups("made")) == ["a"]


def test_one_sentence_in_twenty_is_edited():
    old = inputs.sentences([FERRY, KILN], 200)
    assert sum(a != b for a, b in zip(old, inputs.edited(old), strict=True)) == 10
