"""SubRip and WebVTT captions as running text."""

import html
import re
from collections.abc import Iterator

from dsdr_cli.model import Document
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.source import Source

_TIMING = re.compile(r"\s*[\d:]+[.,]\d+\s*-->")
_MARKUP = re.compile(r"</?[\w\d][^>]*>|\{\\[^}]*\}|\[[^\]]*\]|\([a-z ]{3,25}s\)|\([A-Z ]{5,}\)|♪")
_VOICE = re.compile(r"^<v[ .][^>]*>")
_NEW_SPEAKER = re.compile(r"(?:-(?!\d)|>>)\s*")
_ROLL = 3  # words that must repeat, short of a whole line, to count as a rolling caption


def read(source: Source) -> list[Document]:
    builder = Builder()
    last: list[str] = []
    shown: list[str] = []
    for cue in _cues(source.text()):
        for number, line in cue:
            if line in shown:
                continue
            turn = _NEW_SPEAKER.match(line)
            words = line[turn.end() if turn else 0 :].split()
            fresh = " ".join(words[_overlap(last, words, shown) :])
            if fresh and turn:
                builder.paragraph(fresh, line=number)
            elif fresh:
                builder.extend(fresh, line=number)
            last = (last + fresh.split())[-40:]
        shown = [line for _, line in cue] or shown
    return [builder.build(source.name)]


def _cues(text: str) -> Iterator[list[tuple[int, str]]]:
    """Each cue's lines, with their numbers in the file."""
    lines = re.split(r"\r\n?|\n", text)
    cue: list[tuple[int, str]] | None = None
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if _TIMING.match(line):
            yield cue or []
            cue = []
        elif not line and cue:
            yield cue
            cue = None
        elif cue is not None and not (line.strip().isdigit() and _TIMING.match(following)):
            clean = " ".join(html.unescape(_MARKUP.sub("", _VOICE.sub("- ", line))).split())
            cue += [(number, clean)] if clean else []
    yield cue or []


def _overlap(last: list[str], words: list[str], shown: list[str]) -> int:
    """How many of a line's first words repeat the end of the text so far."""
    for size in range(min(len(last), len(words)), 0, -1):
        if last[-size:] == words[:size] and (size >= _ROLL or " ".join(words[:size]) in shown):
            return size
    return 0
