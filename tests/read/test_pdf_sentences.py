"""A PDF's sentences stay whole, whatever type they are in and however the page is turned."""

import textwrap
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from support import pdf, prose

from dsdr_cli import read_documents, summarize

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
THREE = "A glazier came from the next village and measured every frame twice."
FILLER = textwrap.wrap(f"{ONE} {THREE} {TWO}", 44)
FONTS = (
    "/Resources << /Font << /F1 3 0 R"
    " /F2 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold >> >> >> "
)


def bold(text, size=10):
    return f") Tj /F2 {size} Tf ({text}) Tj /F1 10 Tf ("


def column(lines, x=72, top=680):
    return [(x, top - 12 * k, 10, line) for k, line in enumerate(lines)]


def read(write, *pages, page=FONTS):
    return read_documents(write("a.pdf", pdf(pages, page=page)))


@pytest.mark.parametrize(
    "lines",
    [
        ["The growers then wrote to Mrs Ann", "Featherstonehaugh-Cholmondeley about it."],
        ["Growers must follow these", "Recommendations of the county board."],
        ["The growers sent all their questions to one", "{NORTHERN GLASSHOUSE GROWERS} in", "May."],
        ["The growers sent all their questions to our", "[Northern Glasshouse Growers Society]",
         "Secretary in May."],
    ],
)  # fmt: skip
def test_a_ragged_line_or_a_change_of_type_ends_no_sentence(write, lines):
    def styled(line):
        if line[0] == "[":
            return bold(line[1:-1])
        return bold(line[1:-4], 8) + " in" if line[0] == "{" else line

    expected = " ".join(lines).translate(str.maketrans("", "", "{}[]"))
    assert prose(read(write, column([*FILLER, *map(styled, lines)])))[-1] == expected


def test_a_line_that_had_room_for_the_next_word_ends_its_paragraph(write):
    (document,) = read(write, column([*FILLER, "So it went.", "Spring work", TWO]))
    assert document.text.endswith(f"\n\nSpring work\n\n{TWO}")


def test_a_sentence_may_end_on_the_first_line_of_a_column(write):
    left = column([*FILLER, "The new panes came by barge on the second"])
    assert prose(read(write, left + column(["Monday."], x=320)))[-1] == (
        "The new panes came by barge on the second Monday."
    )


def test_a_year_that_ends_a_sentence_in_the_margin_is_no_page_number(write):
    page = column([*FILLER, "The growers paid for the glass on 3 March", "2019."], top=130)
    assert prose(read(write, [*page, (72, 40, 10, "7")]))[-1].endswith("on 3 March 2019.")


def test_stretched_spaces_make_no_table(write):
    # Each line ends in the same word at the same place, so that they are flush right.
    page = [(72, 680, 10, "The growers moved a")]
    page += [(72, 668, 10, "ladder,"), (163.14, 668, 10, "a"), (72, 656, 10, "cart,")]
    page += [(163.14, 656, 10, "a"), (72, 644, 10, "barrow and a pony.")]
    assert prose(read(write, page)) == ["The growers moved a ladder, a cart, a barrow and a pony."]


def test_a_footnote_runs_on_into_the_next_column(write):
    left = [*column(FILLER), (72, 120, 7, "The price of oil rose by a third in the")]
    right = [*column(FILLER, x=320), (320, 120, 7, "course of that winter.")]
    assert "rose by a third in the course of" in read(write, left + right)[0].text


def test_a_document_that_breaks_no_words_keeps_its_hyphens(write):
    lines = [*FILLER * 3, "The growers bought their seed from a well-", "known firm in the north."]
    assert "a well-known firm" in read(write, column(lines))[0].text


@pytest.mark.parametrize("size", [10, 8])
def test_a_series_of_run_in_labels_heads_sections(write, size):
    parts = {"CROP": ONE, "DAMAGE": TWO, "REPAIRS": THREE}
    lines = []
    for label, sentence in parts.items():
        first, *rest = textwrap.wrap(f"{label}: {sentence}", 36)
        lines += [bold(f"{label}:", size) + first[len(label) + 1 :], *rest]
    documents = read(write, [(72, 710, 16, "Winter trial"), *column(lines)])
    assert [level for _, level in documents[0].levels] == [1, 2, 2, 2]
    found = summarize(documents, sentences=3, order="source").sentences
    assert {sentence.fields["section"]: sentence.text for sentence in found} == parts


@pytest.mark.parametrize("labels", [["Myth"], ["Myth", "Fact"], ["Ann", "Ben", "Cy", "Ann"]])
def test_a_label_that_stands_alone_or_recurs_stays_with_its_sentence(write, labels):
    (document,) = read(write, column([bold(f"{label}:") + f" {TWO}" for label in labels]))
    assert document.text.split("\n\n") == [f"{label}: {TWO}" for label in labels]


@pytest.mark.parametrize(("before", "seen"), [("in May.", "in May."), ("by 10", "by 10⁴")])
def test_a_raised_figure_that_is_placed_on_its_own_stays_in_its_line(write, before, seen):
    opening = f"The yield of the glasshouse rose {before}"
    text = pypdfium2.PdfDocument(pdf([[(72, 600, 10, opening)]]))[0].get_textpage()
    x = text.get_charbox(len(opening) - 1, loose=True)[2]
    page = [
        (72, 600, 10, f"{opening[:-1]}) Tj ({opening[-1]}"),
        (x, 606, 7, "4"),
        (x + 4, 600, 10, f" {TWO}"),
    ]
    assert read(write, page)[0].text == f"{seen.join(opening.rsplit(before))} {TWO}"


@pytest.mark.parametrize(
    ("matrix", "page"),
    [
        ("0 1 -1 0 792 0", "/MediaBox [0 0 792 612] /Rotate 90"),
        ("-1 0 0 -1 612 792", "/Rotate 180"),
        ("0 -1 1 0 0 612", "/MediaBox [0 0 792 612] /Rotate 270"),
        ("0 1 -1 0 792 0", "/MediaBox [0 0 792 612]"),
        ("1 0 0 1 0 0", "/Rotate 90"),
        ("1 0 0 1 300 400", "/MediaBox [300 400 912 1192]"),
        ("1 0 0 1 -306 -396", "/MediaBox [-306 -396 306 396]"),
        ("1 0 0 1 200 200", "/MediaBox [0 0 1012 1192] /CropBox [200 200 812 992]"),
    ],
)
def test_turned_and_shifted_pages_lose_their_furniture(write, matrix, page):
    pages = [
        [
            f"{matrix} cm",
            (72, 750, 10, "Bulletin of the growers"),
            *column(textwrap.wrap(sentence, 30)),
            (300, 40, 10, str(number)),
        ]
        for number, sentence in enumerate([ONE, TWO, THREE], 1)
    ]
    (document,) = read(write, *pages, page=f"{page} ")
    assert document.text.split() == f"{ONE} {TWO} {THREE}".split()


def test_a_right_to_left_line_keeps_its_stop_in_place(write):
    names = "/afii57664 /afii57665 /afii57666 /afii57667"  # alef to dalet, as a to d
    font = (
        "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Courier"
        f" /FirstChar 32 /LastChar 100 /Widths [{'600 ' * 69}]"
        f" /Encoding << /Differences [97 {names}] >> >> >> >> "
    )
    line = [(300, 600, 10, "dc ba"), (288, 600, 10, " ."), (258, 600, 10, "ad cb")]
    assert read(write, line, page=font)[0].text == "אב גד. בג דא"


def test_files_are_read_on_several_threads_at_once(write):
    path = write("a.pdf", pdf([column([bold(ONE), TWO])] * 2, page=FONTS))
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(lambda _: read_documents(path)[0].text, range(400)))
    assert texts == {read_documents(path)[0].text}
