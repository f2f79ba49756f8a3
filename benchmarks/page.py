"""Tables, and their places between the marker comments of a page."""

import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

import click
import psutil  # type: ignore[import-untyped,unused-ignore]

from dsdr_cli import __version__

RESULTS = Path(__file__).parent.parent / "docs" / "results.md"
Table = Sequence[Sequence[str]]  # the first row is the header


def markdown(table: Table) -> str:
    header, *rows = table
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def conditions(limit: int | None) -> str:
    """Each table has its own, as parts can be run apart."""
    trial = f" A trial with `--limit {limit}`: these are not results." if limit else ""
    return (
        f"dsdr {__version__}, Python {platform.python_version()}, {platform.system()},"
        f" {os.cpu_count()} cores of {_processor()},"
        f" {psutil.virtual_memory().total / 1e9:.0f} GB.{trial}"
    )


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.exists() and re.search(r"model name\s*: (.+)", listing.read_text())
    return named[1].strip() if named else platform.machine()


def write(path: Path, name: str, text: str) -> None:
    """Replace what lies between the part's markers, and nothing else."""
    opening, closing = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    before, _, rest = path.read_text(encoding="utf-8").partition(opening)
    _, found, after = rest.partition(closing)
    if not found:
        raise click.ClickException(f"{path} has no place for {name}; add {opening} and {closing}")
    inside = f"\n\n{text}\n\n" if text else "\n"
    path.write_text(before + opening + inside + closing + after, encoding="utf-8")
