"""SubRip and WebVTT captions as running text, a paragraph for each speaker's turn."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from dsdr_cli.languages.speakers import LABEL, speakers
from dsdr_cli.model import Document, Fields, Turn
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.source import Source

_TIMING = re.compile(r"\s*([\d:]+)[.,]\d+\s*-->")
# SubRip does not escape "<", so only what has the form of a caption's tag is taken for one.
_TAG = (
    r"(?i:<rt>[^<>]*|</[a-z][\w.]*>|<(?:[bcisu]|em|strong|font|span|ruby)(?:\.[^\s<>]*)?>"
    r"|<lang[ .][^<>]*>|<(?:font|span|p)\s+[\w-]+\s*=[^<>]*>|<\d+:[\d:]+[.,]\d+>)|\{\\[^{}]*\}"
)
_MARKUP = re.compile(rf"{_TAG}|\[[^][]*\]|\([a-z ]{{3,25}}s\)|\([A-Z ]{{5,}}\)|♪")
_BREAK = re.compile(r"(?i)<br ?/?>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(\s[^<>]*|)>")
_NEW_SPEAKER = re.compile(r"(?:-(?!\d)|>>+)\s*")
_ARROWS = re.compile(r" (?=>>)")
_ROLL = 3  # words that must repeat, short of a whole line, to count as a rolling caption
_SCREEN = 40  # words that a caption shows at most


class Piece(NamedTuple):
    """A line, or one speaker's part of it.

    `speaker` is None where the last one goes on, and empty for a new one with no name.
    """

    text: str
    line: int
    speaker: str | None
    voiced: bool


class Cue(NamedTuple):
    time: str
    pieces: list[Piece]


def read(source: Source) -> list[Document]:
    builder = Builder()
    turns: list[tuple[str, list[tuple[int, str]]]] = []
    timed = None
    for cue, piece, opens in _said(_with_names(list(_cues(source.text())))):
        if opens:
            builder.paragraph(piece.text, line=piece.line)
            turns.append((piece.speaker or "", []))
        else:
            builder.extend(piece.text, line=piece.line)
        if opens or cue is not timed:
            turns[-1][1].append((builder.size - len(piece.text), cue.time))
        timed = cue
    ends = [times[0][0] - len("\n\n") for _, times in turns[1:]] + [builder.size]
    spoken = tuple(
        Turn(times[0][0], end, Fields({"speaker": name} if name else {}), tuple(times))
        for (name, times), end in zip(turns, ends, strict=False)
    )
    return [replace(builder.build(source.name), turns=spoken)]


def _said(cues: list[Cue]) -> Iterator[tuple[Cue, Piece, bool]]:
    """What each cue adds to the screen, with its speaker, and whether it opens a turn."""
    # Some files tag only a change of voice. Where every cue is tagged, one with no tag is nobody's.
    each_tagged = any(
        a.pieces[-1].voiced and b.pieces[0].voiced and a.pieces[-1].speaker == b.pieces[0].speaker
        for a, b in pairwise(cue for cue in cues if cue.pieces)
    )
    rolls = _rolls(cues)
    last: list[str] = []
    shown: set[tuple[str | None, str]] = set()
    speaker, voiced, opens = "", False, True
    for before, cue in pairwise([Cue("", []), *cues]):
        repeats = rolls or _is_held(before, cue)
        for piece in cue.pieces:
            if repeats and (piece.speaker, piece.text) in shown:
                continue
            name = piece.speaker
            if name is None and voiced and each_tagged and not piece.voiced:
                name = ""
            if name is not None:
                opens = opens or not name or name != speaker
                last = [] if name and name != speaker else last
                speaker, voiced = name, piece.voiced
            words = piece.text.split()
            fresh = words[_overlap(last, words, shown) :] if rolls else words
            if fresh:
                yield cue, piece._replace(text=" ".join(fresh), speaker=speaker), opens
                last, opens = (last + fresh)[-_SCREEN:], False
        shown = {(who, p.text) for p in cue.pieces for who in (p.speaker, None) if p.text} or shown


def _words(cue: Cue) -> list[str]:
    return [word for piece in cue.pieces for word in piece.text.split()]


def _rolls(cues: list[Cue]) -> bool:
    """Whether cues often add to the end of the one before. If not, a repeat was said twice."""
    pairs = list(pairwise(cue for cue in cues if cue.pieces))
    rolled = 0
    for before, cue in pairs:
        words = _words(cue)
        lines: set[tuple[str | None, str]] = {(None, piece.text) for piece in before.pieces}
        size = _overlap(_words(before)[-_SCREEN:], words, lines)
        rolled += 0 < size < len(words)
    return 5 * rolled >= max(len(pairs), 1)


def _is_held(before: Cue, cue: Cue) -> bool:
    """Whether a cue only keeps the last on screen, as where a stream was cut in segments."""
    words = _words(cue)
    if not words or words != _words(before):
        return False
    return cue.time == before.time or (len(words) >= _ROLL and words[-1][-1] not in ".!?…")


def _with_names(cues: list[Cue]) -> list[Cue]:
    """Take each "Name:" that is a speaker's out of the text."""
    labels = [LABEL.match(p.text) for cue in cues for p in cue.pieces if not p.speaker]
    names = speakers([label[1] for label in labels if label])

    def named(piece: Piece) -> Piece:
        label = LABEL.match(piece.text)
        if label and (label[1] == piece.speaker if piece.speaker else label[1] in names):
            return piece._replace(text=piece.text[label.end() :], speaker=label[1])
        return piece

    return [Cue(time, list(map(named, pieces))) for time, pieces in cues]


def _cues(text: str) -> Iterator[Cue]:
    lines = re.split(r"\r\n?|\n", text)
    cue: Cue | None = None
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if timing := _TIMING.match(line):
            yield from [cue] if cue else ()
            parts = ["", "", *timing[1].split(":")][-3:]
            cue = Cue(":".join(part.zfill(2) for part in parts), [])
        elif not line and cue and cue.pieces:
            yield cue
            cue = None
        elif cue and not (line.strip().isdigit() and _TIMING.match(following)):
            cue.pieces.extend(_pieces(line, number, bool(cue.pieces) and cue.pieces[-1].voiced))
    yield from [cue] if cue else ()


def _pieces(line: str, number: int, voiced: bool) -> Iterator[Piece]:
    parts = _VOICE.split(line)
    for voice, words in zip([None, *parts[1::2]], parts[::2], strict=True):
        name = None if voice is None else " ".join(html.unescape(voice).split())
        clean = " ".join(html.unescape(_MARKUP.sub("", _BREAK.sub(" ", words))).split())
        for text in _ARROWS.split(clean):
            if turn := _NEW_SPEAKER.match(text):
                text, name = text[turn.end() :], name or ""
            if text or name is not None:
                yield Piece(text, number, name, voiced or voice is not None)
            name = None


def _overlap(last: list[str], words: list[str], shown: set[tuple[str | None, str]]) -> int:
    """How many of a line's first words repeat the end of the text so far."""
    for size in range(min(len(last), len(words)), 0, -1):
        start = words[:size]
        if last[-size:] == start and (size >= _ROLL or (None, " ".join(start)) in shown):
            return size
    return 0
