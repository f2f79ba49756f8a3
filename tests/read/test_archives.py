"""Zip and gzip files are read as what they hold."""

import gzip
import random
from functools import partial

import pytest
from support import zipped

from dsdr_cli import DsdrError, ReadError, read_documents
from dsdr_cli.read import archives, paths
from dsdr_cli.read.groups import read_groups

TEXT = "The tram stops at the harbour every hour."


def names(path, **options):
    return [d.source.removeprefix(f"{path}/") for d in read_documents(path, **options)]


def test_a_gzip_file_has_the_format_of_its_inner_suffix(write):
    path = write("a.tsv.gz", gzip.compress(f"n\tremark\n1\t{TEXT}\n".encode()))
    assert [(d.text, d.source) for d in read_documents(path)] == [(TEXT, str(path))]
    with pytest.raises(ReadError, match="cut short"):
        read_documents(write("b.txt.gz", gzip.compress(TEXT.encode())[:-9]))


def test_a_zip_is_read_as_its_folder_would_be(write, tmp_path):
    members = ["d/10.txt", "d/2.md", "d/.a.txt", "__MACOSX/d/b.txt", "d/c.png", "e\\f.txt"]
    path = write("a.zip", zipped(dict.fromkeys(members, TEXT) | {"d/": ""}))
    assert names(path) == ["d/2.md", "d/10.txt", "e/f.txt"]
    assert [skip.source for skip in read_documents(path).skipped] == [f"{path}/d/c.png"]
    assert names(path, exclude=["d"]) == ["e/f.txt"]
    assert names(tmp_path, include=["*.md"]) == ["a.zip/d/2.md"]
    assert names(tmp_path, include=["*.zip"], exclude=["d"]) == ["a.zip/e/f.txt"]
    with pytest.raises(ReadError, match=r"c\.png"):
        read_documents(path, strict=True)
    assert list(tmp_path.iterdir()) == [path]


def test_nesting_is_bounded(write):
    data = zipped({"t.txt": TEXT})
    for _ in range(3):
        data = zipped({"t.txt": TEXT, "z.zip": data})
    found = read_documents(write("a.zip", data))
    assert len(found) == 3
    assert "inside 3 other archives" in found.skipped[0].reason


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"a " * 3000),
        zipped({"a.txt": "a " * 1500, "b.txt": "b " * 1500}),
        gzip.compress(zipped({"a.txt": "a " * 2490})),
    ],
    ids=["gzip", "zip", "nested"],
)
def test_one_limit_holds_for_all_that_is_unpacked(write, monkeypatch, data):
    monkeypatch.setattr(paths, "Unpacker", partial(archives.Unpacker, room=5000))
    with pytest.raises(ReadError, match="once unpacked"):
        read_documents(write("a", data))


@pytest.mark.parametrize("top", ["", "all/"])
def test_a_zip_has_the_groups_of_its_folder(write, top):
    def groups(*members):
        path = write("g.zip", zipped({top + name: TEXT for name in members}))
        return {name: len(group) for name, group in read_groups([str(path)], {}).items()}

    assert groups("x/a.txt", "x/b.txt", "y/a.txt", "loose.txt") == {"x": 2, "y": 1}
    assert groups("a.txt", "b.txt") == {"a": 1, "b": 1}


def test_a_damaged_archive_gives_documents_or_one_of_our_errors(write):
    draw = random.Random(0)
    packed = gzip.compress(TEXT.encode(), mtime=0)
    refused = 0
    for name, whole in [("a.gz", packed), ("a.zip", zipped({"a.txt": TEXT, "b.gz": packed}))] * 80:
        data = bytearray(whole)
        data[draw.randrange(4, len(data))] = draw.randrange(256)
        try:
            assert {d.text for d in read_documents(write(name, bytes(data)))} == {TEXT}
        except DsdrError:
            refused += 1
    assert 0 < refused < 160
