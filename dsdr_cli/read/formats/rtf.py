"""Rich Text Format as a reader sees it: changes accepted, and hidden or struck text dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lxml import etree

from dsdr_cli.model import Reading
from dsdr_cli.read.formats.metadata import real_title
from dsdr_cli.read.formats.office.draft import OBJECT, PICTURE_RUN, Draft, style_role
from dsdr_cli.read.formats.office.equations import linear
from dsdr_cli.read.formats.office.runs import GAP, LIFT, Run, field_sign, in_font
from dsdr_cli.read.source import Source

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
_CHARACTERS = {
    **dict.fromkeys(["tab", "emspace", "enspace", "qmspace", "page", "column", "~"], " "),
    **{"line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "_": "-", "zwnj": "\u200c"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "zwj": "\u200d"},
}
_ENDS = ("par", "cell", "nestcell", "sect", "\n", "\r")
_HIDING = ("v", "deleted", "mvfrom", "strike", "striked")
_SHIFTS = {"super": 1, "sub": -1, "nosupersub": 0}
_TABLES = ("fonttbl", "stylesheet", "title")
_ASIDES = ("footnote", "shptxt", "dptxbxtext")
_WRAPPERS = ("shpinst", "do", "shppict", "ud")  # marked as optional, yet they hold what is seen
_UNSEEN = {
    *"colortbl pict listtext pntext pntxta pntxtb moMathParaPr nonshppict shprslt sp xe tc".split(),
    *"nonesttables mmathPict object ftnsep ftnsepc aftnsep aftnsepc annotation".split(),
    *(f"{part}{pages}" for part in ("header", "footer") for pages in ("", "l", "r", "f")),
}
_CODE_PAGES = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
_CHARSETS = {
    **{77: "mac-roman", 128: "cp932", 129: "cp949", 130: "johab", 134: "gbk", 136: "cp950"},
    **{161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257"},
    **{204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 0: "cp1252", 2: "latin-1"},
}


@dataclass
class _Story:
    """The body, a note or a text box: its finished paragraphs, and the one being read."""

    role: str = ""
    runs: list[Run] = field(default_factory=list)
    done: list[tuple[list[Run], str, int]] = field(default_factory=list)


@dataclass
class _Group:
    """What holds until the next closing brace."""

    story: _Story
    place: str = ""  # a table's name, "info", "code", "unseen", or nothing for text
    hiding: frozenset[str] = frozenset()
    font: int | None = None
    shift: int = 0
    fallback: int = 1  # how many characters stand in for a Unicode one
    style: int = 0
    role: str = ""
    level: int = 0
    math: Any = None


def read(source: Source) -> Reading:
    if b"{\\rtf" not in source.data[:20]:
        raise source.error("is not RTF; give it the right suffix, or set --input-format")
    reader = _Reader(source)
    reader.read()
    for story in (reader.body, *reader.notes):
        for paragraph in story.done:
            reader.draft.add(*paragraph)
    return reader.draft.reading(real_title("".join(reader.names.get(("title", 0), ()))))


def _tokens(data: bytes) -> Iterator[tuple[str, int | None, bytes]]:
    """Each control word with its number, each brace, and each stretch of text."""
    position = data.index(b"{")
    while found := _TOKEN.search(data, position):
        word, number, code, symbol, brace, text = found.groups()
        position = found.end()
        if word == b"bin":
            position += max(0, int(number or 0))
        elif code or text or symbol in (b"\\", b"{", b"}"):
            yield "", None, bytes([int(code, 16)]) if code else text or symbol
        else:
            yield (word or symbol or brace).decode("latin-1"), int(number) if number else None, b""


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source, self.draft = source, Draft(source)
        self.body = _Story()
        self.notes: list[_Story] = []
        self.group = _Group(self.body)
        self.outer: list[_Group] = []
        self.names: dict[tuple[str, int | None], list[str]] = {}  # of fonts and styles
        self.charsets: dict[int | None, str] = {}
        self.code_page = "cp1252"
        self.usual_font: int | None = None
        self.code: list[str] = []  # of the field being read
        self.pending = bytearray()  # a character may be several escapes long
        self.units: list[int] = []  # or two \u words

    def read(self) -> None:
        skip, last = 0, ""
        for word, number, text in _tokens(self.source.data):
            if text:
                if text[skip:]:
                    self._flush_units()
                    self.pending += text[skip:]
                skip = max(0, skip - len(text))
                last = ""
                continue
            self._flush_bytes()
            if word == "u" and number is not None:
                self.units.append(number % 0x10000)
                skip = self.group.fallback
            elif word == "uc":
                self.group.fallback = max(0, number or 0)
            else:
                self._flush_units()
                skip = 0
                if word == "{":
                    self.outer.append(self.group)
                    self.group = replace(self.group)
                elif word == "}":
                    self._close()
                    if not self.outer:
                        return
                elif self.group.place != "unseen":
                    self._control(word, number, last)
            last = word
        self._flush_bytes()
        self._end_paragraph()
        self.draft.lose("its end, as the file is cut short")

    def _close(self) -> None:
        inner, outer = self.group, self.outer.pop()
        if inner.story is not outer.story or not self.outer:
            self._end_paragraph()
        self.group = outer
        if inner.place == "code" and not outer.place:
            self._text(field_sign("".join(self.code)), fonts=False)
            self.code.clear()
        if inner.math is not None and outer.math is None and not outer.hiding:
            outer.story.runs.append(Run(linear(inner.math)))

    def _control(self, word: str, number: int | None, last: str) -> None:
        group = self.group
        if word in ("object", "pict") and not (group.place or group.hiding):
            group.story.runs.append(PICTURE_RUN if word == "pict" else Run(GAP))
            if word == "object":
                self.draft.lose(OBJECT)
        if word in _UNSEEN:
            group.place = "unseen"
        elif word == "moMath" and group.math is None:
            group.math = etree.Element("oMath")
        elif group.math is not None and word[0] == "m" and word[1:] and last in ("{", "*"):
            group.math = etree.SubElement(group.math, word[1:])  # Office's markup, in braces
        elif word in _TABLES or word == "info":
            group.place = word
        elif word == "fldinst":
            group.place = group.place or "code"
        elif word in _ASIDES:
            self.group = _Group(_Story("footnote" * (word == "footnote")), fallback=group.fallback)
            self.notes += [] if group.hiding else [self.group.story]
        elif last == "*" and word not in (*_WRAPPERS, "moMathPara"):
            group.place = "unseen"
        elif word in ("upr", "ud"):  # the same text twice, the second time in Unicode
            group.place = "info" if word == "upr" else self.outer[max(0, len(self.outer) - 2)].place
        elif word in _CHARACTERS:
            self._text(_CHARACTERS[word], fonts=False)
        elif word in _ENDS:
            if not (group.place or group.hiding & {"v", "deleted", "mvfrom"}):
                self._end_paragraph()
        else:
            self._setting(word, number)

    def _setting(self, word: str, number: int | None) -> None:
        group = self.group
        if word in _HIDING:
            group.hiding = group.hiding - {word} if number == 0 else group.hiding | {word}
        elif word in _SHIFTS:
            group.shift = 0 if number == 0 else _SHIFTS[word]
        elif word == "up":
            group.shift = int(number is None or number >= LIFT)
        elif word == "plain":
            group.hiding, group.shift, group.font = frozenset(), 0, None
        elif word == "pard":
            group.style, group.role, group.level = 0, "", 0
        elif word == "f":
            group.font = number
        elif word == "s":
            group.style = number or 0
        elif word == "outlinelevel" and number in range(9):
            group.level = (number or 0) + 1
        elif word in ("ls", "intbl"):
            group.role = "item" if word == "ls" else group.role or "cell"
        elif word == "deff":
            self.usual_font = number
        elif word == "fcharset" and number in _CHARSETS:
            self.charsets[group.font] = _CHARSETS[number]
        elif word == "ansicpg" and number:
            self.code_page = "mac-roman" if number == 10000 else f"cp{number}"
        elif word in _CODE_PAGES:
            self.code_page = _CODE_PAGES[word]

    def _font(self) -> int | None:
        return self.usual_font if self.group.font is None else self.group.font

    def _name(self, table: str, number: int | None) -> str:
        return "".join(self.names.get((table, number), [])[:8])[:80].partition(";")[0].strip()

    def _flush_bytes(self) -> None:
        if self.pending and self.group.place != "unseen":
            encoding = self.source.encoding or self.charsets.get(self._font(), self.code_page)
            if self._name("fonttbl", self._font()) == "Symbol":
                encoding = "latin-1"
            self._text(self.pending.decode(encoding, errors="replace"))
        self.pending.clear()

    def _flush_units(self) -> None:
        if self.units:
            data = b"".join(unit.to_bytes(2, "big") for unit in self.units)
            self._text(data.decode("utf-16-be", errors="replace"))
            self.units.clear()

    def _text(self, text: str, fonts: bool = True) -> None:
        group = self.group
        if group.place in _TABLES:
            number = {"fonttbl": group.font, "stylesheet": group.style}.get(group.place, 0)
            self.names.setdefault((group.place, number), []).append(text)
        elif group.place == "code":
            self.code.append(text)
        elif group.place or group.hiding:
            if not group.place and " " in text and group.hiding <= {"strike", "striked"}:
                group.story.runs.append(Run(GAP))
        elif group.math is not None:
            etree.SubElement(group.math, "t").text = text
        else:
            if "\ufffd" in text:
                self.draft.lose("a character that is not in its stated code page")
            font = self._name("fonttbl", self._font()) if fonts else ""
            group.story.runs.append(Run(in_font(text, font), group.shift))

    def _end_paragraph(self) -> None:
        group, story = self.group, self.group.story
        role, level = style_role(self._name("stylesheet", group.style))
        if group.level and role in ("", "item"):
            role, level = "heading", group.level
        story.done.append((story.runs, story.role or role or group.role, level))
        story.runs = []
