"""What every format's reader is given: a file's bytes, and the user's overrides."""

import zipfile
from dataclasses import dataclass
from io import BytesIO

from dsdr_cli.errors import ReadError

MOST_BYTES = 256 * 2**20
TOO_LARGE = "is larger than the limit of 256 MB"
# Excel's "CSV (Macintosh)" is Mac Roman. Admitting its siblings, or the DOS and ISO code pages,
# makes short Windows-1252 texts misread.
_RARE_ON_MACS = ("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish")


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

    def text(self) -> str:
        """The decoded file, less any byte-order mark, with its line ends untouched."""
        import chardet

        encoding = self.encoding or chardet.detect(
            self.data,
            encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
            exclude_encodings=_RARE_ON_MACS,
            max_bytes=len(self.data) + 1,
            prefer_superset=True,
        ).get("encoding")
        if encoding is None:
            raise self.error("does not look like text; set --input-format or --encoding")
        try:
            return self.data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise self.error(f"is not valid {encoding}; set --encoding to the right one") from error

    def archive(self) -> zipfile.ZipFile:
        """The file as a zip archive. zipfile never unpacks more than a member's stated size."""
        archive = zipfile.ZipFile(BytesIO(self.data))
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise self.error(f"{TOO_LARGE} once unpacked; split it")
        return archive
