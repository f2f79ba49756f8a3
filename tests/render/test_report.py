"""The HTML reports, in headless Chromium."""

import pytest
from playwright.sync_api import expect
from support import random_documents

from dsdr_cli import Document, compare, summarize
from dsdr_cli.render import render

HOSTILE = Document(
    "The flood <script>window.injected=1</script> closed the <img src=x onerror=injected=1> levee.",
    '"><script>window.injected=1</script>.txt',
)


@pytest.fixture(params=["summary", "comparison"])
def result(request, flood, responses):
    if request.param == "summary":
        return summarize([HOSTILE, *flood], query="script injected onerror", curve=True)
    return compare({**responses, HOSTILE.source: [HOSTILE]}, common=True)


@pytest.mark.parametrize("width", [1280, 360])
def test_a_citation_leads_to_its_source_and_nothing_runs_or_loads(chromium, write, result, width):
    address = write("report.html", render(result, "html")).as_uri()
    # Without the report's own policy, so that it is the escaping that is tested.
    page = chromium.new_page(viewport={"width": width, "height": 700}, bypass_csp=True)
    errors, requests = [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    expect(page.locator("a.quote", has_text="<script>window.injected=1</script>")).to_have_count(1)

    quote = page.locator("a.quote").last
    quote.focus()
    page.keyboard.press("Enter")
    expect(page.locator("mark:target")).to_have_text(quote.inner_text())
    expect(page.locator("mark:target")).to_be_in_viewport()
    page.locator("mark:target + .back").click()
    expect(quote).to_be_in_viewport()

    assert (errors, requests) == ([], [address])
    assert page.evaluate("[window.injected, document.scripts.length]") == [None, 0]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_large_input_shows_passages_around_the_picks():
    text = " ".join(random_documents(0, count=200, sentences=60))
    result = summarize(text, words=60)
    page = render(result, "html")
    assert len(page) < len(text) / 8
    assert "[…]" in page
    assert page.count('<mark class="pick" id=') == len(result.sentences)
