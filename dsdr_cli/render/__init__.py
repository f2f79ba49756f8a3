"""The table of output formats. Each is a module with `summary(result, cite)` and `comparison`."""

from importlib import import_module

from dsdr_cli.model import Comparison, Summary

FORMATS = {"text": "plain", "json": "as_json", "markdown": "markdown", "html": "report"}
SUFFIXES = {
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}


def render(result: Summary | Comparison, format: str, cite: bool = False) -> str:
    module = import_module(f"{__name__}.{FORMATS[format]}")
    write = module.summary if isinstance(result, Summary) else module.comparison
    text: str = write(result, cite)
    return text
