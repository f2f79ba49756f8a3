"""Users' text stays text."""

import io
import json

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from dsdr_cli import Document, compare, diff, find_themes, summarize
from dsdr_cli.render import FORMATS, render
from dsdr_cli.render.markdown import escape
from dsdr_cli.render.terminal import layout
from dsdr_cli.render.words import View

NAME = "[red]<i>\x1b[2J\n.txt"
TEXT = (
    "The [bold]ferry[/x] has <script>alert(1)</script> and \x1b]0;x\x07 \x9b \u202e on *its* bow."
)


@pytest.fixture(params=["summary", "groups", "comparison", "diff", "themes"])
def result(request):
    document = Document(TEXT, NAME)
    if request.param == "summary":
        return summarize([document], curve=True)
    if request.param == "groups":
        return summarize([Document(TEXT, NAME, fields={"a": NAME, "speaker": NAME})], group_by="a")
    if request.param == "diff":
        return diff(TEXT.replace("bow", "stern"), document)
    if request.param == "themes":
        return find_themes([document] * 6, group_by="file")
    return compare({NAME: [document], "b": "A comet crossed the night sky."}, common=True)


@pytest.mark.parametrize("format", FORMATS)
def test_no_control_character_gets_through(result, format):
    output = render(result, format, View(cite=True))
    assert "ferry" in output
    assert not set(output) & set("\x1b\x07\x9b\u202e")


def test_json_keeps_the_exact_text():
    assert json.loads(render(summarize(TEXT), "json"))["sentences"][0]["text"] == TEXT


def test_html_shows_tags_as_text(result):
    page = render(result, "html")
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<i>\\x1b" not in page


def test_rich_markup_is_not_obeyed(result):
    console = Console(file=io.StringIO(), width=200)
    console.print(layout(result, View(cite=True)))
    assert "[bold]ferry[/x]" in console.file.getvalue()
    assert r"[red]<i>\x1b[2J\n.txt" in console.file.getvalue()


@pytest.mark.parametrize(
    "text",
    ["# a", "1. a", "- a", "> a", "![a](b) `c` *d* _e_ ~~f~~", "<b>&amp;</b>", "a \\* b", "==="],
)
def test_markdown_renders_back_to_the_same_text(text):
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert opening.type == "paragraph_open"
    assert [(child.type, child.content) for child in inline.children] == [("text", text)]


def test_markdown_numbers_its_sources():
    page = render(summarize([Document("\nThe ferry runs twice a day.", "a.txt")]), "markdown")
    assert "- The ferry runs twice a day. [1]" in page
    assert page.endswith("## Sources\n\n1. a.txt · line 2\n")
