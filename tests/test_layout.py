"""Imports follow the flow of data, and the heavy ones wait until work starts."""

import ast
import subprocess
import sys

import pytest
from support import ROOT

BASE = {"errors", "model", "version", "options", "arrays", "cores"}
WORDS = BASE | {"languages", "fields"}
FLOW = ["text", "features", "match", "pick"]
JOBS = {"summary", "comparison", "changes", "themes"}
PIPELINE = WORDS | set(FLOW) | JOBS
MAY_IMPORT = {
    **dict.fromkeys([*BASE, "languages", "solvers"], BASE),
    **dict.fromkeys(["fields", "read", "render"], WORDS),
    **{part: WORDS | set(FLOW[:k]) for k, part in enumerate(FLOW)},
    **dict.fromkeys(["pick", *JOBS], WORDS | {*FLOW, "solvers"}),
    "batch": PIPELINE | {"read", "render"},
    "evaluation": PIPELINE | {"read", "batch"},
}


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_imports_run_one_way(part):
    package = ROOT / "dsdr_cli"
    files = [*package.glob(f"{part}.py"), *package.glob(f"{part}/**/*.py")]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    ours = {name.split(".")[1] for name in modules if name.startswith("dsdr_cli.")}
    assert files
    assert ours <= MAY_IMPORT[part] | {part}
    assert "click" not in modules


@pytest.mark.parametrize(
    "args",
    [["--help"], ["evaluate", "--help"], ["summarize", "-w", "0"], ["dss", "--alpha", "nan"]],
)
def test_help_and_usage_errors_load_nothing_heavy(args):
    code = (
        f"import sys; from dsdr_cli.cli import run; run({args});"
        "print({'numpy', 'sklearn', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_the_list_of_commands_loads_none_of_them():
    code = "import sys; from dsdr_cli.cli import run; run(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"dsdr_cli.cli.options", "dsdr_cli.model", "dsdr_cli.read"}.isdisjoint(loaded)


def test_a_bare_import_offers_every_public_name():
    code = (
        "import dsdr_cli as d; assert set(d.__all__) <= set(dir(d));"
        "print(d.model.Keyword.__name__);"
        "from dsdr_cli import *; print(Summary.__name__, hasattr(d, 'Keyword'))"
    )
    found = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert found.split() == ["Keyword", "Summary", "False"]
