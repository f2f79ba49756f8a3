"""Runs of formatted text as the characters that a reader sees."""

import re
import unicodedata
from itertools import groupby
from typing import NamedTuple

GAP = "\x1f"  # becomes a space where two words or numbers would otherwise run together
LIFT = 4  # half-points above the line, from which text looks like a superscript
UNSEEN_SIGN = "\ufffc"  # stands for a sign that has no known character

# Adobe's Symbol encoding, from 0x20 and from 0xA0.
_SYMBOL = dict(
    zip(
        [*range(0x20, 0x7F), *range(0xA0, 0xFF)],
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼"
        "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
        "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        strict=True,
    )
)
# The signs that AutoCorrect, bullets and check boxes use.
_WINGDINGS = dict(zip(b" JKLlnoq\xa7\xa8\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xf3\xfb\xfc\xfd\xfe",
                      " ☺😐☹●■□❑▪☐➢←→↑↓⇐⇒⇔✗✓☒☑", strict=True))  # fmt: skip
_SIGN_FONT = re.compile(r"symbol(?: ?mt)?$|w[ie][nb]g?dings|zapf ?dingbats|mt extra")
_PRIVATE = re.compile("[\uf020-\uf0ff]")  # where Windows puts the signs of such a font
_SIGNS = re.compile("[\x20-\xff\uf020-\uf0ff]")
_RAISED = {unicodedata.normalize("NFKC", sign): sign for sign in "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉⁱᵏᵐⁿᵒᵗˣʸ"} | {
    "-": "⁻",
    "–": "⁻",
}
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
_LONGEST_POWER = 12  # characters
_CITATION = re.compile(r"[\d/][\d/,–\- ]*")
_SIGN_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\b(?:.{0,40}?\\f\s*"([^"]{0,40})")?')


class Run(NamedTuple):
    """`shift` is positive for a superscript, and negative for a subscript."""

    text: str
    shift: int = 0


def in_font(text: str, font: str, private_font: str = "") -> str:
    """The signs that a font such as Symbol draws in place of letters: its "m" is "µ"."""
    font = font.strip("'\" ").lower()
    pattern, font = (_SIGNS, font) if _SIGN_FONT.match(font) else (_PRIVATE, private_font.lower())
    table = _SYMBOL if font.startswith("symbol") else _WINGDINGS if font == "wingdings" else {}
    return pattern.sub(lambda m: table.get(ord(m[0]) & 0xFF, m[0].strip(" ") and UNSEEN_SIGN), text)


def field_sign(code: str) -> str:
    """The sign of a SYMBOL field, which alone among Word's fields stores no result."""
    if not (found := _SIGN_FIELD.match(code)):
        return ""
    sign = chr(int(found[1]))
    return in_font(sign, found[2] or "") if not "\ud800" <= sign <= "\udfff" else UNSEEN_SIGN


def raised(text: str) -> str:
    """A power that cannot be taken for more digits."""
    if all(character in _RAISED for character in text):
        return "".join(_RAISED[character] for character in text)
    return f"^{bracketed(text)}{GAP}"


def bracketed(text: str) -> str:
    """A term, in brackets unless it is one number or word."""
    text = text.strip(f" {GAP}")
    return text if re.fullmatch(r"[\w.]*|\([^()]*\)", text) else f"({text})"


def joined(runs: list[Run]) -> str:
    """A paragraph's text. Lines end in a line feed, and other white space is one space."""
    parts = [""]
    level = any(run.text.strip() and not run.shift for run in runs)  # or all are shifted alike
    for shift, same in groupby((run for run in runs if run.text), key=lambda run: run.shift):
        text = "".join(run.text for run in same)
        if shift and level and (core := text.strip()):
            text = text.replace(core, _shifted(core, shift, parts[-1][-1:]), 1)
        parts.append(text)
    text = "".join(parts).replace("\xad", "").replace(UNSEEN_SIGN, GAP)
    text = re.sub(rf"(?<=\w){GAP}++(?=\w)", " ", text).replace(GAP, "")
    return "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()


def _shifted(text: str, shift: int, before: str) -> str:
    if shift < 0:
        return "".join(_LOWERED.get(c, c) for c in text) if before.isdigit() else text
    if before in (".", ",", "”", '"') and _CITATION.fullmatch(text):
        return GAP  # a note's mark, typed by hand
    if len(text) > _LONGEST_POWER:
        return f"{GAP}{text}{GAP}"
    # Letters stay as they are in "1st" and "Mme", but not in "2ⁿ".
    signed = text[0] in "-−–+" or any(map(str.isdecimal, text))
    return raised(text) if signed or (before.isdigit() and text in _RAISED) else text
