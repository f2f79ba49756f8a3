"""PDF, whose text must be rebuilt from where it stands on the page."""

import textwrap

import pytest
from support import pdf, prose

from dsdr_cli import ReadError, read_documents, summarize

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
STORY = [
    ONE,
    TWO,
    "A glazier came from the next village and measured every frame twice.",
    "New glass arrived in May on a barge that was far too wide for the lock.",
    "The growers carried the crates over the hill with two borrowed ponies.",
    "Nobody expects a second crop before the apples are picked in autumn.",
]


def column(lines, x=72, top=680):
    return [(x, top - 12 * k, 10, line) for k, line in enumerate(lines)]


def read(write, lines):
    return prose(read_documents(write("a.pdf", pdf([lines]))))


def test_pdf_reads_across_columns_and_pages_without_furniture(write):
    def page(number, *lines):
        return [(72, 760, 10, f"Growers' Bulletin {number}"), *lines, (300, 30, 10, str(number))]

    first = page(
        1,
        (72, 680, 16, "Winter trial"),
        (72, 650, 10, "The glasshouse grew melons all through the win-"),
        (72, 638, 10, "ter. The low-cost heaters that the growers had"),
        (72, 120, 7, "1 A footnote about the price of heating oil."),
        (320, 650, 10, "bought failed twice. Nobody now trusts the low-"),
        (320, 638, 10, "cost heaters much. Frost cracked nine of its"),
    )
    second = page(2, (72, 680, 10, "panes in January. New glass arrives in May."))
    documents = read_documents(write("a.pdf", pdf([first, second])))
    assert [(s.text, s.page) for s in summarize(documents).sentences] == [
        (ONE, 1),
        ("The low-cost heaters that the growers had bought failed twice.", 1),
        ("Nobody now trusts the low-cost heaters much.", 1),
        (TWO, 1),
        ("New glass arrives in May.", 2),
    ]


def test_a_scan_a_locked_pdf_and_a_broken_one_have_their_own_messages(write):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >> "
    files = {"OCR": pdf([[]]), "password": pdf([[]], lock), "damaged": b"%PDF-1.4 and no more"}
    for cause, data in files.items():
        with pytest.raises(ReadError, match=cause):
            read_documents(write("a.pdf", data))


@pytest.mark.parametrize(("x", "every"), [(50, 1), (50, 5), (300, 1)])
def test_line_numbers_in_a_margin_are_dropped(write, x, every):
    page = []
    for number, line in enumerate(column(textwrap.wrap(" ".join(STORY), 40), top=600), 1):
        label = (x, line[1], 10, str(number * every))
        page += sorted([label, line])
    assert read(write, page) == STORY


def test_figures_that_open_lines_are_no_line_numbers(write):
    lines = [f"{k} crates of melons left the glasshouse that day" for k in range(1, 7)]
    (document,) = read_documents(write("a.pdf", pdf([column(lines)])))
    assert document.text == " ".join(lines)


@pytest.mark.parametrize(("columns", "slip"), [(2, 0), (2, 5), (3, 0)])
def test_columns_drawn_across_the_page_are_read_downward(write, columns, slip):
    lines = textwrap.wrap(" ".join(STORY), 28)
    height = -(-len(lines) // columns)
    page = [
        line
        for k in range(columns)
        for line in column(lines[k * height : (k + 1) * height], 72 + 160 * k, 680 - slip * k)
    ]
    assert read(write, sorted(page, key=lambda line: -line[1])) == STORY


def test_a_tables_rows_are_not_prose_and_do_not_cut_a_sentence(write):
    rows = [("Bed", "Crates", "State"), ("East wall", "31", "Partly lost to the frost")] * 2
    table = [
        (x, 650 - 12 * k, 10, cell)
        for k, row in enumerate(rows)
        for x, cell in zip((72, 160, 240), row, strict=True)
    ]
    page = [(72, 680, 10, ONE[:30]), *table, (72, 580, 10, f"{ONE[30:].strip()} {TWO}")]
    assert read(write, page) == [ONE, TWO]


@pytest.mark.parametrize("drawn_last", [False, True])
@pytest.mark.parametrize("opening", [ONE, "A glazier mended the frames that the frost had bent."])
def test_a_drop_capital_rejoins_its_text(write, opening, drawn_last):
    story = [opening, *STORY[1:]]
    lines = textwrap.wrap(" ".join(story)[1:].strip(), 45)
    body = [*column(lines[:3], x=101), *column(lines[3:], top=644)]
    capital = [(72, 656, 42, opening[0])]
    assert read(write, body + capital if drawn_last else capital + body) == story


@pytest.mark.parametrize(
    ("before", "raised", "seen"),
    [
        ("10", "6", "10⁶"), ("10", "-4", "10⁻⁴"), ("25", "2", "25²"), ("40 m", "3", "40 m³"),
        ("water", "12", "water"), ("water", "1,2", "water"), ("12 crates,", "3", "12 crates,"),
    ],
)  # fmt: skip
def test_raised_figures_are_powers_or_notes(write, before, raised, seen):
    line = (
        f"BT /F1 10 Tf 72 600 Td (The tank behind the glasshouse holds {before}) Tj"
        f" /F1 7 Tf 4 Ts ({raised}) Tj /F1 10 Tf 0 Ts ( at most.) Tj ET"
    )
    assert read(write, [line]) == [f"The tank behind the glasshouse holds {seen} at most."]


def test_scanned_pages_among_typed_ones_are_reported(write):
    scan = ["q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q", (300, 30, 10, "2")]
    path = write("a.pdf", pdf([column([ONE]), scan, [], scan]))
    result = summarize(read_documents(path))
    assert result.text == ONE
    assert [skip.source for skip in result.skipped] == [f"{path} (pages 2, 4)"]
    with pytest.raises(ReadError, match="OCR"):
        read_documents(path, strict=True)


def test_what_is_typed_into_a_form_is_read(write):
    form = "/AcroForm << /Fields [] /DA (/F1 10 Tf) /DR << /Font << /F1 3 0 R >> >> >> "
    field = f"/Subtype /Widget /FT /Tx /T (a) /V ({TWO}) /Rect [72 600 400 620] /F 4"
    data = pdf([column([ONE])], catalog=form, page=f"/Annots [<< {field} >>] ")
    assert prose(read_documents(write("a.pdf", data))) == [ONE, TWO]


def test_a_template_sentence_is_no_running_header(write):
    sold = [f"In week {k} the growers sold {n} melons." for k, n in enumerate([12, 48, 7], 1)]
    pages = [
        [(72, 740, 10, line), (72, 30, 10, f"This is sheet {k + 4} of the 2025 report.")]
        for k, line in enumerate(sold)
    ]
    assert prose(read_documents(write("a.pdf", pdf(pages)))) == sold
