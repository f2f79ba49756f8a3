"""Every input row with its themes, as CSV that a spreadsheet opens rightly and cannot run."""

import csv
import re
from io import StringIO

from dsdr_cli.model import Document, Themes, plain_name
from dsdr_cli.render.words import View, printable

_OURS = ("main theme", "themes")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*")
_LINE_OR_TAB = re.compile(r"(\r\n|[\n\t])")


def themes(result: Themes, view: View) -> str:
    """Excel needs the byte-order mark to read UTF-8."""
    several = len({document.source for document in result.documents}) > 1
    rows = [_row(document, several) for document in result.documents]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    taken = set(map(plain_name, columns))
    added = [f"dsdr {name}" if plain_name(name) in taken else name for name in _OURS]
    output = StringIO()
    writer = csv.writer(output)
    writer.writerow(map(_inert, [*columns, *added]))
    for row, numbers in zip(rows, result.assignments, strict=True):
        labels = [result.themes[number].label for number in numbers]
        cells = [*(row.get(name, "") for name in columns), "".join(labels[:1]), "; ".join(labels)]
        writer.writerow(map(_inert, cells))
    return "\ufeff" + output.getvalue()


def _row(document: Document, with_file: bool) -> dict[str, str]:
    if document.row is None:
        own = getattr(document.fields, "own", document.fields)
        return {"file": document.source, **own, "text": document.text.strip()}
    return {"file": document.source, **document.row} if with_file else dict(document.row)


def _inert(cell: str) -> str:
    """A leading apostrophe makes a spreadsheet take a cell as text."""
    parts = _LINE_OR_TAB.split(cell)
    cell = "".join(part if k % 2 else printable(part) for k, part in enumerate(parts))
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
