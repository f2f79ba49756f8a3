import os
import pty
import re
import shlex
import shutil
import subprocess
from contextlib import suppress

import pytest
from support import DSDR, FLOOD, GROUPS, ROOT, SAMPLES

from dsdr_cli.cli import dsdr as group

TEXT = "The ferry runs twice a day. Tickets cost four pounds each way."


def test_piped_text_is_one_sentence_a_line(dsdr):
    assert dsdr("summarize", stdin=TEXT) == (0, TEXT.replace(". ", ".\n") + "\n", "")


def test_json_has_the_documented_fields(dsdr, write):
    write("d/a.txt", TEXT)
    write("d/b.png", b"x")
    result = dsdr("non", "d", "-s", 1, "-f", "json")
    fields = result.json
    assert (fields["schema"], fields["method"], fields["language"]) == (1, "non", "en")
    assert fields["budget"] == {"sentences": 1}
    assert fields["parameters"]["gamma"] > 0
    assert 0 < fields["coverage"] < 1
    assert fields["skipped"][0]["source"] == "d/b.png"
    assert "skipped d/b.png" in result.err
    (sentence,) = fields["sentences"]
    assert sentence["text"] == TEXT[sentence["start"] : sentence["end"]]
    expected = {"source": "d/a.txt", "line": 1, "page": None, "rank": 1, "also_in": []}
    assert expected.items() <= sentence.items()


def test_compare_has_a_heading_a_group(dsdr):
    lines = dsdr("compare", GROUPS, "-s", 1).lines
    assert lines[::2] == ["# engineers", "# residents", "# shopkeepers"]
    fields = dsdr("dss", GROUPS, "--alpha", 0.01, "--common", "-f", "json").json
    assert fields["parameters"]["alpha"] == 0.01
    assert fields["common"]
    assert "children" in fields["groups"][1]["keywords"]


def test_cite_leads_with_the_place(dsdr):
    table = f"id,text\n1,{TEXT}\n"
    result = dsdr("summarize", "--input-format", "CSV", "--cite", stdin=table)
    assert result.lines[0] == "<stdin>:2 (record 1): The ferry runs twice a day."


def test_order_rank_puts_the_best_first(dsdr):
    sentences = dsdr("lin", FLOOD, "--order", "rank", "-f", "json").json["sentences"]
    assert [s["rank"] for s in sentences] == list(range(1, len(sentences) + 1))


def test_extract_says_why_a_sentence_is_passed_over(dsdr):
    text = f"Ferries\n\n{TEXT} But dogs travel free of charge."
    verdicts = [line.split("\t")[1] for line in dsdr("extract", stdin=text).lines]
    assert verdicts == ["heading", "ok", "ok", "opens on a connective"]
    assert dsdr("extract", "--text", stdin=text).out == text + "\n"
    assert dsdr("extract", "-f", "json", stdin=text).json["documents"][0]["text"] == text


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("summarize", 1, "<stdin>: is empty"),
        ("summarize stop.txt", 1, "only stop words"),
        ("summarize gone.txt", 1, "gone.txt: no such file"),
        ("summarize a.txt -w 2", 1, "--words 6"),
        ("summarize a.txt -o a.txt", 1, "is an input"),
        ("summarize a.txt -o no/out.txt", 1, "no existing folder"),
        ("compare a.txt", 1, "two or more groups"),
        ("compare a.txt empty", 1, "empty: holds no documents"),
        ("summarize a.txt -w 9 -s 1", 2, "one budget"),
        ("summarize a.txt -w many", 2, "--words"),
        ("summarize a.txt --encoding nope", 2, "--encoding"),
        ("summarize a.txt -o out.pdf", 2, "--format"),
        ("summarize a.txt -o out.jsonl", 2, "--format"),
        ("lin a.txt --lambda 0", 2, "--lambda"),
        ("non a.txt --gamma nan", 2, "--gamma"),
        ("batch . --resume", 2, "--output"),
        ("evaluate . -m best", 2, "--method"),
    ],
)
def test_bad_input_gets_one_line_and_its_exit_code(dsdr, write, tmp_path, command, code, cause):
    write("a.txt", TEXT)
    write("stop.txt", "It is what it is.")
    (tmp_path / "empty").mkdir()
    result = dsdr(*command.split())
    assert (result.code, result.out, result.err.count("\n")) == (code, "", 1)
    assert cause in result.err


def test_output_never_replaces_an_input_even_by_another_name(dsdr, write, tmp_path):
    path = write("d/a.txt", TEXT)
    (tmp_path / "alias.md").symlink_to(path)
    write("b.txt", TEXT)
    assert dsdr("summarize", "d", "-o", "alias.md").code == 1
    assert dsdr("summarize", "b.txt", "--known", "d", "-o", path).code == 1
    assert path.read_text() == TEXT


def test_a_failed_write_leaves_the_old_file(dsdr, write, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    old = write("out.md", "old")
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in dsdr("summarize", "-o", old, stdin=TEXT).err
    assert (old.read_text(), os.listdir(tmp_path)) == ("old", ["out.md"])
    monkeypatch.undo()


@pytest.mark.parametrize("command", group.commands)
def test_every_help_has_an_example(dsdr, command):
    assert re.search(rf"Examples?:\n.*dsdr {command}", dsdr(command, "--help").out)


def test_output_does_not_depend_on_hash_seed_locale_or_threads():
    def output(seed, locale):
        env = {"PYTHONHASHSEED": seed, "LC_ALL": locale, "OPENBLAS_NUM_THREADS": seed}
        return subprocess.check_output([*DSDR, "non", FLOOD, "-f", "json"], env=os.environ | env)

    assert output("1", "C") == output("2", "C.UTF-8")


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DSDR, "summarize", FLOOD], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_layout_and_no_color_is_honoured(no_color):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    process = subprocess.Popen([*DSDR, "compare", GROUPS, "-s", "1"], stdout=theirs, env=env)
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert "•" in shown.decode()
    assert (b"\x1b[36m" in shown) == (not no_color)


def test_the_readmes_examples_run_and_show_what_it_says(dsdr, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_docs")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shell = "".join(re.findall(r"```(?:sh|console)\n(.*?```\n)", readme, re.DOTALL))
    examples = re.findall(r"^(\$ )?dsdr (.*)\n((?(1)(?:[^$`].*\n)*))", shell, re.MULTILINE)
    assert len(examples) >= 5
    for prompt, command, shown in examples:
        result = dsdr(*shlex.split(command, comments=True))
        assert result.code == 0, result.err
        opening, cut, _ = shown.partition("...\n")
        assert not prompt or (result.out.startswith(opening) if cut else result.out == shown)
    (code,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(code, {})


def test_include_does_not_filter_what_is_known(dsdr, write):
    write("new/a.txt", TEXT)
    write("old/a.md", TEXT)
    result = dsdr("summarize", "new", "--known", "old", "--include", "*.txt")
    assert (result.code, result.out) == (0, "")
    assert "nothing is new" in result.err


def test_the_recipes_run_and_give_something(dsdr, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_docs")
    page = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    commands = [shlex.split(line, comments=True) for line in re.findall(r"(?m)^dsdr (.*)", page)]
    assert len(commands) >= 12
    for command in commands:
        result = dsdr(*command)
        assert result.code == 0, result.err
        assert (tmp_path / command[-1]).stat().st_size if "-o" in command else result.out
