"""The title and the date that a web page states. Neither is guessed from its text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dsdr_cli.model import plain_name
from dsdr_cli.read.formats.metadata import iso_day, real_title

_SEPARATOR = re.compile(r" (?:[|·•»–—-]|::) ")
_MOST_PARTS = 20  # of a title, each of which is compared with the whole
_PUBLISHED = """articlepublishedtime ogpublishedtime datepublished citationpublicationdate
    citationdate dctermsissued dcdateissued pubdate publishdate publicationdate
    parselypubdate""".split()
_DATED = ("dcdate", "dctermsdate", "date")
_ELSEWHERE = ("aside", "nav", "blockquote", "table", "li")
_OTHER_TIME = re.compile(r"(?i)comment(?!ary)|related|updated|modified")


def page_fields(page: Any) -> dict[str, str]:
    meta: dict[str, str] = {}
    for tag in page.iter("meta"):
        for name in filter(None, map(tag.get, ("property", "name", "itemprop"))):
            meta.setdefault(plain_name(name), tag.get("content", ""))
    days = filter(None, map(iso_day, _stamps(page, meta)))
    return {"title": _title(page, meta), "date": next(days, "")}


def _title(page: Any, meta: dict[str, str]) -> str:
    """Less the site's name, which the page's metadata or its headline tells from a subtitle."""
    title = real_title(meta.get("ogtitle")) or real_title(page.findtext("head/title"))
    cuts = list(_SEPARATOR.finditer(title))[-_MOST_PARTS:]
    site = plain_name(meta.get("ogsitename", ""))
    headlines = {plain_name(heading.text_content()) for heading in page.iter("h1")} - {site}
    if not cuts or plain_name(title) in headlines:
        return title
    sides = [(title[: cut.start()], title[cut.end() :]) for cut in reversed(cuts)]
    sides += [(after, before) for before, after in sides]
    for own, rest in sides:
        if plain_name(rest) == site:
            return own
    # A site's name may be an <h1> too, but is seldom the longer part.
    if shown := [own for own, _ in sides if plain_name(own) in headlines]:
        longest = max(shown, key=len)
        if title.startswith(longest) or 2 * len(longest) > len(title):
            return longest
    own, rest = sides[0]
    return own if "|" in cuts[-1].group() or len(rest) < len(own) else title


def _stamps(page: Any, meta: dict[str, str]) -> Iterator[str]:
    """The most explicit first."""
    yield from (meta.get(name, "") for name in _PUBLISHED)
    for script in page.iterfind(".//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            yield from _published(json.loads(script.text or "", strict=False))
    yield from (meta.get(name, "") for name in _DATED)
    articles = page.xpath("//article[not(ancestor::article or ancestor::aside)]")
    if len(articles) > 1:  # the rest are teasers or comments, or else the page is a list
        articles = [article for article in articles if article.find(".//h1") is not None]
    for article in articles if len(articles) == 1 else ():
        for time in article.iter("time"):
            if _dates_article(time, article):
                yield time.get("datetime") or time.text_content()


def _published(data: Any) -> Iterator[str]:
    """Only the page's own items: those nested deeper are its reviews, comments and sources."""
    if isinstance(data, list):
        for item in data:
            yield from _published(item)
    elif isinstance(data, dict):
        if data.get("@type") not in ("Comment", "WebSite", "ImageObject"):
            yield str(data.get("datePublished", ""))
        yield from _published([data.get("@graph"), data.get("mainEntity")])


def _dates_article(time: Any, article: Any) -> bool:
    """Not if it dates a comment, a revision, or an event that a sentence mentions."""
    if "publish" in f"{time.get('itemprop')} {time.get('class')}".lower():
        return next(time.iterancestors("article")) is article
    parent = time.getparent()
    if parent.tag == "p" and (time.tail or "").strip().endswith((".", "!", "?", "。")):
        return False
    for element in (time, *time.iterancestors()):
        names = " ".join(element.get(name, "") for name in ("class", "id", "itemprop"))
        if element.tag in ("article", *_ELSEWHERE) or _OTHER_TIME.search(names):
            return element is article
    return False
