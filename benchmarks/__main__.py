"""Measure each part, and write its tables into the page as they are finished."""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from benchmarks import page, quality, shortcuts, speed
from benchmarks.data import Data
from benchmarks.page import Table

# A part may yield its table again with more rows, so that an interruption loses little.
PARTS: dict[str, Callable[[Data], Iterator[Table]]] = {
    "summaries": quality.summaries,
    "comparisons": quality.comparisons,
    "questions": quality.questions,
    "sameness": quality.sameness,
    "themes": quality.themes,
    "shortcuts": shortcuts.shortcuts,
    "speed": speed.speed,
}


@click.command()
@click.argument("folder", metavar="DATA", type=click.Path(exists=True, file_okay=False))
@click.argument("more", metavar="", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="The parts to run.")
@click.option(
    "--limit",
    type=click.IntRange(1, 100),
    metavar="N",
    help="A trial, on N items of each set and N% of each timed input. It leaves the page alone.",
)
@click.option(
    "--page",
    "path",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Write into this page, in a trial too.  [default: docs/results.md]",
)
@click.option("--jobs", type=click.IntRange(1), help="Processes for all parts but speed.")
def main(
    folder: str,
    more: tuple[str, ...],
    only: tuple[str, ...],
    limit: int | None,
    path: Path | None,
    jobs: int | None,
) -> None:
    """Regenerate the tables of docs/results.md, which says how DATA is laid out."""
    data = Data(Path(folder).resolve(), limit, jobs or os.cpu_count() or 1)
    path = path or (None if limit else page.RESULTS)
    failed = []
    for name in dict.fromkeys([*only, *more] or PARTS):
        started = time.perf_counter()
        try:
            click.echo(f"## {name}\n\n{_regenerate(name, data, path)}\n")
        except click.ClickException as error:
            error.show()
            failed.append(name)
        except Exception:  # the parts that follow need not wait for a repair
            traceback.print_exc()
            failed.append(name)
        click.echo(f"{name} took {time.perf_counter() - started:.0f} s", err=True)
    if failed:
        sys.exit(f"not finished: {', '.join(failed)}")


def _regenerate(name: str, data: Data, path: Path | None) -> str:
    text = ""
    if path:
        page.write(path, name, text)  # a part that fails leaves no stale figures
    for table in PARTS[name](data):
        text = f"{page.markdown(table)}\n\n{page.conditions(data.limit)}"
        if path:
            page.write(path, name, text)
    return text


if __name__ == "__main__":
    main()
