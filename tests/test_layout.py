"""Imports follow the flow of data, and the heavy ones wait until work starts."""

import ast
import subprocess
import sys

import pytest
from support import ROOT

BASE = {"errors", "model", "version", "options", "arrays"}
PIPELINE = {"request", "posing", "reading", "evidence", "summary", "comparison"}
MAY_IMPORT = {
    **dict.fromkeys([*BASE, "read", "text", "solvers", "render", "parallel"], BASE),
    **dict.fromkeys(PIPELINE, BASE | PIPELINE | {"text", "solvers"}),
    "evaluation": BASE | PIPELINE | {"read", "text", "parallel"},
    "batch": BASE | PIPELINE | {"read", "render"},
}


@pytest.mark.parametrize("part", MAY_IMPORT)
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
