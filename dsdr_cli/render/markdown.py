"""Markdown, with numbered sources."""

import re
from collections.abc import Sequence

from dsdr_cli.model import Comparison, Result, Sentence, Summary
from dsdr_cli.render.words import describe, printable

# Whatever could open a construct in CommonMark or GitHub's dialect, bare links included.
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", printable(text).strip()))


def summary(result: Summary, cite: bool) -> str:
    sources: dict[str, int] = {}
    parts = ["# Summary", *_preamble(result), _list(result.sentences, sources)]
    if result.coverage is not None:
        parts.append(f"{describe(result)} · {result.coverage:.0%} coverage")
    if result.left_out and result.left_out.themes:
        parts.append(f"Left out: {escape(', '.join(result.left_out.themes))}.")
    return _finish(parts, sources)


def comparison(result: Comparison, cite: bool) -> str:
    sources: dict[str, int] = {}
    parts = ["# Comparison", *_preamble(result)]
    for group in result.groups.values():
        parts.append(f"## {escape(group.name)}")
        if group.keywords:
            parts.append(f"Keywords: {escape(', '.join(group.keywords))}")
        parts.append(_list(group.sentences, sources))
    if result.common is not None:
        parts += ["## In common", _list(result.common, sources)]
    return _finish(parts, sources)


def _preamble(result: Result) -> list[str]:
    query = [f"Query: {escape(result.query)}"] if result.query else []
    return query + [f"Note: {escape(warning)}" for warning in result.warnings]


def _list(sentences: Sequence[Sentence], sources: dict[str, int]) -> str:
    lines = [
        f"- {escape(sentence.text)} [{sources.setdefault(sentence.citation, len(sources) + 1)}]"
        for sentence in sentences
    ]
    return "\n".join(lines) or "(no sentence)"


def _finish(parts: list[str], sources: dict[str, int]) -> str:
    if sources:
        parts += ["## Sources", "\n".join(f"{n}. {escape(place)}" for place, n in sources.items())]
    return "\n\n".join(parts) + "\n"
