"""HTML, Markdown and EPUB give the words that a reader sees, and say what they cannot read."""

import random

import pytest
from support import prose, zipped

from dsdr_cli import read_documents
from dsdr_cli.read import markup

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
BEDS = [
    f"Bed {k} of the old glasshouse gave {k + 9} kilos of melons this winter." for k in range(9)
]
STORY = "".join(f"<p>{bed}</p>" for bed in BEDS)
HALF = "<mfrac><mn>1</mn><mn>2</mn></mfrac>"


def book(*chapters, extra=""):
    items = "".join(
        f'<item id="{k}" href="{k}.xhtml" media-type="application/xhtml+xml"/>'
        f'<itemref idref="{k}"/>'
        for k in range(len(chapters))
    )
    pages = {f"{k}.xhtml": text for k, text in enumerate(chapters) if text}
    container = '<container><rootfile full-path="p.opf"/></container>'
    package = f"<package>{items}{extra}</package>"
    return zipped({"META-INF/container.xml": container, "p.opf": package, **pages})


@pytest.mark.parametrize("suffix", ["html", "md", "epub"])
@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("10<sup>6</sup>", "10⁶"),
        ("10<sup><b>-3</b></sup>", "10⁻³"),
        ("10<sup>1.5</sup>", "10^1.5"),
        ("2<sup>k+1</sup>", "2^(k+1)"),
        ("the 2<sup>nd</sup>", "the 2nd"),
        ("log<sub>2</sub>8", "log₂8"),
        ('10<span style="vertical-align: super">6</span>', "10⁶"),
        ("<del>5</del> 6", "6"),
        ('<span style="TEXT-DECORATION:line-through">5</span>6', "6"),
        ('<span style="visibility:  hidden">5</span>6', "6"),
        ('<span aria-hidden="true">6</span><span class="sr-only">six</span>', "6"),
        ("six<br>ripe", "six ripe"),
        ("6<sup><a href='#n'>1</a></sup>", "6"),
        ("6<a href='#n'><sup>1</sup></a>", "6"),
        ('6<a epub:type="noteref" href="#n">1</a>', "6"),
        ('6<a role="doc-noteref" href="#n">1</a>', "6"),
        ('six<span epub:type="pagebreak">41</span>ripe', "six ripe"),
        ('six<span epub:type="pagebreak" title="41"/>teen', "sixteen"),
        ("<q>six</q>", "“six”"),
        ("<button>six</button>", "six"),
        (f"<math><mn>3</mn>{HALF}</math>", "3 1/2"),
        ("<math><msqrt><mi>x</mi><mo>+</mo><mn>1</mn></msqrt></math>", "√(x+1)"),
        (
            "<span><math><semantics><msup><mn>4</mn><mn>2</mn></msup><annotation>4^2</annotation>"
            '</semantics></math></span><span aria-hidden="true">42</span>',
            "4²",
        ),
    ],
)
def test_words_are_as_seen(write, suffix, written, seen):
    text = f"The bed gave {written} melons this winter."
    content = {"md": text, "html": f"<p>{text}</p>", "epub": book(f"<p>{text}</p>")}[suffix]
    found = read_documents(write(f"a.{suffix}", content))
    assert prose(found) == [f"The bed gave {seen} melons this winter."]


@pytest.mark.parametrize(
    "page",
    [
        f"<body><noscript><div><p>Turn scripts on.</noscript><main>{STORY}</main>",
        f"<head><noscript><img src=a></noscript><title>A</title></head><body>{STORY}",
        f"<body><p hidden>{TWO}</p><div hidden>{STORY}</div>",
        f"<style>.app {{ display: none }}</style><div class=app><h1>Beds</h1>{STORY}</div>",
        f"<html><body></body></html>{STORY}",
        f"<title>Beds</title><main>{STORY}</main>",
        f"<style>.c1{{text-decoration:line-through}}</style><p class=c1>{TWO}</p>{STORY}",
        f"<style>@media print {{ .a {{ display:none }} }}</style><p>Beds</p><div class=a>{STORY}",
        f'<div id=main><div class=story>{STORY}</div></div><div class="more"><article><h3>Figs</h3>'
        f"<p>{'Our cooks share their best ways with figs and cream. ' * 5}</p></article></div>",
    ],
)
def test_a_page_gives_its_story(write, page):
    found = read_documents(write("a.html", page))
    assert (prose(found), found.skipped) == (BEDS, ())


def test_an_inline_block_stays_in_its_sentence(write):
    page = '<div>The bed gave <div style="display:inline-block">six</div> melons in May.</div>'
    assert prose(read_documents(write("a.html", page))) == ["The bed gave six melons in May."]


def test_much_hidden_text_is_reported(write):
    found = read_documents(write("a.html", f"<h1>Beds</h1>{STORY}\n<div hidden>{STORY * 2}</div>"))
    assert prose(found) == BEDS
    assert [skip.source[-8:] for skip in found.skipped] == ["(line 2)"]


def test_a_declared_charset_is_used(write):
    text = "Żółw śpi w szklarni całą zimę."
    page = f'<meta charset="iso-8859-2"><p>{text}</p>'.encode("iso-8859-2")
    (document,) = read_documents(write("a.html", page))
    assert (document.text, document.encoding) == (text, "iso-8859-2")


def test_loose_paragraphs_have_their_own_lines():
    page = markup.parse("<div>\nOne<br><br>\nTwo\n<p>Three</p>\n\nFour</div>")
    assert [p.line for p in markup.paragraphs(page)] == [2, 3, 4, 6]


@pytest.mark.parametrize("suffix", ["html", "md", "epub"])
def test_the_parsers_depth_limit_is_reported(write, suffix):
    page = f"<p>{ONE}</p>{'<div>' * 3000}{TWO}"
    found = read_documents(write(f"a.{suffix}", book(page) if suffix == "epub" else page))
    assert prose(found) == [ONE]
    assert ["too deeply" in skip.reason for skip in found.skipped] == [True]


@pytest.mark.parametrize(("levels", "lost"), [(30, 0), (52, 4)])
def test_markdown_goes_on_after_a_deep_list(write, levels, lost):
    outline = "".join(f"{'  ' * k}- Bed {k} gave melons this year.\n" for k in range(levels))
    found = read_documents(write("a.md", f"{outline}\n{ONE}"))
    assert prose(found)[-1] == ONE
    assert (len(prose(found)), len(found.skipped)) == (levels + 1 - lost, lost)


def test_markdown_keeps_lines_notes_and_words_in_angle_brackets(write):
    text = "Set <title> to a List<Bed> <del>or\nnot</del> of [^a-z].[^n]\nIt grew.\n\n[^n]: Ibid"
    (document,) = read_documents(write("a.md", text))
    assert document.text == "Set <title> to a List<Bed> of [^a-z].\nIt grew.\n\nIbid"
    assert [line for _, line in document.lines] == [1, 3, 5]
    assert [mark.role for mark in document.marks] == ["footnote"]


def test_epub_reads_xhtml_and_reports_a_missing_chapter(write):
    chapter = f'<html><head><title/><script src="a"/></head><body><p><![CDATA[{ONE}]]></p></body>'
    found = read_documents(write("a.epub", book(chapter, "")))
    assert prose(found) == [ONE]
    assert [skip.source[-9:] for skip in found.skipped] == ["(1.xhtml)"]


def test_any_tag_soup_keeps_its_first_paragraph(write):
    draw = random.Random(1)
    tags = "p div sup sub math mfrac msup pre q a td br h2 button style noscript html".split()
    parts = [f"<{end}{tag}>" for tag in tags for end in ("", "/")] + ["2", "a b.", "\n", "\n\n"]
    for suffix in ["html", "md"] * 40:
        soup = "".join(draw.choices(parts, k=25))
        assert ONE in read_documents(write(f"a.{suffix}", f"<p>{ONE}</p>\n\nx {soup}"))[0].text
