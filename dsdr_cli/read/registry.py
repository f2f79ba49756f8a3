"""The table of formats. Each is a module whose `read(source)` returns documents.

A reader that has to pass over part of a file returns a `Reading` whose `skipped` says so.
"""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from dsdr_cli.errors import DsdrError
from dsdr_cli.model import Reading
from dsdr_cli.read import signatures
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
    "docx": Format("docx", "docx docm dotx"),
    "pptx": Format("pptx", "pptx pptm ppsx"),
    "odt": Format("odt", "odt ott"),
    "rtf": Format("rtf", "rtf", r"\{\\rtf"),
    "epub": Format("epub", "epub"),
    "mbox": Format("mbox", "mbox", r"from \S+ .{0,40}\d:\d\d.{0,40}\n[\w-]+:"),
    "msg": Format("outlook", "msg"),
    "eml": Format("mail", "eml mht mhtml", _MAIL),
    "srt": Format("subtitles", "srt"),
    "vtt": Format("subtitles", "vtt", "webvtt"),
    "sgml": Format("sgml", "sgml", "<doc[> ]"),
    "csv": Format("delimited", "csv", _HEADER, records=True),
    "tsv": Format("delimited", "tsv tab", records=True),
    "json": Format("json_records", "json", r'(\[\s*)?\{\s*"', records=True),
    "jsonl": Format("json_records", "jsonl ndjson", records=True),
    "xlsx": Format("workbook", "xlsx xlsm", records=True),
    "xls": Format("workbook", "xls", records=True),
    "ods": Format("workbook", "ods", records=True),
}
BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}

_ZIPPED = ("docx", "pptx", "odt", "epub", "xlsx", "ods")
_BINARY = (*_ZIPPED, "pdf", "rtf", "xls", "msg")
# Programs give these suffixes to RTF, HTML and newer formats too, so the content decides.
_LOOSELY_USED = ("doc", "dot", "ppt", "pps")
_PANDOC = "convert it to Markdown with pandoc"
# Lines that only markup has, by the suffix of that markup.
_MARKUP = {
    "tex": r"^\\(documentclass[\[{]|begin\{document\}|(sub)*section\*?\{|chapter\*?\{)",
    "rst": r"^\.\. ([\w-]+::|_[\w -]+:)",
    "org": r"^#\+(title:|author:|options:|begin_)",
    "adoc": r"\A= \S.*\n(.+\n){0,2}:[\w-]+:",
}

# Files that would be misread as plain text, or only waste time, with what to do instead.
_UNREAD = {
    suffix: advice
    for suffixes, advice in {
        "doc dot pages wpd": "save it as DOCX or PDF",
        "ppt pps odp key": "save it as PPTX or PDF",
        "numbers xlsb": "save it as XLSX or CSV",
        "odg vsdx xps": "save it as PDF",
        "pst ost": "save its messages as mbox, MSG or EML",
        "bz2 xz zst tar tgz 7z rar": "unpack it",
        "tex latex ltx rst rest adoc asciidoc org textile wiki mediawiki dokuwiki creole typ pod "
        "man roff troff dbk docbook fb2 opml bib": _PANDOC,
        "texi texinfo": "convert it to HTML with makeinfo",
        "fodt": "save it as ODT",
        "png jpg jpeg gif webp svg ico tif tiff bmp": "run OCR on it, or leave it out",
        "mp3 mp4 wav mov woff woff2 ttf download": "leave it out",
        "css js py sh xml yaml yml toml ini ipynb": "give --input-format text if it is prose",
    }.items()
    for suffix in suffixes.split()
}


def suffix_of(name: str) -> str:
    """The suffix that tells a file's format, which in a.csv.gz is csv."""
    return PurePath(name.lower().removesuffix(".gz")).suffix.removeprefix(".")


def unread_reason(name: str) -> str | None:
    """Why a file of this name is not worth opening."""
    suffix = suffix_of(name)
    return _refusal(suffix) if suffix in _UNREAD and suffix not in _LOOSELY_USED else None


def is_archive(source: Source, input_format: str | None = None) -> bool:
    """Whether a file is a zip of other files, and not one document that is stored as a zip."""
    suffix = suffix_of(source.name)
    if not source.data.startswith(signatures.ZIP):
        return suffix == "zip" and source.data.startswith(b"PK")
    return suffix in ("zip", "") and signatures.suffix(source.data) == "zip"


def effort(source: Source) -> int:
    """Its bytes, if its format takes longer to parse than its documents take to hand over."""
    name = BY_SUFFIX.get(suffix_of(source.name), "text")
    return 0 if name == "text" or FORMATS[name].records else len(source.data)


def parse(source: Source, input_format: str | None = None, blanks: bool = False) -> Reading:
    """The documents in a file that hold any text and, with `blanks`, the records that do not.

    Raises ReadError if none has text.
    """
    if not source.data.strip():
        raise source.error("is empty; give some text")
    name = BY_SUFFIX.get(input_format or "", input_format) or _recognized(source)
    if name == "text" and source.data.startswith(signatures.ZIP):
        raise source.error("is a zip archive; name it .zip, or set --input-format to its format")
    reader = import_module(f"{__package__}.formats.{FORMATS[name].module}")
    try:
        found = reader.read(source)
    except (DsdrError, MemoryError):
        raise
    except BaseException as error:
        # Each Rust extension has a class of its own for a panic, and none is an Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        # The parsers raise whatever a damaged file happens to trip, from KeyError to zlib.error.
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise source.error(
            f"is damaged, or is not {name} ({cause}); save it again, or set --input-format"
        ) from error
    documents = Reading(
        document for document in found if document.text.strip() or (blanks and document.row)
    )
    documents.skipped = getattr(found, "skipped", ())
    if not any(document.text.strip() for document in documents):
        raise source.error("holds no text")
    return documents


def _refusal(suffix: str) -> str:
    return f"dsdr does not read .{suffix} files; {_UNREAD[suffix]}"


def _recognized(source: Source) -> str:
    """A signature outranks the suffix, which outranks how a text opens."""
    suffix = suffix_of(source.name)
    named, signed = BY_SUFFIX.get(suffix), signatures.suffix(source.data)
    if source.data.startswith(signatures.COMPOUND) and suffix in ("msg", "xls", *_LOOSELY_USED):
        signed = signed if signed == "locked" and suffix != "msg" else suffix
    if signed == "locked":
        raise source.error("is locked with a password; save a copy without one")
    if signed in BY_SUFFIX:
        return BY_SUFFIX[signed]
    if signed in _UNREAD:
        raise source.error(_refusal(signed))
    if signed or (named and named not in _BINARY):
        return named or "text"
    # Only the opening is searched, which bounds the time that any pattern can take.
    wide = source.data.startswith((b"\xff\xfe", b"\xfe\xff"))
    opening = source.data[:2000].decode("utf-16" if wide else "utf-8", errors="replace")
    opening = opening.lstrip("\ufeff \t\r\n").lower()
    found = next((name for name, form in FORMATS.items() if re.match(form.opening, opening)), named)
    if found:
        return found
    if suffix in _UNREAD:
        raise source.error(_refusal(suffix))
    for markup, pattern in _MARKUP.items():
        if re.search(pattern, opening, re.MULTILINE):
            raise source.error(f"looks like a .{markup} file; {_PANDOC}, or set --input-format")
    return "text"
