"""Streams that write all of their bytes, or raise an error of one line."""

import errno
import io
import os
import sys
from typing import IO, Any, TextIO

from dsdr_cli.errors import DsdrError


def cannot_write(path: object, error: OSError) -> DsdrError:
    cause = "it is closed" if error.errno == errno.EBADF else str(error.strerror).lower()
    return DsdrError(f"cannot write {path}: {cause}; choose another file")


def write_all(stream: IO[bytes], data: bytes, name: object) -> None:
    """An unbuffered stream may take only some of the bytes, as when a disk fills."""
    rest = memoryview(data)
    try:
        while rest:
            if not (taken := stream.write(rest)):
                raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            rest = rest[taken:]
    except BrokenPipeError:
        raise  # Click ends quietly
    except OSError as error:
        raise cannot_write(name, error) from error


class _Checked(io.RawIOBase):
    """It has no buffer, so nothing is left to fail again when Python exits."""

    def __init__(self, stream: TextIO, name: str) -> None:
        self._owner, self.name = stream, name  # a stream that is collected closes its file
        self._raw: IO[bytes] = getattr(stream.buffer, "raw", stream.buffer)

    def write(self, data: Any) -> int:
        write_all(self._raw, data, self.name)
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._raw.isatty()

    def fileno(self) -> int:
        return self._raw.fileno()


def check_standard_streams() -> None:
    """Whoever writes to them, Click and Rich included, a failure then becomes a DsdrError."""
    # With no standard output a result cannot be written; with no standard error, none is wanted.
    sys.stdout = _checked(sys.stdout or _stand_in(os.O_RDONLY), "the output")
    sys.stderr = _checked(sys.stderr or _stand_in(os.O_WRONLY), "messages")


def _checked(stream: TextIO, name: str) -> TextIO:
    raw: Any = _Checked(stream, name)
    return io.TextIOWrapper(raw, stream.encoding, stream.errors, write_through=True)


def _stand_in(access: int) -> TextIO:
    """It takes the closed stream's descriptor, which the next file to be opened would get."""
    descriptor = os.open(os.devnull, access)
    os.set_inheritable(descriptor, True)
    return open(descriptor, "w", encoding="utf-8", errors="backslashreplace")
