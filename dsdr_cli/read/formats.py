"""The table of formats. Each is a module whose `read(source)` returns documents."""

from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from dsdr_cli.errors import DsdrError
from dsdr_cli.model import Document
from dsdr_cli.read.source import Source


class Format(NamedTuple):
    """`signatures` are lower-case openings that tell the format of a file with no known suffix."""

    module: str
    suffixes: str
    signatures: tuple[bytes, ...] = ()
    records: bool = False


FORMATS = {
    "text": Format("plain", "txt text"),
    "markdown": Format("markdown", "md markdown mdown mkd"),
    "html": Format("html", "html htm xhtml", (b"<!doctype html", b"<html")),
    "pdf": Format("pdf", "pdf", (b"%pdf-",)),
    "docx": Format("docx", "docx"),
    "epub": Format("epub", "epub"),
    "eml": Format("mail", "eml mht mhtml"),
    "srt": Format("subtitles", "srt"),
    "vtt": Format("subtitles", "vtt", (b"webvtt",)),
    "sgml": Format("sgml", "sgml", (b"<doc>", b"<doc ")),
    "csv": Format("delimited", "csv", records=True),
    "tsv": Format("delimited", "tsv tab", records=True),
    "json": Format("json_records", "json", records=True),
    "jsonl": Format("json_records", "jsonl ndjson", records=True),
}
BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}

# Files that would be misread as plain text, or only waste time, with what to do instead.
_UNREAD = {
    suffix: advice
    for suffixes, advice in {
        "doc rtf odt pages ppt pptx odp": "save it as DOCX or PDF",
        "xls xlsx ods numbers": "save it as CSV",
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


def parse(source: Source, input_format: str | None = None) -> list[Document]:
    """The documents in a file that hold any text. Raises ReadError if there are none."""
    if not source.data.strip():
        raise source.error("is empty; give some text")
    name = BY_SUFFIX.get(input_format or "", input_format)
    name = name or BY_SUFFIX.get(suffix_of(source.name)) or _by_signature(source.data)
    if name == "text" and source.data.startswith(b"PK\x03\x04"):
        raise source.error("is a zip archive; if it is DOCX or EPUB, say so with --input-format")
    if source.group_by and not FORMATS[name].records:
        raise source.error("has no fields for --group-by, which needs CSV, TSV, JSON or JSON Lines")
    reader = import_module(f"{__package__}.{FORMATS[name].module}")
    try:
        documents: list[Document] = reader.read(source)
    except (DsdrError, MemoryError):
        raise
    except Exception as error:
        # The parsers raise whatever a damaged file happens to trip, from KeyError to zlib.error.
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise source.error(
            f"is damaged, or is not {name} ({cause}); save it again, or set --input-format"
        ) from error
    documents = [document for document in documents if document.text.strip()]
    if not documents:
        raise source.error("holds no text")
    return documents


def _by_signature(data: bytes) -> str:
    opening = data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    return next((n for n, form in FORMATS.items() if opening.startswith(form.signatures)), "text")
