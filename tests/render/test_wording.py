"""What a report says to a reader who has never used dsdr, and that it is true."""

import html
import io
import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from dsdr_cli import Document, compare, diff, find_themes, read_documents, summarize
from dsdr_cli.model import LeftOut
from dsdr_cli.render import render
from dsdr_cli.render.excerpts import excerpts
from dsdr_cli.render.terminal import layout
from dsdr_cli.render.words import View, percent

FERRY = "The ferry to the island runs twice a day in summer."
COMET = "A bright comet crossed the night sky over the hills."
forwarded = pytest.mark.parametrize("format", ["html", "markdown"])


def read(result, format="html"):
    """The words on the page."""
    page = render(result, format)
    page = page.split("<body")[1] if format == "html" else MarkdownIt().render(page)
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def on_terminal(result):
    console = Console(file=io.StringIO(), width=200)
    console.print(layout(result, View()))
    return console.file.getvalue()


def rows(**fields):
    return [
        Document(text, "a.csv", k + 1, fields={name: values[k] for name, values in fields.items()})
        for k, text in enumerate((FERRY, COMET))
    ]


@pytest.mark.parametrize(
    ("first", "title"),
    [
        ("Chapter 1: The ferry", "a.md"),
        ("Introduction", "a.md"),
        ("Ferries of the north", "“Ferries of the north”"),
    ],
)
def test_the_first_of_several_chapters_is_not_the_title(write, first, title):
    path = write("a.md", f"# {first}\n\n{FERRY}\n\n# Sky\n\n{COMET}\n\n# End\n\nThat is all.")
    assert f"<title>Summary of {title}</title>" in render(summarize(read_documents(path)), "html")


@pytest.mark.parametrize(
    ("others", "title"),
    [
        ("Storms stopped the island ferry for a week this summer.", "“Summer island ferry” and 2"),
        (COMET, "inbox"),
    ],
)
def test_a_headline_names_the_report_only_if_it_speaks_for_the_rest(others, title):
    documents = [
        Document(FERRY, "/srv/inbox/a.txt", fields={"title": "Summer island ferry"}),
        *(Document(others, f"/srv/inbox/{name}.txt") for name in "bc"),
    ]
    assert render(summarize(documents), "markdown").startswith(f"# Summary of {title}")


def test_the_only_file_is_named_at_the_top_and_a_page_in_words():
    document = Document(f"{FERRY} {COMET}", "a.pdf", pages=(0, 52), fields={"title": "Notes"})
    above_sources = read(summarize([document])).split("Made with")[0].rsplit("Sources", 1)[0]
    assert above_sources.count("a.pdf") == 1
    assert re.search(rf"{COMET}\s+page 2\s", above_sources)


@forwarded
def test_rows_are_counted_as_records_and_known_by_their_id(format):
    page = read(summarize(rows(id=("T-17", "T-18"))), format)
    assert "2 sentences (21 words) from 2 records (21 words)" in page
    assert re.search(r"id T-18 · (a.csv · )?record 2", page)
    assert "document" not in page


@forwarded
def test_a_group_that_is_a_number_is_named_with_its_field(format):
    result = compare(rows(stars=("1", "5")), group_by="stars")
    assert "Comparison of stars 1 and stars 5" in read(result, format)
    assert "From a.csv" in read(result, format)
    assert "stars 5" in on_terminal(result)
    years = compare(rows(year=("2023", "2024")), group_by="year")
    assert "Comparison of 2023 and 2024" in read(years, format)


def test_agreement_is_a_floor_and_a_capped_list_claims_no_total():
    result = summarize([FERRY, FERRY, COMET])
    ferry, comet = result.sentences
    page = read(replace(result, sentences=(replace(ferry, related=(comet,) * 5),)))
    assert "At least 2 of 3 documents say this" in page
    assert "5 passages" not in page
    assert "At least" not in read(summarize([FERRY, FERRY]))


def test_nearly_all_is_not_all():
    assert [percent(share) for share in (0.99, 0.998, 1)] == ["99%", ">99%", "100%"]


@forwarded
def test_a_disputed_figure_is_shown_once_under_its_sentence(format):
    texts = [f"The new bridge over the river cost {n} million euros." for n in (12, 15)]
    result = summarize(texts, sentences=1)
    page = read(replace(result, warnings=(*result.warnings, "a file is odd")), format)
    assert result.warnings
    assert re.search(r"figure:\s*The new bridge over the river cost 1[25] million", page)
    assert re.findall("Note: (.*)", page) == ["a file is odd"]


@forwarded
def test_a_left_out_document_is_led_by_its_title_and_nothing_left_out_has_no_section(format):
    result = summarize(rows(title=("Sailings", "Stargazing")))
    ferry, comet = result.sentences
    left = LeftOut((), ("a.csv",), 3, best=(comet,))
    page = read(replace(result, sentences=(ferry,), left_out=left), format)
    assert re.search(rf"Stargazing:? ?{COMET}", page)
    assert "and 2 more" in page
    assert "Subjects" not in page
    assert "Left out" not in read(replace(result, left_out=LeftOut((), (), 0)), format)


@pytest.mark.parametrize(
    ("subject", "form"), [("Han Sol", "Han-sol"), ("جسر", "الجسر"), ("السوق", "سوق")]
)
def test_a_left_out_subject_is_marked_in_the_form_that_its_passage_has(subject, form):
    result = summarize(FERRY)
    passage = replace(result.sentences[0], text=f"We saw {form} today.")
    page = render(replace(result, left_out=LeftOut((subject,), (), 0, (passage,))), "html")
    assert f"<mark>{form}</mark>" in page


def test_markdown_gives_the_direction_where_the_first_letter_misleads():
    arabic = "أعلنت أن الجسر القديم سيبقى مغلقا حتى فصل الصيف القادم."
    assert "- &rlm;UNESCO" in render(summarize(f"UNESCO {arabic}"), "markdown")
    assert f"- {arabic}" in render(summarize(arabic), "markdown")


@forwarded
def test_a_new_section_is_one_entry_of_a_diff(write, format):
    old = f"# Travel\n\n{FERRY}\n"
    new = f"{old}\n## Sky\n\n{COMET} Hundreds of people stayed up to watch it.\n"
    result = diff(read_documents(write("a.md", old)), read_documents(write("b.md", new)))
    page = read(result, format)
    assert len(result.changes) == 3
    assert page.count("Added · Sky") == 1
    assert page.index("Key changes") < page.index(COMET)


def test_a_theme_tells_its_tone_in_words_and_its_quotations_their_group():
    documents = [Document(FERRY, "a.csv", k, fields={"port": "NS"[k % 2]}) for k in range(1, 9)]
    result = find_themes(documents, group_by="port")
    page = read(replace(result, themes=(replace(result.themes[0], label="boat", tone="praise"),)))
    assert "boat (praise)" in page
    assert re.search(r"[NS] · record \d", page)


def test_a_terminal_does_not_pass_a_counterpart_off_as_the_same():
    result = compare({"sea": FERRY, "sky": COMET})
    ferry, comet = (group.sentences[0] for group in result.groups.values())
    assert "related" in on_terminal(replace(result, common=(replace(ferry, related=(comet,)),)))
    assert "also" in on_terminal(replace(result, common=(replace(ferry, also_in=(comet,)),)))


def test_a_source_is_cut_between_sentences_and_keeps_its_headings(write):
    filler = f"{COMET} " * 1500
    path = write("a.md", f"# Notes\n\n{filler}\n\n## Boats\n\n{FERRY} {filler}")
    result = summarize(read_documents(path), query="ferry", sentences=1)
    (source,) = excerpts(result.documents, result.sentences, 0)
    shown = " ".join(piece.text for piece in source.pieces)
    assert shown.replace(COMET, "").replace(FERRY, "").split() == ["[…]", "Boats", "[…]"]
    assert "<b>Boats</b>" in render(result, "html")
    assert "[…] marks" in read(result)
    assert "[…]" not in read(summarize(FERRY))
