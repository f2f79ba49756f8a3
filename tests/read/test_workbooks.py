"""Spreadsheets, and the headers that they share with CSV."""

import random
from xml.sax.saxutils import escape

import pytest
from support import zipped

from dsdr_cli import ReadError
from dsdr_cli.read import source
from dsdr_cli.read.formats import workbook
from dsdr_cli.read.source import Source

A, B = "The tent let in rain at the seams.", "Two people can pitch it in ten minutes."
TABLE = [["id", "review"], [1, A], [2, B]]
STYLES = [0, 14, 22, 46, 9, 164]  # general, date, date and time, duration, 0%, 0.0%


def cell(place, value):
    value, style = value if isinstance(value, tuple) else (value, 0)
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    kind = "b" if isinstance(value, bool) else "n"
    return f'<c r="{place}" s="{STYLES.index(style)}" t="{kind}"><v>{value + 0}</v></c>'


def parts(sheets, hidden=()):
    numbered = list(enumerate(sheets, 1))
    tabs = "".join(
        f'<sheet name="{name}" r:id="r{k}" state="{"hidden" if name in hidden else "visible"}"/>'
        for k, name in numbered
    )
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="r{k}" Type="{kind}/worksheet" Target="worksheets/sheet{k}.xml"/>'
        for k, _ in numbered
    )
    styles = "".join(f'<xf numFmtId="{style}"/>' for style in STYLES)
    found = {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{kind}/officeDocument"'
        ' Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>'
        f"</numFmts><cellXfs>{styles}</cellXfs></styleSheet>",
    }
    for k, name in numbered:
        rows = "".join(
            f'<row r="{n}">'
            + "".join(cell(f"{chr(65 + c)}{n}", v) for c, v in enumerate(row) if v is not None)
            + "</row>"
            for n, row in enumerate(sheets[name], 1)
        )
        found[f"xl/worksheets/sheet{k}.xml"] = (
            f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        )
    return found


def read(sheets, hidden=(), **options):
    return workbook.read(Source("a.xlsx", zipped(parts(sheets, hidden)), **options))


def test_rows_under_a_title_keep_their_numbers():
    rows = [[], [None, "Tent survey"], [], [None, "id", "review"], [None, 1, A], [], [None, 2, B]]
    found = read({"Tents": rows, "Blank": []})
    assert [(d.text, d.lines, d.record, d.fields) for d in found] == [
        (A, ((0, 5),), 1, {"id": "1"}),
        (B, ((0, 7),), 2, {"id": "2"}),
    ]
    assert not found.skipped


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (4.0, "4"),
        (0.1 + 0.2, "0.3"),
        (0.00005, "0.00005"),
        (4e15, "4000000000000000"),
        (True, "TRUE"),
        ("007", "007"),
        ((45352, 14), "2024-03-01"),
        ((45352.395833333, 22), "2024-03-01 09:30:00"),
        ((1.25, 46), "30:00:00"),
        ((0.07, 9), "7%"),
        ((0.455, 164), "45.5%"),
    ],
)
def test_a_cell_is_read_as_shown(value, shown):
    assert read({"S": [["x", "review"], [value, A]]})[0].fields == {"x": shown}


def test_every_sheet_with_text_is_read_and_the_rest_are_named():
    sheets = {"May": TABLE, "Sums": [["n", "mean"], [2, 3.5]], "Old": TABLE, "June": TABLE[:2]}
    found = read(sheets, hidden=["Old"])
    assert [(d.record, d.fields["sheet"]) for d in found] == [(1, "May"), (2, "May"), (3, "June")]
    assert [s.source for s in found.skipped] == ["a.xlsx (sheet Sums)", "a.xlsx (sheet Old)"]


@pytest.mark.parametrize(("sheet", "size"), [("old ONES", 1), ("2", 1), ("1", 0), ("3", 0)])
def test_a_sheet_is_chosen_by_name_and_then_by_number(sheet, size):
    sheets = {"New": TABLE, "Old ones": TABLE[:2], "1": []}
    assert len(read(sheets, hidden=["Old ones"], sheet=sheet)) == size


def test_an_unknown_sheet_lists_the_sheets():
    with pytest.raises(ReadError, match="no sheet '3'; set --sheet to one of 'May', 'June'"):
        read({"May": TABLE, "June": TABLE}, sheet="3")


def test_when_no_sheet_is_clear_the_largest_gives_the_cause():
    with pytest.raises(ReadError, match="sheet 'Both' has no obvious text field; set --text-field"):
        read({"Sums": [[1, 2]], "Both": [["pros", "cons"], [B, A]]})


def test_ods():
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    content = (
        '<office:document-content><table:table table:name="S"><table:table-row>'
        f"{text.format('took')}{text.format('review')}</table:table-row><table:table-row>"
        '<table:table-cell office:value-type="time" office:time-value="PT30H05M00S"/>'
        f"{text.format(A)}</table:table-row></table:table></office:document-content>"
    )
    data = zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})
    (found,) = workbook.read(Source("a.ods", data))
    assert (found.text, found.fields, found.lines) == (A, {"took": "30:05:00"}, ((0, 2),))


def test_limits_are_checked_before_unpacking(monkeypatch):
    members = parts({"S": TABLE})
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace('r="B3"', 'r="XFD1048576"')
    with pytest.raises(ReadError, match="reaches XFD1048576"):
        workbook.read(Source("a.xlsx", zipped(members)))
    monkeypatch.setattr(source, "MOST_BYTES", 500)
    with pytest.raises(ReadError, match="once unpacked"):
        read({"S": TABLE})


def test_any_bytes_give_documents_or_our_error():
    draw, outcomes = random.Random(5), set()
    for _ in range(300):
        members = parts({"S": [*TABLE, [(0.5, 9), A], [(45352, 14), B]]})
        name = draw.choice(sorted(members))
        at = draw.randrange(len(members[name]))
        members[name] = members[name][:at] + draw.choice('9-<"Z') + members[name][at + 1 :]
        data = zipped(members)
        data = draw.choice([data, data, data[: draw.randrange(len(data))], draw.randbytes(600)])
        try:
            outcomes.add(type(workbook.read(Source("a.xlsx", data))).__name__)
        except ReadError:
            outcomes.add("error")
    assert outcomes == {"Reading", "error"}


def test_a_cover_sheet_is_passed_over_only_beside_a_table():
    cover = [["Prepared for the spring meeting"], [B]]
    found = read({"Cover": cover, "Data": TABLE})
    assert [d.text for d in found] == [A, B]
    assert "looks like notes" in found.skipped[0].reason
    assert len(read({"May": [[A]], "June": [[B]]})) == 2


@pytest.mark.parametrize(
    "data",
    [
        b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
        b"\xd0\xcf\x11\xe0\x09\x08\x10\x00" + bytes(16) + b"\x2f\x00",
        zipped({"META-INF/manifest.xml": "<manifest:encryption-data/>"}),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_locked_file_is_called_so(data):
    with pytest.raises(ReadError, match="locked with a password"):
        workbook.read(Source("a", data))
