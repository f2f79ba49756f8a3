"""Web pages, of which only the main content is prose."""

import pytest
from support import prose

from dsdr_cli import read_documents, summarize

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
BEDS = "".join(f"<p>Bed {k} gave {k + 9} kilos of melons this winter.</p>" for k in range(12))


def test_html_gives_its_main_content(write):
    body = [
        f"Bed {k} of the glasshouse gave {k + 9} kilos of melons this winter." for k in range(9)
    ]
    page = (
        "<html><head><title>Melons</title><script>var a = 'Not prose at all.';</script></head>\n"
        "<body><nav><a href='/'>Visit our home page.</a></nav>\n<article><h1>Melons</h1>\n"
        + "".join(f"<p>{sentence}</p>\n" for sentence in body)
        + "</article><div class='sidebar'><p>Subscribe to our newsletter today.</p></div>"
        "<footer>We use cookies on this site.</footer></body></html>"
    )
    picks = summarize(read_documents(write("a.html", page))).sentences
    assert [(s.text, s.line) for s in picks] == list(zip(body, range(4, 13), strict=True))


def test_an_html_fragment_is_read(write):
    path = write("a.htm", f"<h2>Melons</h2><p>{ONE}</p><p>Frost &amp; <b>hail</b> came early.</p>")
    assert prose(read_documents(path)) == [ONE, "Frost & hail came early."]


@pytest.mark.parametrize(
    ("markup", "sentence"),
    [
        (f'<section id="market-share"><h2>Market share</h2><p>{TWO}</p></section>', TWO),
        (f'<section id="related-parties"><h2>Related parties</h2><p>{TWO}</p></section>', TWO),
        (f"<div>{TWO}</div>", TWO),
        (
            "<p>The roof covers 40 m<sup>2</sup> of the yard.</p>",
            "The roof covers 40 m² of the yard.",
        ),
    ],
)
@pytest.mark.parametrize("page", ["<body>{}</body>", "<body><main>{}</main></body>"])
def test_a_statement_set_like_the_content_is_content(write, page, markup, sentence):
    path = write("a.html", page.format(f"{BEDS}{markup}<p>{ONE}</p>"))
    assert prose(read_documents(path))[-2:] == [sentence, ONE]


def test_extract_shows_a_statement_outside_the_content(dsdr, write):
    write("a.html", f'<body><article>{BEDS}</article><div class="sidebar"><p>{TWO}</p></div>')
    assert dsdr("extract", "a.html").lines[-1] == f"a.html:1\tnot main content\t{TWO}"
