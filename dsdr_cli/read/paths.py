"""Read files, folders and standard input, each file once."""

import logging
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypedDict, Unpack

from dsdr_cli.cores import in_shares
from dsdr_cli.errors import InputError, ReadError, UsageError
from dsdr_cli.fields.derive import with_fields
from dsdr_cli.fields.scope import check_known, make_dating
from dsdr_cli.model import Document, Reading, Skipped
from dsdr_cli.options import check_choice, check_names
from dsdr_cli.read.archives import Unpacker
from dsdr_cli.read.frames import read_frame
from dsdr_cli.read.registry import BY_SUFFIX, FORMATS, effort, parse, unread_reason
from dsdr_cli.read.source import MOST_BYTES, TOO_LARGE, Source
from dsdr_cli.read.walk import walk

STDIN = "-"
_HELD_BYTES = 64 * 2**20
_WORTH_A_CORE = 1_000_000  # bytes of a format that is slow to parse
PathName = str | os.PathLike[str]
_log = logging.getLogger(__name__)


class ReadOptions(TypedDict, total=False):
    """Each is named for its command-line option."""

    encoding: str | None
    input_format: str | None
    text_field: str | None
    sheet: str | None
    group_by: str | None
    date_field: str | None
    day_first: bool
    month_first: bool
    include: Sequence[str]
    exclude: Sequence[str]
    strict: bool
    blanks: bool  # keep records that have no text


class Loaded(NamedTuple):
    """A file's bytes or why there are none, and whether the user named it.

    `place` is its path within the folder that was named, which globs are matched against.
    """

    source: Source | ReadError
    named: bool
    place: str = ""


def read_documents(
    *paths: PathName | Iterable[PathName], **options: Unpack[ReadOptions]
) -> Reading:
    """Read files, folders and archives; "-" is standard input.

    A file that is named and cannot be read raises ReadError. One inside a folder or zip goes to
    the result's `skipped`, unless `strict` is set. The other options are encoding, input_format,
    text_field, sheet, group_by, date_field, day_first, month_first, include and exclude. A pandas
    or Polars DataFrame is read as a file of records is.
    """
    check_options(options)
    if len(paths) == 1 and hasattr(paths[0], "columns"):
        source = Source("DataFrame", b"", None, options.get("text_field"), options.get("group_by"))
        return _described(read_frame(source, paths[0]), options)
    names = [
        os.fspath(path)
        for item in paths
        for path in ([item] if isinstance(item, str | os.PathLike) else item)
    ]
    return parse_all(load_all(names, options), names, options)


def load_all(names: Sequence[str], options: ReadOptions) -> Iterator[Loaded]:
    """The bytes of each file under `names`. Parsing is a step apart, so a worker can do it."""
    for name, named, place in _placed(names, options):
        _log.info("Reading %s", display_name(name))
        yield load(name, named, options)._replace(place=place)


def unpacked(loaded: Iterable[Loaded], options: ReadOptions) -> Iterator[Loaded]:
    """The files, with each archive replaced by what it holds."""
    filters = globs(options.get("include")), globs(options.get("exclude"))
    for source, named, place in loaded:
        try:
            if isinstance(source, ReadError):
                raise source
            for found in Unpacker(*filters, options.get("input_format")).files(source, place):
                itself = isinstance(found, Source) and found.name == source.name
                yield Loaded(found, named and itself)
        except ReadError as error:
            yield Loaded(error, named)


def parse_all(loaded: Iterable[Loaded], names: Sequence[str], options: ReadOptions) -> Reading:
    documents = Reading()
    skipped: list[Skipped] = []
    for found, named in _parsed(unpacked(loaded, options), options):
        try:
            if isinstance(found, ReadError):
                raise found
            if found.skipped and options.get("strict"):
                raise ReadError(found.skipped[0].source, found.skipped[0].reason)
            documents += found
            skipped += found.skipped
        except ReadError as error:
            if named or options.get("strict"):
                raise
            skipped.append(Skipped(error.source, error.reason))
    if not documents:
        raise InputError(_nothing_read(names, skipped, options))
    found = _described(documents, options)
    found.skipped = tuple(skipped)
    return found


def _parsed(
    loaded: Iterable[Loaded], options: ReadOptions
) -> Iterator[tuple[Reading | ReadError, bool]]:
    """Files that are slow to parse go to every core. Only so many bytes are held at once."""
    waiting, size = list[Loaded](), 0
    for each in chain(loaded, [None]):
        if each is not None:
            waiting.append(each)
            size += len(each.source.data) if isinstance(each.source, Source) else 0
        fatal = each is not None and each.named and isinstance(each.source, ReadError)
        if each is None or fatal or size > _HELD_BYTES:
            costs = [effort(w.source) if isinstance(w.source, Source) else 0 for w in waiting]
            for share in in_shares(partial(_parse_each, options), waiting, costs, _WORTH_A_CORE):
                yield from share
            waiting, size = [], 0


def _parse_each(
    options: ReadOptions, loaded: Sequence[Loaded]
) -> list[tuple[Reading | ReadError, bool]]:
    found: list[tuple[Reading | ReadError, bool]] = []
    for source, named, _ in loaded:
        try:
            if isinstance(source, ReadError):
                raise source
            _log.info("Reading %s", source.name)
            found.append(
                (parse(source, options.get("input_format"), bool(options.get("blanks"))), named)
            )
        except ReadError as error:
            found.append((error, named))
    return found


def _described(documents: list[Document], options: ReadOptions) -> Reading:
    """The documents with their derived fields, and their groups."""
    if name := options.get("group_by"):
        try:
            check_known(name, "--group-by", documents)
        except InputError as error:
            raise ReadError(documents[0].source, str(error).removeprefix("the input ")) from None
        documents = [replace(d, group=d.fields.get(name, "")) for d in documents]
    return Reading(with_fields(documents, make_dating(options)))


def check_options(options: ReadOptions) -> None:
    check_names(options, ReadOptions.__optional_keys__)
    make_dating(options)
    if (given := options.get("input_format")) and given not in BY_SUFFIX:
        check_choice("input-format", given, FORMATS)
    if encoding := options.get("encoding"):
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise UsageError(f"--encoding {encoding} is unknown; try utf-8 or cp1252") from None


def display_name(name: PathName) -> str:
    """A path as text that any output can hold, even if its bytes are not UTF-8."""
    return "<stdin>" if name == STDIN else os.fsencode(name).decode(errors="backslashreplace")


def globs(patterns: Sequence[str] | None) -> Sequence[str]:
    return [patterns] if isinstance(patterns, str) else patterns or ()


def files(names: Sequence[str], options: ReadOptions) -> Iterator[tuple[str, bool]]:
    """Each file once, however many ways lead to it, and whether the user named it."""
    return ((name, named) for name, named, _ in _placed(names, options))


def _placed(names: Sequence[str], options: ReadOptions) -> Iterator[tuple[str, bool, str]]:
    seen: set[object] = set()
    named = {_identity(name) for name in names}
    for name in names:
        found = {name: ""}
        if name != STDIN and os.path.isdir(name):
            filters = globs(options.get("include")), globs(options.get("exclude"))
            paths = walk(Path(name), *filters, zips=True)
            found = {str(path): path.relative_to(name).as_posix() for path in paths}
        for path, place in found.items():
            if (identity := _identity(path)) not in seen:
                seen.add(identity)
                yield path, identity in named, place


def _identity(name: str) -> object:
    try:
        status = os.stat(name)
    except (OSError, ValueError):
        return name
    return (status.st_dev, status.st_ino) if status.st_ino and name != STDIN else name


def load(name: str, named: bool, options: ReadOptions) -> Loaded:
    shown = display_name(name)
    try:
        data = _bytes(name, shown, named, any_suffix=bool(options.get("input_format")))
    except OSError as error:
        return Loaded(unreadable(name, error), named)
    except ReadError as error:
        return Loaded(error, named)
    return Loaded(
        Source(
            shown,
            data,
            options.get("encoding"),
            options.get("text_field"),
            options.get("group_by"),
            options.get("sheet"),
        ),
        named,
    )


def unreadable(name: PathName, error: OSError) -> ReadError:
    return ReadError(display_name(name), f"{error.strerror or error}; check the path".lower())


def _bytes(name: str, shown: str, named: bool, any_suffix: bool) -> bytes:
    """A pipe or a device is opened only if the user named it, as opening one can wait for ever."""
    if name == STDIN:
        return _bounded(sys.stdin.buffer, shown)
    status = os.stat(name)
    if not (named or stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        raise ReadError(shown, "is a pipe or a device; name it as an argument to read it")
    if not any_suffix and (reason := unread_reason(name)):
        raise ReadError(shown, reason)
    if status.st_size > MOST_BYTES:
        raise ReadError(shown, f"{TOO_LARGE}; split it")
    with open(name, "rb") as file:
        return _bounded(file, shown)


def _bounded(stream: BinaryIO, name: str) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**20):
        chunks.append(chunk)
        if (size := size + len(chunk)) > MOST_BYTES:
            raise ReadError(name, f"{TOO_LARGE}; split it")
    return b"".join(chunks)


def _nothing_read(names: Sequence[str], skipped: list[Skipped], options: ReadOptions) -> str:
    where = ", ".join(map(display_name, names[:3])) or "the input"
    if skipped:
        more = f" (and {len(skipped) - 1} more)" if len(skipped) > 1 else ""
        return f"{where}: no file could be read; {skipped[0].source}: {skipped[0].reason}{more}"
    if options.get("include") or options.get("exclude"):
        return f"{where}: no file is left by --include and --exclude; widen them"
    return f"{where}: holds no documents; name files, or a folder that has some"
