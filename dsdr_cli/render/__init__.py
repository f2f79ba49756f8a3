"""The table of output formats. Each is a module with a function for each kind of result."""

from importlib import import_module

from dsdr_cli.model import Result

FORMATS = {"text": "plain", "json": "as_json", "markdown": "markdown", "html": "report"}
SUFFIXES = {
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}


def render(result: Result, format: str, cite: bool = False) -> str:
    module = import_module(f"{__name__}.{FORMATS[format]}")
    text: str = getattr(module, result.kind)(result, cite)
    return text
