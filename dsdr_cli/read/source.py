"""What every format's reader is given: a file's bytes, and the user's overrides."""

import logging
import re
import zipfile
from dataclasses import dataclass
from io import BytesIO

from dsdr_cli.errors import ReadError

MOST_BYTES = 256 * 2**20
TOO_LARGE = "is larger than the limit of 256 MB"
# chardet can take a short Windows-1252 text for a sibling of Mac Roman, or for EBCDIC.
_RARE = """maccyrillic macgreek maciceland maclatin2 macturkish
    cp037 cp273 cp424 cp500 cp875 cp1026 cp1140""".split()
# Control characters are a tenth of compressed data, and more of other binary files.
_CONTROL = re.compile(r"[\x00-\x07\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # our error says the same


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    encoding: str | None = None
    text_field: str | None = None
    group_by: str | None = None
    sheet: str | None = None

    def error(self, reason: str) -> ReadError:
        return ReadError(self.name, reason)

    def text(self, html: bool = False) -> str:
        """The decoded file, less any byte-order mark, with its line ends untouched."""
        return self.decode(html)[0]

    def decode(self, html: bool = False) -> tuple[str, str]:
        """The text and the encoding in which it was read. `html` heeds a page's own charset."""
        if self.encoding:
            try:
                return self.data.decode(self.encoding).removeprefix("\ufeff"), self.encoding
            except UnicodeError as error:
                raise self.error(
                    f"is not valid {self.encoding}; set --encoding to the right one"
                ) from error
        from bs4.dammit import UnicodeDammit

        found = UnicodeDammit(
            self.data, user_encodings=["utf-8"], is_html=html, exclude_encodings=_RARE
        )
        text = found.unicode_markup or ""
        start = text[: 2**16]
        if len(_CONTROL.findall(start)) > 1 + _MOST_CONTROLS * len(start):
            raise self.error("does not look like text; set --input-format or --encoding")
        if text and found.contains_replacement_characters:
            raise self.error(
                "has bytes that fit no one encoding; save it as UTF-8, or set --encoding"
            )
        return text, found.original_encoding or "utf-8"

    def archive(self) -> zipfile.ZipFile:
        """The file as a zip archive. zipfile never unpacks more than a member's stated size."""
        archive = zipfile.ZipFile(BytesIO(self.data))
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise self.error(f"{TOO_LARGE} once unpacked; split it")
        return archive
