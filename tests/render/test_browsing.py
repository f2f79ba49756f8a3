"""Reading a report with a mouse, in Chromium and in Firefox."""

from dataclasses import replace

import pytest
from support import FLOOD, random_documents

from dsdr_cli import Document, compare, diff, find_themes, read_documents, summarize
from dsdr_cli.render import render

FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
ARABIC = "UNESCO أعلنت أن الجسر القديم سيبقى مغلقا حتى فصل الصيف القادم."
ENGLISH = "مرحبا is the word painted over the door of the old bridge house."
BACK = "mark:target + .back, .stop:target .back"


@pytest.fixture
def show(tab, write):
    return lambda result, width=360: tab.open(
        write("report.html", render(result, "html")).as_uri(), width
    )


def element(selector, number=0):
    return f"[...document.querySelectorAll({selector!r})].at({number})"


def box(tab, node):
    return tab.evaluate(f"{node}.getClientRects()[0].toJSON()")


def ink(node):
    return f"(r => (r.selectNodeContents({node}), r))(new Range()).getBoundingClientRect()"


def click(tab, node):
    tab.evaluate(f"{node}.scrollIntoView({{block: 'nearest'}})")
    click_in_place(tab, node)


def click_in_place(tab, node):
    found = box(tab, node)
    tab.click_at(found["x"] + found["width"] / 2, found["y"] + found["height"] / 2)
    tab.evaluate(FRAME)


def in_view(tab, node):
    """Its first line is on the screen, and nothing covers it."""
    found = box(tab, node)
    x, y = found["x"] + found["width"] / 2, found["y"] + found["height"] / 2
    return tab.evaluate(f"{node}.contains(document.elementFromPoint({x}, {y}))")


@pytest.fixture(scope="module")
def shared():
    """Two picks, far apart, that one passage deep in another file backs."""
    texts = [" ".join(random_documents(seed, count=3, sentences=20)) for seed in (0, 1)]
    documents = [
        Document(text, f"report-{k}.pdf", pages=(0, len(text) // 9)) for k, text in enumerate(texts)
    ]
    result = summarize(documents[:1], sentences=12)
    passage = replace(summarize(documents[1:], sentences=12).sentences[8], document=1)
    picks = list(result.sentences)
    for k in (0, -1):
        picks[k] = replace(picks[k], also_in=(passage,), backing=2)
    return replace(result, sentences=tuple(picks), documents=tuple(documents), size=2)


@pytest.mark.parametrize("width", [1280, 360])
def test_a_jump_shows_the_file_and_page_and_back_returns(tab, show, shared, width):
    show(shared, width)
    quote, pick = element("a.quote", 9), shared.sentences[9]
    click(tab, quote)
    mark = element("mark:target")
    name = f"{mark}.closest('article').querySelector('h3')"
    assert tab.evaluate(f"{mark}.textContent") == pick.text
    assert tab.evaluate(f"{name}.textContent") == "report-0.pdf"
    assert tab.evaluate(f"{element(BACK)}.textContent").endswith(f"page {pick.page}")
    assert [in_view(tab, node) for node in (mark, name, element(BACK), quote)] == [1, 1, 1, 0]
    tab.evaluate("scrollBy(0, 600)")  # reading on does not lose the way back
    click_in_place(tab, element(BACK))
    assert in_view(tab, quote)


@pytest.mark.parametrize("number", [0, -1])
def test_back_from_a_shared_passage_returns_to_the_sentence_left(tab, show, shared, number):
    show(shared)
    control = element("summary", number)
    tab.evaluate(f"{control}.scrollIntoView({{block: 'center'}})")
    closed = box(tab, control)
    click(tab, control)
    assert box(tab, control) == pytest.approx(closed, abs=1)  # scrolling rounds to a pixel
    click(tab, element("a.other", number))
    assert in_view(tab, element(".passage:has(:target) mark"))
    assert in_view(tab, element("article:has(:target) h3"))
    click(tab, element(BACK))
    assert tab.evaluate(f"{element(':target')}.textContent") == shared.sentences[number].text
    assert in_view(tab, element(":target"))


def quoting(job, text):
    if job == "summary":
        return summarize(text)
    if job == "comparison":
        return compare({"a": text, "b": "A comet crossed the night sky."})
    if job == "diff":
        return diff(text, text.replace(".", " 2031."))
    return find_themes([text] * 6)


@pytest.mark.parametrize("job", ["summary", "comparison", "diff", "themes"])
@pytest.mark.parametrize(("text", "side"), [(ARABIC, "right"), (ENGLISH, "left")], ids=["ar", "en"])
def test_a_sentence_starts_on_the_side_of_its_main_script(tab, show, job, text, side):
    show(quoting(job, text), 1280)
    quote = element(".quote")
    source = f"{quote}.parentNode.querySelector('.meta')"
    assert tab.evaluate(f"{ink(source)}.{side}") == pytest.approx(box(tab, quote)[side], abs=2)
    line = ink(quote)
    assert tab.evaluate(f"{line}.{side}") == pytest.approx(box(tab, quote)[side], abs=2)
    assert tab.evaluate(f"{line}.width") < box(tab, quote)["width"]
    direction = tab.evaluate(f"getComputedStyle({quote}).direction")
    assert direction == ("rtl" if side == "right" else "ltr")


def test_a_title_runs_in_its_own_direction(tab, show):
    show(summarize([Document(ARABIC, "a.txt", fields={"title": ARABIC[:-1]})]))
    found = [
        tab.evaluate(f"getComputedStyle({element(name)}).direction") for name in ("h1", "h1 bdi")
    ]
    assert found == ["ltr", "rtl"]


def test_a_quotation_in_a_warning_runs_in_its_own_direction(tab, show):
    show(replace(summarize(ENGLISH), warnings=(f"nothing matches “{ARABIC}” here",)))
    quoted = element(".note bdi")
    assert tab.evaluate(f"[{quoted}.textContent, {quoted}.dir]") == [ARABIC, "rtl"]


@pytest.fixture(scope="module")
def many_themes():
    names = ("a", "a_group_with_a_very_long_name", "b", "another_long_name")
    documents = [Document(ENGLISH, "a.csv", k, fields={"team": names[k % 4]}) for k in range(1, 13)]
    result = find_themes(documents, group_by="team")
    return replace(
        result, themes=tuple(replace(result.themes[0], label=f"t{k}") for k in range(45))
    )


def test_small_themes_are_folded_away_and_counted(tab, show, many_themes):
    show(many_themes)
    seen = "[...document.querySelectorAll('#chart a')].filter(a => a.checkVisibility()).length"
    control = element("#chart summary")
    assert tab.evaluate(seen) == 20
    assert tab.evaluate(f"{control}.textContent") == "25 more themes, with up to 12 records each"
    click(tab, control)
    assert tab.evaluate(seen) == 45
    click(tab, element("#chart a", 30))
    assert tab.evaluate(f"{element(':target h3 bdi')}.textContent") == "t30"


@pytest.mark.parametrize("width", [1280, 390])
def test_equal_shares_get_equal_bars_and_four_groups_fit(tab, show, many_themes, width):
    show(many_themes, width)
    cells = [box(tab, element("#groups td[title]", k)) for k in range(4)]
    assert [cell["width"] for cell in cells] == pytest.approx([cells[0]["width"]] * 4, abs=1)
    assert cells[-1]["right"] <= box(tab, element(".wide"))["right"]


@pytest.fixture(scope="module")
def reports(flood, responses):
    survey = read_documents(FLOOD.parents[2] / "survey.csv")
    return [
        summarize(flood, curve=True),
        summarize(survey, group_by="month"),
        compare(responses, common=True),
        find_themes(survey, group_by="date"),
        diff(flood[0], flood[1]),
    ]


def test_reports_fit_a_phone_and_every_link_leads_somewhere(tab, show, reports):
    for result in reports:
        show(result)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        ids = tab.evaluate("[...document.querySelectorAll('[id]')].map(node => node.id)")
        targets = tab.evaluate("[...document.links].map(link => link.hash.slice(1))")
        assert len(ids) == len(set(ids))
        assert set(targets) <= set(ids)
