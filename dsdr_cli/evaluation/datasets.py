"""Topics with references, from a topics file, a folder of topics or DUC's layout."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from dsdr_cli.errors import InputError, ReadError
from dsdr_cli.model import Topic
from dsdr_cli.read.groups import listing
from dsdr_cli.read.paths import ReadOptions, display_name, read_documents
from dsdr_cli.read.topics import Malformed, json_lines, read_topics
from dsdr_cli.read.walk import walk

_REFERENCE = re.compile(r"(?i)(?:references?|refs?|summary|summaries)(?:[-_ ]?\w{1,2})?(?:\.\w+)?")
_DUC_TOPIC = re.compile(r"(?i)(d\d{3,5})[a-z]?")
_DATE = re.compile(r"\d{6,8}")


def read_dataset(path: str, references: str | None, options: ReadOptions) -> list[Topic]:
    """Any file that cannot be read is an error, as a score would silently change without it."""
    options = {**options, "strict": True}
    if references is not None:
        topics = list(_beside_references(path, references, options))
    elif os.path.isdir(path):
        topics = [
            _folder_topic(folder, Path(path), options) for folder in _topic_folders(Path(path))
        ]
    else:
        topics = []
        for topic in read_topics(path, options, scored=True):
            if isinstance(topic, Malformed):
                raise topic.error
            topics.append(topic)
    if not topics:
        raise InputError(
            f"{display_name(path)}: holds no topics; give each topic's folder a references folder,"
            " or use --references or --groups"
        )
    name, count = Counter(topic.id for topic in topics).most_common(1)[0]
    if count > 1:
        raise InputError(f"{display_name(path)}: {count} topics have the id {name!r}; rename them")
    return topics


def _read_texts(paths: Sequence[str | Path], options: ReadOptions) -> tuple[str, ...]:
    """Summaries or references. --include and --exclude are for documents, and do not apply."""
    found = read_documents(paths, encoding=options.get("encoding"), strict=True)
    return tuple(document.text for document in found)


def _topic_folders(folder: Path) -> list[Path]:
    """The folder if it has references; else its subfolders, if any is a topic; and so on down."""
    if _references_in(folder):
        return [folder]
    children = [child for child in listing(str(folder), {}) if child.is_dir()]
    if any(_references_in(child) or (child / "documents").is_dir() for child in children):
        return children
    return [
        topic for child in children if not child.is_symlink() for topic in _topic_folders(child)
    ]


def _references_in(folder: Path) -> list[Path]:
    found = [path for path in listing(str(folder), {}) if _REFERENCE.fullmatch(path.name)]
    return [path for path in found if path.is_dir()] or found


def _folder_topic(folder: Path, root: Path, options: ReadOptions) -> Topic:
    references = _references_in(folder)
    queries = [path for path in listing(str(folder), {}) if path.stem.lower() == "query"]
    documents = [p for p in listing(str(folder), options) if p not in references + queries]
    if not references or not documents:
        missing = "documents" if references else "references"
        raise ReadError(display_name(folder), f"has no {missing}; add a {missing} folder")
    return Topic(
        display_name(folder.resolve().name if folder == root else folder.relative_to(root)),
        tuple(read_documents(documents, **options)),
        _read_texts(references, options),
        _read_texts(queries, options)[0].strip() if queries else None,
    )


def _key(name: str) -> str:
    """What a topic's name shares with its references': D0601A and D0601.M.250.A.C give d0601."""
    duc = _DUC_TOPIC.fullmatch(name.split(".")[0])
    return (duc.group(1) if duc else name).lower()


def _belongs(name: str, topic: str) -> bool:
    return f"{_key(name)}.".startswith(f"{_key(topic)}.")


def _beside_references(path: str, references: str, options: ReadOptions) -> Iterator[Topic]:
    listing(references, {})  # names the fault if it is no folder
    models = list(walk(Path(references), (), ()))
    for folder in listing(path, options):
        if not folder.is_dir() or folder.samefile(references):
            continue
        mine = [model for model in models if _belongs(model.name, folder.name)]
        if not mine:
            reason = (
                f"has no reference in {references}; add one named {_key(folder.name).upper()}.*"
            )
            raise ReadError(display_name(folder), reason)
        # Lead takes the documents by date, which DUC's file names hold after the agency's name.
        documents = read_documents(folder, **options)
        documents.sort(key=lambda document: _DATE.findall(Path(document.source).name))
        yield Topic(display_name(folder.name), tuple(documents), _read_texts(mine, options))


def read_summaries(path: str, topics: Sequence[Topic], options: ReadOptions) -> dict[str, str]:
    """Another tool's summaries by topic: a folder of ID.txt, or lines of {"id", "summary"}."""
    summaries: dict[str, str] = {}
    if os.path.isdir(path):
        files = [file for file in walk(Path(path), (), ()) if os.path.getsize(file)]
        for name in (str(topic.id) for topic in topics):
            mine = [file for file in files if _belongs(file.name, name.rsplit("/", 1)[-1])]
            if len(mine) > 1:
                raise ReadError(path, f"has {len(mine)} summaries of {name}; give a folder a tool")
            summaries |= {name: _read_texts(mine, options)[0]} if mine else {}
        return summaries
    for number, value in json_lines(path, options.get("encoding")):
        try:
            if str(value["id"]) in summaries:
                raise ReadError(f"{display_name(path)}:{number}", "repeats an id; remove one line")
            if "error" not in value:
                quoted = "sentences" in value
                lines = [s["text"] for s in value["sentences"]] if quoted else [value["summary"]]
                summaries[str(value["id"])] = "\n".join(lines)
        except (KeyError, TypeError):
            reason = (
                str(value) if isinstance(value, ValueError) else 'needs an "id" and a "summary"'
            )
            raise ReadError(f"{display_name(path)}:{number}", reason) from None
    return summaries
