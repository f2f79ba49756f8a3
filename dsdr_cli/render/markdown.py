"""Markdown, with numbered sources."""

import re
from collections.abc import Sequence

from dsdr_cli.model import Comparison, Diff, Group, Place, Result, Summary
from dsdr_cli.render.words import asked, caption, describe, lead, printable, sides, size, tally

# Whatever could open a construct in CommonMark or GitHub's dialect, bare links included.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _inline(printable(text).strip()))


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", printable(text))


class _Page:
    """Paragraphs, and the sources that they cite."""

    def __init__(self, title: str, result: Result) -> None:
        self._result, self._sources = result, dict[str, int]()
        notes = [f"Note: {warning}" for warning in result.warnings]
        self.parts = [f"# {escape(title)}", *map(escape, asked(result) + notes)]

    def cite(self, place: Place) -> str:
        return f"[{self._sources.setdefault(place.citation, len(self._sources) + 1)}]"

    def quote(self, place: Place) -> str:
        return f"{escape(lead(place, self._result) + place.text)} {self.cite(place)}"

    def add(self, sentences: Sequence[Place], otherwise: str = "no sentence") -> None:
        lines = [f"- {self.quote(sentence)}" for sentence in sentences]
        self.parts.append("\n".join(lines) or f"({escape(otherwise)})")

    def add_group(self, group: Group) -> None:
        self.parts += [f"## {escape(group.name)}", f"*{size(group, self._result)}*"]
        if group.keywords:
            self.parts.append(f"Keywords: {escape(', '.join(group.keywords))}")
        self.add(group.sentences, group.note or "no sentence")

    def finish(self) -> str:
        sources = "\n".join(f"{n}. {escape(place)}" for place, n in self._sources.items())
        return "\n\n".join([*self.parts, *(["## Sources", sources] if sources else [])]) + "\n"


def summary(result: Summary, cite: bool) -> str:
    page = _Page("Summary", result)
    for group in result.groups.values():
        page.add_group(group)
    if not result.groups:
        page.add(result.sentences)
    if result.coverage is not None:
        page.parts.append(f"{describe(result)} · {result.coverage:.0%} coverage")
    if result.left_out and result.left_out.themes:
        page.parts.append(f"Left out: {escape(', '.join(result.left_out.themes))}.")
    return page.finish()


def comparison(result: Comparison, cite: bool) -> str:
    page = _Page("Comparison", result)
    for group in result.groups.values():
        page.add_group(group)
    if result.common is not None:
        page.parts.append("## In common")
        page.add(result.common)
    return page.finish()


def diff(result: Diff, cite: bool) -> str:
    page = _Page("Changes", result)
    page.parts.append(f"{tally(result)}.")
    for number, change in enumerate(result.changes, 1):
        lines = [f"{number}. **{escape(caption(change))}**"]
        for side, place, parts in sides(change):
            tag = "del" if side == "old" else "ins"
            shown = map(_inline, parts)
            text = "".join(f"<{tag}>{p}</{tag}>" if k % 2 else p for k, p in enumerate(shown))
            said = _inline(lead(place, result)) + text
            lines.append(f"{' ' * len(f'{number}. ')}- {side.title()}: {said} {page.cite(place)}")
        page.parts.append("\n".join(lines))
    return page.finish()
