"""A batch's output file, which only one batch may hold at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from dsdr_cli.cli.output import tell
from dsdr_cli.cli.streams import cannot_write
from dsdr_cli.errors import DsdrError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def held(path: Path, readable: bool) -> Iterator[FileIO]:
    """The file, open to append to and unchanged. If it is new and stays empty, it is removed."""
    new, regular = not os.path.exists(path), os.path.isfile(path)
    with writing(path):
        file = FileIO(path, "a+" if readable and regular else "a")
    try:
        if new or regular:
            _lock(file, path)
        try:
            yield file
        finally:
            with suppress(OSError):
                if new and not os.path.getsize(path):
                    os.unlink(os.path.realpath(path))
    finally:
        with writing(path):
            file.close()


def _lock(file: FileIO, path: Path) -> None:
    """A lock on the file itself holds under any of its names, and ends with the process."""
    from filelock import lock_descriptor

    try:
        ours = lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        tell("warning", f"{path} cannot be locked here; run only one batch on it at a time")
        return
    # The last holder may have removed the file since it was opened.
    if not (ours and os.fstat(file.fileno()).st_nlink):
        raise DsdrError(f"another batch is writing {path}; wait for it, or write to another file")
