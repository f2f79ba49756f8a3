"""Where results and messages go: standard output, or a file that is replaced atomically."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from dsdr_cli import render
from dsdr_cli.cli.streams import cannot_write
from dsdr_cli.errors import DsdrError, UsageError
from dsdr_cli.model import Result, Skipped
from dsdr_cli.read.paths import STDIN, ReadOptions, files
from dsdr_cli.render.words import View, printable

_MOST_WARNINGS = 20
_UNWRITTEN = (".pdf", ".docx", ".xlsx", ".jsonl", ".ndjson")


def tell(kind: str, message: str) -> None:
    print(f"dsdr: {kind}: {printable(message)}", file=sys.stderr)


def warn(warnings: Iterable[str], skipped: Sequence[Skipped] = ()) -> None:
    for skip in skipped[:_MOST_WARNINGS]:
        tell("warning", f"skipped {skip.source}: {skip.reason}")
    if len(skipped) > _MOST_WARNINGS:
        tell("warning", f"skipped {len(skipped) - _MOST_WARNINGS:,} more; --format json lists them")
    for warning in warnings:
        tell("warning", warning)


class Destination:
    """A file, or standard output. It is checked before any work, against what the run reads."""

    def __init__(
        self,
        name: str | None,
        reads: Sequence[str],
        options: ReadOptions,
        known: Sequence[str] = (),
    ) -> None:
        self.path = None if name in (None, STDIN) else Path(name or "")
        if self.path is None:
            return
        if os.path.isdir(self.path) or not os.path.isdir(self.path.parent):
            fault = "is a folder" if os.path.isdir(self.path) else "is in no existing folder"
            raise DsdrError(f"cannot write {self.path}: it {fault}; choose another file")
        try:
            target = self.path.stat()
        except FileNotFoundError:
            return
        except OSError as error:
            raise cannot_write(self.path, error) from error
        if stat.S_ISREG(target.st_mode):
            for found, _ in chain(files(reads, options), files(known, {})):
                with suppress(OSError):
                    if os.path.samestat(target, os.stat(0 if found == STDIN else found)):
                        raise DsdrError(
                            f"{self.path} is an input of this run; write to another file"
                        )

    def format(self, given: str | None, among: Iterable[str]) -> str:
        suffix = self.path.suffix.lower() if self.path else ""
        guessed = render.SUFFIXES.get(suffix, "text")
        if not given and (guessed not in among or suffix in _UNWRITTEN):
            raise UsageError(f"cannot write {suffix}; set --format to one of {', '.join(among)}")
        return given or guessed

    def write(self, content: str | bytes) -> None:
        """Text is UTF-8 whatever the locale. A file appears whole, or stays as it was."""
        data = content.encode() if isinstance(content, str) else content
        try:
            if self.path is None:
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
            elif self.path.exists() and not stat.S_ISREG(self.path.stat().st_mode):
                self.path.write_bytes(data)  # a device or a pipe must not be replaced
            else:
                _replace(Path(os.path.realpath(self.path)), data)
        except BrokenPipeError:
            raise  # Click ends quietly
        except OSError as error:
            raise cannot_write(self.path or "the output", error) from error

    def show(self, result: Result, format: str, values: Mapping[str, Any]) -> None:
        warn(result.warnings, result.skipped)
        view = View(values.get("cite", False), values.get("members", False), values.get("title"))
        if format == "text" and self.path is None and sys.stdout.isatty():
            from rich.console import Console

            from dsdr_cli.render.terminal import layout

            console = Console(highlight=False)
            console.print(layout(result, view), width=min(console.width, 100))
        else:
            self.write(render.render(result, format, view))


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".dsdr-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
