import io
import json
from typing import NamedTuple

import pytest
from support import FLOOD, GROUPS

from dsdr_cli import read_documents
from dsdr_cli.cli import run


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return self.out.splitlines()


@pytest.fixture
def dsdr(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*args, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return Outcome(run(list(map(str, args))), *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return make


@pytest.fixture(scope="session")
def flood():
    return read_documents(FLOOD)


@pytest.fixture(scope="session")
def responses():
    return {folder.name: read_documents(folder) for folder in sorted(GROUPS.iterdir())}
