"""What a binary file is by its own bytes, whatever it is called."""

import zipfile
from io import BytesIO

ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"  # the container of older Office files, and of any with a password

_PARTS = {
    "word/document.xml": "docx",
    "word/document2.xml": "docx",
    "ppt/presentation.xml": "pptx",
    "xl/workbook.xml": "xlsx",
    "xl/workbook.bin": "xlsb",
    "META-INF/container.xml": "epub",
}
_OPEN_DOCUMENTS = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "graphics": "odg"}
# A file comes before those that it often encloses.
_STREAMS = {
    "__substg1.0_": "msg",
    "EncryptedPackage": "locked",
    "PowerPoint Document": "ppt",
    "WordDocument": "doc",
    "Workbook": "xls",
}


def suffix(data: bytes) -> str:
    """The suffix that such a file usually has, "locked", or nothing if it bears no signature."""
    if data.startswith(ZIP):
        return _zipped(data)
    if data.startswith(COMPOUND):
        return next(
            (kind for name, kind in _STREAMS.items() if name.encode("utf-16le") in data), ""
        )
    return {b"%PDF-": "pdf", b"{\\rtf": "rtf"}.get(data[:5], "")


def _zipped(data: bytes) -> str:
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        names = set(archive.namelist())
        stated = archive.open("mimetype").read(99).decode() if "mimetype" in names else ""
    except Exception:  # whoever opens it next names the damage
        return "zip"
    kind = stated.strip().partition("opendocument.")[2].partition("-")[0]
    return _OPEN_DOCUMENTS.get(kind) or next((_PARTS[p] for p in _PARTS if p in names), "zip")
