"""The table of output formats. Each is a module with a function for each kind of result."""

from importlib import import_module

from dsdr_cli.model import Result
from dsdr_cli.render.words import View

FORMATS = {"text": "plain", "json": "as_json", "markdown": "markdown", "html": "report"}
ROW_FORMATS = {"csv": "rows"}  # for results that say something of every row
SUFFIXES = {
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
}


def render(result: Result, format: str, view: View | None = None) -> str:
    module = import_module(f"{__name__}.{(FORMATS | ROW_FORMATS)[format]}")
    text: str = getattr(module, result.kind)(result, view or View())
    return text
