"""A status line on the terminal, fed by the library's log, for work that takes a while."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from dsdr_cli.render.words import printable

_PATIENCE = 1.5  # seconds before anything is shown


class _Latest(logging.Handler):
    message = "Starting"

    def emit(self, record: logging.LogRecord) -> None:
        self.message = record.getMessage()


@contextmanager
def progress(logger: str = "dsdr_cli", shown: bool = True) -> Iterator[None]:
    """Show the latest message of `logger`, and the time so far, if standard error is a terminal."""
    if not (shown and sys.stderr.isatty()):
        yield
        return
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    latest, started, spinner = _Latest(), time.monotonic(), Spinner("dots")

    def line() -> Spinner:
        words = f"{time.monotonic() - started:.0f} s  {printable(latest.message)}"
        spinner.text = Text(words, style="dim")
        return spinner

    live = Live(
        console=Console(stderr=True), get_renderable=line, transient=True, redirect_stdout=False
    )
    timer = threading.Timer(_PATIENCE, live.start)
    log = logging.getLogger(logger)
    log.setLevel(logging.INFO)
    log.addHandler(latest)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        live.stop()
        log.removeHandler(latest)
