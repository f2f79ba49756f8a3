"""What readers keep besides the text: columns, titles, dates and the levels of headings."""

import json

import pytest
from support import pdf, zipped

from dsdr_cli.read.formats.pdf.outline import outline as pdf_outline
from dsdr_cli.read.formats.pdf.page import Line
from dsdr_cli.read.registry import parse
from dsdr_cli.read.source import Source

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."


def read(name, data, **options):
    return parse(Source(name, data if isinstance(data, bytes) else data.encode(), **options))


def marked(document, role):
    return [document.text[m.start : m.end] for m in document.marks if m.role == role]


def outline(document):
    levels = dict(document.levels)
    headings = [mark for mark in document.marks if mark.role == "heading"]
    assert len(headings) == len(levels)
    return [(levels[start], document.text[start:end]) for start, end, _ in headings]


def test_a_record_keeps_its_other_columns_and_its_row():
    first, second = read("a.csv", f'Star Rating;Text;Bed\n"4,5 ";{ONE};east\n;{TWO}\n')
    assert first.fields == {"Star Rating": "4,5", "Bed": "east"}
    assert first.fields["star_rating"] == "4,5"
    assert second.fields == {}
    assert list(second.row.items()) == [("Star Rating", ""), ("Text", TWO), ("Bed", "")]


def test_json_fields_are_as_written_and_no_spelling_of_the_text_is_one():
    lines = f'{{"text": "{ONE}", "by": {{"age": 1.50}}, "bed": null}}\n{{"Text": "{TWO}"}}'
    first, second = read("a.jsonl", lines)
    assert (first.fields, second.fields, second.text) == ({"by.age": "1.50"}, {}, TWO)
    assert first.row == {"text": ONE, "by.age": "1.50", "bed": ""}


def test_group_by_only_says_which_column_is_not_the_text():
    table = f"one,two\n{ONE},{TWO}\n"
    (document,) = read("a.csv", table, group_by="ONE")
    assert (document.text, document.group, document.fields) == (TWO, None, {"one": ONE})
    assert read("a.csv", f"text\n{ONE}\n", group_by="month")[0].text == ONE
    assert read("a.txt", ONE, group_by="file")[0].text == ONE


def test_markdown_levels():
    text = f"Melons\n===\n\n{ONE}\n\n### Frost\n\n<h2>Glass</h2>\n\n{TWO}"
    (document,) = read("a.md", text)
    assert outline(document) == [(1, "Melons"), (3, "Frost"), (2, "Glass")]
    assert document.fields == {}


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 'Ann''s melons: #1'\ndate: 2024-03-09 # sown\ntags: [a, b]\nby:\n  name: Ann\n"
        "about: >-\n  Winter\n  crops\ndraft: false\n---",
        '---\ntitle: "Ann\'s melons: #1"\ndate: "2024-03-09"\ntags:\n- a\nabout: Winter\n  crops\n'
        "draft: false\nby: null\n---",
        '+++\ntitle = "Ann\'s melons: #1"\ndate = 2024-03-09\nabout = "Winter crops"\n'
        'draft = false\ntags = ["a"]\n[by]\nname = "Ann"\n+++',
    ],
)
def test_front_matter_gives_its_simple_keys(front):
    assert read("a.md", f"{front}\n{ONE}")[0].fields == {
        "title": "Ann's melons: #1",
        "date": "2024-03-09",
        "about": "Winter crops",
        "draft": "false",
    }


def page(head="", body=""):
    html = f"<html><head>{head}</head><body><article>{body}<p>{ONE} {TWO}</p></article></html>"
    return read("a.html", html)[0]


def test_html_levels_and_terms():
    body = f"<h1>Melons</h1><p>{ONE}</p><h3><div>Frost</div></h3><dl><dt>Pane<dd>{TWO}</dl>"
    document = page(body=body)
    assert outline(document) == [(1, "Melons"), (3, "Frost")]
    assert marked(document, "label") == ["Pane"]


def test_a_heading_stays_with_its_content():
    story = f"<p>{ONE * 3}</p>" * 4
    body = f'<h1>Melons</h1>{story}<div id="share"><h2>Market share</h2><p>{TWO}</p></div>'
    assert outline(page(body=body)) == [(1, "Melons"), (2, "Market share")]


@pytest.mark.parametrize(
    ("head", "body", "title"),
    [
        ("<title>Melons | Growers' Weekly</title>", "", "Melons"),
        ("<title>Melons - Growers' Weekly</title>", "<h1>Melons</h1>", "Melons"),
        ("<title>Weekly - Winter melons</title>", "<h1>Winter melons</h1>", "Winter melons"),
        ("<title>Winter melons - part 2</title>", "<h1>Winter melons – part 2</h1>",
         "Winter melons - part 2"),
        ('<title>Home</title><meta property="og:title" content="Figs – The Weekly">'
         '<meta property="og:site_name" content="The Weekly">', "", "Figs"),
        ("<title>Untitled Document</title>", "<svg><title>An icon</title></svg>", None),
    ],
)  # fmt: skip
def test_a_pages_title_is_less_the_sites_name(head, body, title):
    assert page(head, body).fields.get("title") == title


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("head", "body", "dated"),
    [
        ('<meta property="article:published_time" content="2024-03-09T23:30:00-08:00">', "", True),
        ('<meta name="DC.date" content="9 March 2024">', "", True),
        (linked({"@graph": [{"@type": "NewsArticle", "datePublished": "2024-03-09"}]}), "", True),
        ('<script type="application/ld+json">{</script>', '<time>2024-03-09</time>', True),
        (linked({"review": [{"datePublished": "2024-03-09"}]}), "", False),
        ('<meta property="article:modified_time" content="2024-03-09">', "", False),
        ('<meta name="date" content="03/09/2024">', "", False),
        ("", '<div class="comments"><time datetime="2024-03-09">Today</time></div>', False),
        ("", '<p>It opened on <time datetime="2024-03-09">Saturday</time>.</p>', False),
        ("", "<p>It opened on 9 March 2024.</p><footer>© 2024</footer>", False),
    ],
)  # fmt: skip
def test_a_page_is_dated_only_by_what_it_states(head, body, dated):
    assert page(head, body).fields.get("date") == ("2024-03-09" if dated else None)


def docx(paragraphs, title):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
        for name in ("Title", "Subtitle")
    )
    files = {
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>",
        "docProps/core.xml": f"<core><title>{title}</title></core>",
    }
    return read("a.docx", zipped(files))[0]


def test_a_docx_title_is_no_section():
    styled = [("Title", "Melons"), ("Subtitle", "A trial"), ("Heading1", "Frost")]
    document = docx([*styled, ("Heading2", "Panes"), ("Normal", TWO)], "Report template")
    assert document.fields == {"title": "Melons"}
    assert outline(document) == [(1, "Frost"), (2, "Panes")]


@pytest.mark.parametrize(
    "junk",
    ["Microsoft Word - x.doc", "draft.pdf", "Untitled-1", "Document2", "crop_v2", "0417", ""],
)
def test_stated_titles_are_kept_unless_a_program_made_them_up(junk):
    for title, fields in ((junk, {}), ("Untitled lands", {"title": "Untitled lands"})):
        assert docx([("Normal", ONE)], title).fields == fields
        # The catalogue, which is object 1, doubles as the file's properties.
        stated = f"/Title ({title}) /CreationDate (D:20240309) "
        data = pdf([[(72, 600, 10, ONE)]], "/Info 1 0 R ", catalog=stated)
        assert read("a.pdf", data)[0].fields == fields


def test_epub_title_and_levels():
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="p.opf"/></container>',
        "p.opf": '<package><metadata><title>Melons</title></metadata><itemref idref="a"/>'
        '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></package>',
        "a.xhtml": f"<html><h2>Winter</h2><p>{ONE}</p><h3>Frost</h3><p>{TWO}</p></html>",
    }
    (document,) = read("a.epub", zipped(book))
    assert (document.fields, outline(document)) == (
        {"title": "Melons"},
        [(2, "Winter"), (3, "Frost")],
    )


def test_mail_headers():
    head = (
        "FROM: =?utf-8?q?Ren=C3=A9e?= <r@a.example>\nTo: Ann <a@a.example>,\n Ben <b@\n"
        "Subject: =?utf-8?q?Cr=C3=AApes?=\nDate: {}\n\n"
    )
    (document,) = read("a.eml", head.format("Sat, 9 Mar 2024 23:30:00 -0800") + ONE)
    assert document.fields == {
        "From": "Renée <r@a.example>",
        "To": "Ann <a@a.example>, Ben <b@",
        "Subject": "Crêpes",
        "date": "2024-03-09",
        "title": "Crêpes",
    }
    assert (marked(document, "label"), outline(document)) == (["Crêpes"], [])
    assert "date" not in read("a.eml", head.format("soon") + ONE)[0].fields


@pytest.mark.parametrize(
    "stamp",
    [
        "<DATE_TIME> 1998-03-09 08:12 </DATE_TIME>",
        "<DOCNO> APW19980309.0001 </DOCNO><DATE_TIME> 03/09/1998 </DATE_TIME>",
        "<DOCNO> AP980309-0001 </DOCNO>",
        "<DATE><P>\nMarch 9, 1998, Monday</P></DATE>",
    ],
)
def test_sgml_headline_and_date(stamp):
    story = f"<DOC>{stamp}<HEADLINE>\n<P>Melons &amp; frost</P></HEADLINE><TEXT>{ONE}</TEXT></DOC>"
    assert read("a.sgml", story)[0].fields == {"title": "Melons & frost", "date": "1998-03-09"}
    assert read("a.sgml", story * 2)[0].fields == {}


def typeset(*lines):
    """A heading is a pair of its size and its text."""
    sized = [line if isinstance(line, tuple) else (10, line) for line in lines]
    return pdf([[(72, 680 - 40 * k, size, text) for k, (size, text) in enumerate(sized)]])


def test_pdf_levels_follow_numbers_and_authors_are_no_heading():
    data = typeset(
        (20, "Winter melons"), (13, "Ann Lee and Ben Okafor"), (13, "Abstract"), ONE,
        (13, "1 Trial"), ONE, (13, "1.1 Frost"), TWO, "1.2 Glass", TWO, (13, "Thanks"), ONE,
    )  # fmt: skip
    assert outline(read("a.pdf", data)[0]) == [
        (1, "Winter melons"), (1, "Abstract"), (1, "1 Trial"), (2, "1.1 Frost"), (2, "1.2 Glass"),
        (1, "Thanks"),
    ]  # fmt: skip


def test_pdf_levels_follow_size_where_a_number_is_no_numbering():
    data = typeset((18, "Melons"), ONE, (13, "12 broken panes"), TWO, (18, "Figs"), ONE)
    assert outline(read("a.pdf", data)[0]) == [(1, "Melons"), (2, "12 broken panes"), (1, "Figs")]


def test_bold_lines_with_nothing_under_them_are_labels():
    def block(text, size=10, bold=True):
        return [Line(text, 1, 72, 300, 500, size, bold, False)], "heading" if bold else ""

    blocks = [
        block("Growers' Board"), block("Melons"), block("Ref. 17", 8), block("Frost"),
        block(TWO, bold=False), block("Ann Lee,"), block(ONE, bold=False),
    ]  # fmt: skip
    found = [(lines[0].text, level) for lines, _, level in pdf_outline(blocks, 10, "") if level]
    assert found == [("Frost", 1)]
