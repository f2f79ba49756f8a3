"""Where an interrupted batch stopped."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from dsdr_cli.batch.jobs import Job
from dsdr_cli.errors import InputError
from dsdr_cli.version import SCHEMA

_OPENING = b'{"schema"'
_START_OVER = "write to another file, or leave out --resume to start again"


class Progress(NamedTuple):
    """`size` is in bytes, up to the end of the last whole line."""

    done: int = 0
    failed: int = 0
    size: int = 0


def skip_done(
    output: Path, lines: Iterable[bytes], jobs: Iterator[Job], settings: dict[str, Any]
) -> Progress:
    """Advance `jobs` past those in the `lines` of `output`, which must be this batch's own."""
    done = failed = size = 0
    for number, line in enumerate(lines, 1):
        if not line.endswith(b"\n") and _OPENING.startswith(line[: len(_OPENING)]):
            break  # cut short, so its job runs again
        try:
            fields = json.loads(line)
            name, stored, newer = fields["id"], fields["settings"], fields["schema"] > SCHEMA
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{output}:{number}: is not batch output; {_START_OVER}") from None
        job = next(jobs, None)
        if newer:
            raise InputError(f"{output}:{number}: was written by a newer dsdr; upgrade")
        if stored != settings:
            used = json.dumps(stored)
            raise InputError(f"{output}:{number}: was made with the options {used}; repeat them")
        if job is None or job.id != name:
            now = "no more jobs" if job is None else repr(job.id)
            raise InputError(
                f"{output}:{number}: is for {name!r}, but the input has {now}; {_START_OVER}"
            )
        done, failed, size = number, failed + ("error" in fields), size + len(line)
    return Progress(done, failed, size)
