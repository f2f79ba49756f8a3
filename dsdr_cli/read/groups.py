"""Documents in named groups: from subfolders, from arguments or from a field."""

import os
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath

from dsdr_cli.errors import InputError, ReadError
from dsdr_cli.fields.derive import Dating
from dsdr_cli.fields.values import folded, in_natural_order
from dsdr_cli.model import Reading, Skipped
from dsdr_cli.read.paths import (
    Loaded,
    ReadOptions,
    check_options,
    display_name,
    globs,
    load,
    parse_all,
    read_documents,
    unpacked,
    unreadable,
)
from dsdr_cli.read.registry import BY_SUFFIX, FORMATS, suffix_of
from dsdr_cli.read.source import Source
from dsdr_cli.read.walk import entries, is_zip, matches

_LOOSE = "is in no group; move it into a group's folder"


def read_groups(paths: Sequence[str], options: ReadOptions) -> dict[str, Reading]:
    """Whatever was skipped outside any group is listed with the first group."""
    check_options(options)
    if field := options.get("group_by"):
        documents = read_documents(paths, **options)
        groups, skipped = _by_field(documents, field), list(documents.skipped)
    elif len(paths) == 1 and is_zip(Path(paths[0])) and os.path.isfile(paths[0]):
        groups, skipped = _by_member(paths[0], options)
    elif len(paths) == 1:
        groups, skipped = _by_entry(paths[0], options)
    else:
        names = _names(paths)
        groups = {n: read_documents(p, **options) for n, p in zip(names, paths, strict=True)}
        skipped = []
    if skipped and options.get("strict"):
        raise ReadError(skipped[0].source, skipped[0].reason)
    for first in list(groups.values())[:1]:
        first.skipped = (*skipped, *first.skipped)
    return groups


def _names(paths: Sequence[str]) -> list[str]:
    """The shortest of the usual names that tells the paths apart."""
    absolute = [Path(os.path.abspath(path)) for path in paths]
    stems = [path.name if path.is_dir() else path.stem for path in absolute]
    for names in (stems, [path.name for path in absolute], paths):
        if len(set(names)) == len(paths):
            return list(map(display_name, names))
    raise InputError("one path is given as two groups; give each once")


def listing(folder: str, options: ReadOptions) -> list[Path]:
    """A folder's own entries that --include and --exclude leave."""
    include, exclude = globs(options.get("include")), globs(options.get("exclude"))
    try:
        found = entries(Path(folder))
    except OSError as error:
        raise unreadable(folder, error) from error
    return [
        path
        for path in found
        if not matches(Path(path.name), exclude)
        and (os.path.isdir(path) or not include or matches(Path(path.name), include))
    ]


def _by_entry(folder: str, options: ReadOptions) -> tuple[dict[str, Reading], list[Skipped]]:
    if not os.path.isdir(folder):
        read_documents(folder, **options)  # a missing or unreadable file has its own message
        records = FORMATS[BY_SUFFIX.get(suffix_of(folder), "text")].records
        fix = "add --group-by FIELD" if records else "name another file or folder"
        raise InputError(f"{display_name(folder)}: a comparison needs two or more groups; {fix}")
    found = listing(folder, options)
    folders = [path for path in found if os.path.isdir(path)]
    if folders:
        loose = [Skipped(display_name(path), _LOOSE) for path in found if path not in folders]
        return {display_name(p.name): read_documents(p, **options) for p in folders}, loose
    names = _names(list(map(str, found)))
    loaded = (load(str(path), False, options)._replace(place=path.name) for path in found)
    return _each_file(zip(names, loaded, strict=True), options)


def _by_member(archive: str, options: ReadOptions) -> tuple[dict[str, Reading], list[Skipped]]:
    """A zip's groups are those of its folder, whether or not that folder is itself in the zip."""
    members = list(unpacked([load(archive, True, options)], options))
    if not members or members[0].named:
        read_documents(archive, **options)  # an empty or unreadable archive has its own message
    names = [m.source.name if isinstance(m.source, Source) else m.source.source for m in members]
    paths = [PurePosixPath(name).parts for name in names]
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    folders: dict[str, list[Loaded]] = {}
    loose = []
    for name, parts, member in zip(names, paths, members, strict=True):
        if len(parts) > shared + 1:
            folders.setdefault(parts[shared], []).append(member)
        else:
            loose.append(Skipped(name, _LOOSE))
    if not folders:
        return _each_file(zip(_names(names), members, strict=True), options)
    return {n: parse_all(found, [f"{archive}/{n}"], options) for n, found in folders.items()}, loose


def _each_file(
    files: Iterable[tuple[str, Loaded]], options: ReadOptions
) -> tuple[dict[str, Reading], list[Skipped]]:
    groups, skipped = {}, []
    for name, loaded in files:
        try:
            groups[name] = parse_all([loaded._replace(named=True)], [name], options)
        except ReadError as error:
            skipped.append(Skipped(error.source, error.reason))
        except InputError as error:  # an archive with nothing to read
            skipped.append(Skipped(name, str(error).removeprefix(f"{name}: ")))
    return groups, skipped


def _by_field(documents: Reading, name: str) -> dict[str, Reading]:
    """Values that differ only in letter case or spacing are one group, named as first seen."""
    groups: dict[str, Reading] = {}
    names: dict[str, str] = {}
    for document in documents:
        value = " ".join(document.fields.get(name, "").split()) or f"(no {name})"
        groups.setdefault(names.setdefault(folded(value), value), Reading()).append(document)
    return {value: groups[value] for value in in_natural_order(list(groups), Dating())}
