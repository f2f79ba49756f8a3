"""Reports name their subject, and tell nothing of where the inputs were kept."""

from dataclasses import replace

import pytest

from dsdr_cli import Document, compare, read_documents, summarize
from dsdr_cli.model import Skipped
from dsdr_cli.render import render
from dsdr_cli.render.paths import Shortener

FERRY = "The ferry to the island runs twice a day in summer."
COMET = "A bright comet crossed the night sky over the hills."


@pytest.fixture(autouse=True)
def _home(monkeypatch):
    monkeypatch.setenv("HOME", "/home/ines")


@pytest.mark.parametrize(
    ("paths", "shown"),
    [
        (["/home/ines/trip/a.txt"], ["a.txt"]),
        (["/srv/trip/x/a.txt", "/srv/trip/y/a.txt"], ["x/a.txt", "y/a.txt"]),
        (["/home/ines/trip/a.txt", "/mnt/usb/notes/b.txt"], ["trip/a.txt", "notes/b.txt"]),
        (["/home/ines/a.txt", "/home/omar/notes/b.txt"], ["a.txt", "notes/b.txt"]),
        (["/srv/u/v/in/a.txt", "/mnt/w/x/in/a.txt"], ["v/in/a.txt", "x/in/a.txt"]),
        (["a.txt", "/srv/client/notes/b.txt"], ["a.txt", "notes/b.txt"]),
        (["C:\\Users\\ines\\a.txt", "C:\\Users\\ines\\b.txt"], ["a.txt", "b.txt"]),
    ],
)
def test_paths_start_from_the_inputs(paths, shown):
    assert list(map(Shortener(paths), paths)) == shown


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_warnings_and_skipped_parts_lose_their_folders_too(format):
    result = replace(
        summarize([Document(FERRY, "/srv/secret/trip/sub/a.docx")]),
        warnings=("/srv/secret/trip/sub/a.docx: is odd (/srv/secret/trip/sub/a.docx:3)",),
        skipped=(
            Skipped("/srv/secret/trip/b.pdf", "is damaged"),
            Skipped("part of /srv/secret/trip/sub/a.docx", "is a chart"),
        ),
    )
    page = render(result, format)
    assert "secret" not in page
    assert all(text in page for text in ("b.pdf", "part of sub/a.docx", "(sub/a.docx:3)"))


@pytest.mark.parametrize("format", ["html", "markdown"])
@pytest.mark.parametrize(
    "job",
    [["summarize"], ["summarize", "--group-by", "file"], ["compare"], ["themes"], ["diff"]],
    ids=" ".join,
)
def test_no_job_shows_an_absolute_path(dsdr, write, job, format):
    old = write("secret/x/notes.txt", f"{FERRY}\n\n" * 4 + COMET)
    new = write("secret/y/notes.txt", f"{COMET}\n\n" * 4 + FERRY.replace("twice", "once"))
    outcome = dsdr(*job, old, new, "--format", format, "--title", "Trips")
    assert outcome.code == 0
    assert "notes.txt" in outcome.out
    assert "secret" not in outcome.out
    assert "<title>Trips</title>" in outcome.out or outcome.lines[0] == "# Trips"


@pytest.mark.parametrize(
    ("sources", "title", "expected"),
    [
        (["/srv/a.txt"], "Sailings", "Summary of “Sailings”"),
        (["/srv/a.txt"], "ferry " * 40, f"Summary of “{'ferry ' * 19}ferry…”"),
        (["/srv/a.txt"], "الجسر القديم", "Summary of الجسر القديم"),
        (["/srv/a.txt"], None, "Summary of a.txt"),
        (["/srv/trip/a.txt", "/srv/trip/b.txt"], "Sailings", "Summary of trip"),
        (["docs/a.txt", "docs/b.txt"], "Sailings", "Summary of “Sailings” and 1 more file"),
        (["/home/ines/a.txt", "/home/ines/b.txt"], None, "Summary of a.txt and 1 more file"),
        (["<stdin>"], None, "Summary"),
    ],
)
def test_the_title_names_the_subject(sources, title, expected):
    fields = {"title": title} if title else {}
    documents = [
        Document(t, s, fields=fields) for t, s in zip((FERRY, COMET), sources, strict=False)
    ]
    assert f"<title>{expected}</title>" in render(summarize(documents), "html")


def test_a_comparison_is_named_after_its_groups():
    page = render(compare({"sea": FERRY, "sky": COMET}), "markdown")
    assert page.startswith("# Comparison of sea and sky\n")


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_cut_list_says_how_much_was_cut(format):
    skipped = tuple(Skipped(f"{k}.pdf", "is damaged") for k in range(57))
    assert "7 more" in render(replace(summarize(FERRY), skipped=skipped), format)


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_common_ground_names_each_passages_group(responses, format):
    rows = [
        replace(document, group=None, source="all.csv", fields={"side": name})
        for name, documents in responses.items()
        for document in documents
    ]
    page = render(compare(rows, group_by="side", common=True), format)
    common = page.split('id="common"' if format == "html" else "## Common ground")[1]
    form = '<b><bdi dir="ltr">{}</bdi></b>' if format == "html" else "**{}**"
    assert all(form.format(name) in common for name in responses)


def test_common_ground_of_folders_has_no_empty_label(responses):
    result = compare(responses, common=True)
    assert result.common
    assert "****" not in render(result, "markdown")


def underlined(*headings):
    return "".join(f"{name}\n{'=' * len(name)}\n\n{FERRY}\n\n" for name in headings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{COMET}\n\nIsland Sailings\n\n{FERRY}", "“Island Sailings”"),
        (f"{f'{COMET} ' * 7}\n\nIsland Sailings\n\n{FERRY}", "a.txt"),
        (underlined("Fares", "Times", "Dogs"), "a.txt"),
        (underlined("ferry service handbook", "Times", "Dogs"), "“ferry service handbook”"),
    ],
)
def test_a_mere_section_does_not_name_the_report(text, expected):
    page = render(summarize([Document(text, "a.txt")]), "markdown")
    assert page.startswith(f"# Summary of {expected}\n")


@pytest.mark.parametrize(("second", "expected"), [("##", "“New Ferry Rules”"), ("#", "a.md")])
def test_a_title_after_a_masthead_outranks_the_other_headings(write, second, expected):
    text = f"{f'{COMET} ' * 7}\n\n# New Ferry Rules\n\n{FERRY}\n\n{second} Dogs\n\nDogs ride free."
    page = render(summarize(read_documents(write("a.md", text))), "markdown")
    assert page.startswith(f"# Summary of {expected}\n")


def test_a_printed_page_may_have_a_long_masthead():
    text = f"{f'{COMET} ' * 7}\n\nNew Ferry Rules\n\n{FERRY}"
    page = render(summarize([Document(text, "a.pdf", pages=(0,))]), "markdown")
    assert page.startswith("# Summary of “New Ferry Rules”\n")
