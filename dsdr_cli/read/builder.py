"""Assemble a document from paragraphs, keeping track of roles, levels, lines and pages."""

from collections.abc import Mapping

from dsdr_cli.model import Document, Fields, Mark

SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")  # so that 10⁶ is not read as 106
_PROSE_CELL = 8  # words


def cell_role(text: str) -> str:
    """A table's cell is prose if it is long enough to be a statement."""
    return "" if len(text.split()) >= _PROSE_CELL else "table"


class Builder:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self.size = 0
        self._marks: list[Mark] = []
        self._lines: list[tuple[int, int]] = []
        self._pages: list[int] = []
        self._levels: list[tuple[int, int]] = []

    def paragraph(
        self, text: str, role: str = "", line: int | None = None, page: int = 0, level: int = 0
    ) -> None:
        """Start a paragraph. The role "item" is prose that needs no full stop."""
        if not text.strip():
            return
        start = self.size + 2 * bool(self.size)
        self.extend(text, "\n\n", line, page)
        if role:
            self._marks.append(Mark(start, self.size, role))
        if level:
            self._levels.append((start, level))

    def extend(self, text: str, joiner: str = " ", line: int | None = None, page: int = 0) -> None:
        """Continue the last paragraph, perhaps on another line or page."""
        joiner = joiner if self.size else ""
        start = self.size + len(joiner)
        if self._marks and self._marks[-1].end == self.size and joiner != "\n\n":
            self._marks[-1] = self._marks[-1]._replace(end=start + len(text))
        if line is not None:
            self._lines.append((start, line))
        self._pages += [start] * (page - len(self._pages))
        self._parts += [joiner, text]
        self.size = start + len(text)

    def build(self, source: str, fields: Mapping[str, str] | None = None) -> Document:
        """The document, with those of `fields` that have a value."""
        return Document(
            "".join(self._parts),
            source,
            lines=tuple(self._lines),
            pages=tuple(self._pages),
            marks=tuple(self._marks),
            fields=Fields({name: value for name, value in (fields or {}).items() if value}),
            levels=tuple(self._levels),
        )
