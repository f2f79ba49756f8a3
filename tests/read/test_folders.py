import os
import threading

import pytest

from dsdr_cli import InputError, ReadError, read_documents, summarize
from dsdr_cli.read.groups import read_groups

TEXT = "The ferry runs twice a day."


def names(*paths, **options):
    return [os.path.basename(d.source) for d in read_documents(*paths, **options)]


def test_folders_are_recursive_ordered_and_pass_over_hidden_files(write, tmp_path):
    for name in ("10.txt", "2.txt", "b/A.md", ".hidden.txt", ".git/c.txt", "~$lock.docx"):
        write(name, TEXT)
    assert names(tmp_path) == ["2.txt", "10.txt", "A.md"]
    assert names(tmp_path, include="*.MD") == ["A.md"]
    assert names(tmp_path, exclude=["b", "1*"]) == ["2.txt"]
    with pytest.raises(InputError, match="--include"):
        names(tmp_path, include="*.pdf")


def test_a_file_reached_twice_is_read_once_despite_a_loop(write, tmp_path):
    path = write("a.txt", TEXT)
    (tmp_path / "link.txt").symlink_to(path)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert names(tmp_path, path) == ["a.txt"]


def test_unreadable_files_are_skipped_in_a_folder_and_fail_when_named(write, tmp_path):
    write("a.txt", TEXT)
    sheet = write("b.numbers", b"PK")
    write("c.bin", bytes(range(256)) * 4)
    os.mkfifo(tmp_path / "pipe")
    skipped = summarize(read_documents(tmp_path)).skipped
    assert [os.path.basename(skip.source) for skip in skipped] == ["b.numbers", "c.bin", "pipe"]
    for options, path in (({"strict": True}, tmp_path), ({}, sheet)):
        with pytest.raises(ReadError, match="save it as XLSX or CSV"):
            read_documents(path, **options)


def test_a_named_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=(TEXT,), daemon=True).start()
    assert read_documents(pipe)[0].text == TEXT


def test_a_file_past_the_limit_is_refused(write):
    path = write("a.txt", TEXT)
    os.truncate(path, 256 * 2**20 + 1)
    with pytest.raises(ReadError, match="256 MB"):
        read_documents(path)


def test_groups_come_from_subfolders_files_or_arguments(write, tmp_path):
    paths = [write(name, TEXT) for name in ("g/x/a.txt", "g/x/b.txt", "g/y/a.txt", "g/notes.txt")]
    groups = read_groups([str(tmp_path / "g")], {})
    assert {name: len(group) for name, group in groups.items()} == {"x": 2, "y": 1}
    assert "in no group" in groups["x"].skipped[0].reason
    assert list(read_groups([str(tmp_path / "g/x")], {})) == ["a", "b"]
    assert list(read_groups(same := [str(paths[0]), str(paths[2])], {})) == same


def test_groups_by_a_field_ignore_case_and_report_blanks(write):
    path = write("a.csv", f"Mood,text\nGood,{TEXT}\n good ,{TEXT}\nbad,{TEXT}\n,{TEXT}\n")
    groups = read_groups([str(path)], {"group_by": "mood"})
    assert [(name, len(group)) for name, group in groups.items()] == [
        ("(no mood)", 1),
        ("bad", 1),
        ("Good", 2),
    ]
