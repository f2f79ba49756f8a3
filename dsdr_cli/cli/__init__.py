"""The `dsdr` command, and the one place where errors become messages and exit codes."""

import gc
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from dsdr_cli.cli.commands import Commands
from dsdr_cli.cli.streams import check_standard_streams
from dsdr_cli.errors import DsdrError, UsageError
from dsdr_cli.version import __version__

INTERRUPTED = 130


def _tell(kind: str, message: str) -> None:
    from dsdr_cli.cli.output import tell  # it loads the readers, which --help does not need

    tell(kind, message)


class _Warnings(logging.Handler):
    """What the library logs as a warning cannot wait for the result, as a download cannot."""

    def emit(self, record: logging.LogRecord) -> None:
        _tell("note", record.getMessage())


_WARNINGS = _Warnings(logging.WARNING)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="dsdr")
def dsdr() -> None:
    """Summarize, compare, count and diff texts, offline. Every sentence is quoted from the sources.

    \b
    Examples:
      dsdr summarize reports/ --cite
      dsdr compare reviews.csv --group-by stars
      dsdr themes survey.xlsx
      dsdr diff old.docx new.docx
    """


def main(args: Sequence[str] | None = None) -> NoReturn:
    # The dense products are small: more threads only contend, and with each other's workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A run makes millions of long-lived objects and few cycles, so collecting them is wasted.
    gc.set_threshold(1_000_000)
    check_standard_streams()
    try:
        code = run(args)
    except DsdrError:  # not even the message could be written
        code = 1
    gc.freeze()
    sys.exit(code)


def run(args: Sequence[str] | None) -> int:
    """Run a command and return its exit code."""
    logging.getLogger("dsdr_cli").addHandler(_WARNINGS)
    try:
        return (
            dsdr.main(args, prog_name="dsdr", standalone_mode=False, windows_expand_args=False) or 0
        )
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "dsdr"
        _tell("error", f"{' '.join(error.format_message().split())} See {command} --help.")
        return 2
    except DsdrError as error:
        _tell("error", str(error))
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        _tell("error", "ran out of memory; split the input, or use dsdr batch")
        return 1
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
