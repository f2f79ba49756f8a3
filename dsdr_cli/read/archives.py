"""The files inside a zip or gzip archive, unpacked in memory under one limit."""

import gzip
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import PurePosixPath

from dsdr_cli.errors import ReadError
from dsdr_cli.fields.values import natural_key
from dsdr_cli.read.registry import is_archive, unread_reason
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE, Source
from dsdr_cli.read.walk import assets, is_litter, is_wanted, is_zip

_GZIP = b"\x1f\x8b\x08"
_DEEPEST = 3  # archives within archives
_LOCKED = 1  # a member's flag


@dataclass
class Unpacker:
    """Unpacks one file. The archives inside it share its `room`."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    input_format: str | None = None
    room: int = MOST_BYTES

    def files(
        self, source: Source, place: str = "", depth: int = 0
    ) -> Iterator[Source | ReadError]:
        """The source itself, or each member or why it is left out. Globs see it at `place`."""
        gzipped = source.data.startswith(_GZIP)
        if not (gzipped or is_archive(source, self.input_format)):
            yield source
        elif depth >= _DEEPEST:
            raise source.error(f"lies inside {_DEEPEST} other archives; unpack them")
        elif gzipped:
            yield from self.files(self._gunzip(source), place, depth + 1)
        else:
            yield from self._members(source, place, depth + 1)

    def _take(self, size: int, source: Source) -> None:
        if size > self.room:
            raise source.error(f"{TOO_LARGE} once unpacked; split it")
        self.room -= size

    def _gunzip(self, source: Source) -> Source:
        data = BytesIO()
        try:
            with gzip.open(BytesIO(source.data)) as stream:
                while chunk := stream.read(2**20):
                    self._take(len(chunk), source)
                    data.write(chunk)
        except (ReadError, MemoryError):
            raise
        except Exception as error:
            raise _damaged(source.name) from error
        return replace(source, data=data.getvalue())

    def _members(self, source: Source, place: str, depth: int) -> Iterator[Source | ReadError]:
        try:
            archive = zipfile.ZipFile(BytesIO(source.data))
        except Exception as error:
            raise _damaged(source.name) from error
        listed = self._listed(archive, place)
        reasons = {path: self._refusal(path, member) for path, member in listed.items()}
        # Stated sizes are checked first, so that an archive is never read in part.
        self._take(sum(listed[path].file_size for path in listed if not reasons[path]), source)
        for path, member in listed.items():
            name = f"{source.name}/{path}"
            try:
                if reason := reasons[path]:
                    raise ReadError(name, reason)
                inner = replace(source, name=name, data=_read(archive, member, name))
                yield from self.files(inner, str(place / path), depth)
            except ReadError as error:
                yield error

    def _listed(self, archive: zipfile.ZipFile, place: str) -> dict[PurePosixPath, zipfile.ZipInfo]:
        """The members that a walk of the unpacked folder would find, in its order."""
        names = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        found = {PurePosixPath(n.lstrip("/")): m for n, m in names.items() if not n.endswith("/")}
        beside_pages = assets(found)
        return {
            path: found[path]
            for path in sorted(found, key=lambda path: list(map(natural_key, path.parts)))
            if not any(map(is_litter, path.parts))
            and beside_pages.isdisjoint(path.parents)
            and is_wanted(place / path, () if is_zip(path) else self.include, self.exclude)
        }

    def _refusal(self, path: PurePosixPath, member: zipfile.ZipInfo) -> str | None:
        if member.flag_bits & _LOCKED:
            return "is locked with a password; unpack it"
        # With its other methods, zipfile cannot stop at the stated size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return "is compressed by a method other than Deflate; unpack it"
        return None if self.input_format else unread_reason(path.name)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    except MemoryError:
        raise
    except Exception as error:
        raise _damaged(name) from error


def _damaged(name: str) -> ReadError:
    return ReadError(name, "cannot be unpacked, as it is damaged or cut short; copy it again")
