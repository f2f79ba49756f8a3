"""The table of formats. Each is a module whose `read(source)` returns documents.

A reader that has to pass over part of a file returns a `Reading` whose `skipped` says so.
"""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from dsdr_cli.errors import DsdrError
from dsdr_cli.model import Reading
from dsdr_cli.read.records import TEXT_NAMES
from dsdr_cli.read.source import Source


class Format(NamedTuple):
    """`opening` is a lower-case pattern that tells the format of a file with no known suffix."""

    module: str
    suffixes: str
    opening: str = "(?!)"
    records: bool = False


_MAIL = r"([\w-]+: .*\n([ \t].*\n)*)*(mime-version|message-id|return-path|delivered-to): "
# Short names with nothing but a separator between them, one of which names the text.
_CELL = r'[\w"][\w ."-]{0,40}'
_TEXT = rf'"?(\w+[ _])?({"|".join(TEXT_NAMES)})"?'
_HEADER = rf"(?=.*[,;\t])({_CELL}[,;\t])*{_TEXT}([,;\t]{_CELL})*\r?\n"

FORMATS = {
    "text": Format("plain", "txt text"),
    "markdown": Format("markdown", "md markdown mdown mkd"),
    "html": Format("html", "html htm xhtml", "<!doctype html|<html"),
    "pdf": Format("pdf.reader", "pdf", "%pdf-"),
    "docx": Format("docx", "docx"),
    "epub": Format("epub", "epub"),
    "eml": Format("mail", "eml mht mhtml", _MAIL),
    "srt": Format("subtitles", "srt"),
    "vtt": Format("subtitles", "vtt", "webvtt"),
    "sgml": Format("sgml", "sgml", "<doc[> ]"),
    "csv": Format("delimited", "csv", _HEADER, records=True),
    "tsv": Format("delimited", "tsv tab", records=True),
    "json": Format("json_records", "json", r'(\[\s*)?\{\s*"', records=True),
    "jsonl": Format("json_records", "jsonl ndjson", records=True),
}
BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}

# Files that would be misread as plain text, or only waste time, with what to do instead.
_UNREAD = {
    suffix: advice
    for suffixes, advice in {
        "doc rtf odt pages ppt pptx odp": "save it as DOCX or PDF",
        "xls xlsx ods numbers": "save it as CSV",
        "mbox msg pst": "save its messages as EML",
        "zip gz bz2 xz tar 7z": "unpack it",
        "png jpg jpeg gif webp svg ico tif tiff bmp": "run OCR on it, or leave it out",
        "mp3 mp4 wav mov woff woff2 ttf download": "leave it out",
        "css js py sh xml yaml yml toml ini ipynb": "give --input-format text if it is prose",
    }.items()
    for suffix in suffixes.split()
}


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower().removeprefix(".")


def unread_reason(name: str) -> str | None:
    suffix = suffix_of(name)
    return f"dsdr does not read .{suffix} files; {_UNREAD[suffix]}" if suffix in _UNREAD else None


def parse(source: Source, input_format: str | None = None) -> Reading:
    """The documents in a file that hold any text. Raises ReadError if there are none."""
    if not source.data.strip():
        raise source.error("is empty; give some text")
    name = BY_SUFFIX.get(input_format or "", input_format)
    name = name or BY_SUFFIX.get(suffix_of(source.name)) or _by_opening(source.data)
    if name == "text" and source.data.startswith(b"PK\x03\x04"):
        raise source.error("is a zip archive; if it is DOCX or EPUB, say so with --input-format")
    reader = import_module(f"{__package__}.formats.{FORMATS[name].module}")
    try:
        found = reader.read(source)
    except (DsdrError, MemoryError):
        raise
    except Exception as error:
        # The parsers raise whatever a damaged file happens to trip, from KeyError to zlib.error.
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise source.error(
            f"is damaged, or is not {name} ({cause}); save it again, or set --input-format"
        ) from error
    documents = Reading(document for document in found if document.text.strip())
    documents.skipped = getattr(found, "skipped", ())
    if not documents:
        raise source.error("holds no text")
    return documents


def _by_opening(data: bytes) -> str:
    opening = data[:2000].decode(errors="replace").lstrip("\ufeff \t\r\n").lower()
    return next((name for name, form in FORMATS.items() if re.match(form.opening, opening)), "text")
