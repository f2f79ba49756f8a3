"""Raised and lowered text, and MathML, on one line, so that 10⁶ is never read as 106."""

import re
from typing import Any

_SIGNS = "0123456789+-−=()n"
_SCRIPTS = {
    "^": str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"),
    "_": str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ"),
}
_ENDING = re.compile(r"[^\W\d_]{2,}\.?|[aeo]|\W+|\[.*\]")  # as in 1st, 2e, Acme® and [3]
_TERM = re.compile(r"\w+(?:\.\d+)?|.")
_LONGEST = 40  # characters; more is small print, or a tag that was never closed
_UNPRINTED = dict.fromkeys(range(0x2061, 0x2065))  # such as "invisible times"
_LAYOUTS = {
    "msup": "^",
    "msub": "_",
    "msubsup": "_^",
    "mover": "^",
    "munder": "_",
    "munderover": "_^",
}


def script(text: str, sign: str) -> str:
    """Text that is raised (`sign` is "^") or lowered ("_")."""
    core = text.strip()
    if not core or len(core) > _LONGEST:
        return text
    if not core.strip(_SIGNS + ",") and core != ",":
        return text.translate(_SCRIPTS[sign])
    return text if _ENDING.fullmatch(core) else text.replace(core, sign + _term(core))


def mathml(math: Any) -> str:
    written: dict[Any, str] = {}
    for element in reversed(list(math.iter())):  # children come before their parent
        written[element] = _written(element, [written.pop(child) for child in element])
    return written[math].translate(_UNPRINTED) or math.get("alttext", "")


def _written(element: Any, parts: list[str]) -> str:
    tag = element.tag.rpartition(":")[2]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if tag in _LAYOUTS and parts:
        base = f"({parts[0]})" if element[0].tag.endswith("mfrac") else parts[0]
        return base + "".join(map(script, parts[1:], _LAYOUTS[tag]))
    if tag == "mfrac":
        before = element.getprevious()
        mixed = before is not None and before.tag.endswith("mn")  # 1 1/2 is not 11/2
        return " " * mixed + "/".join(map(_term, parts))
    if tag == "msqrt":
        return "√" + _term("".join(parts))
    if tag == "mroot" and len(parts) == 2:
        return f"{_term(parts[0])}^(1/{_term(parts[1])})"
    if tag == "mfenced":
        return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    if tag in ("mtable", "mtr", "mmultiscripts", "mspace"):
        return ("; " if tag == "mtable" else " ").join(parts) or " "
    text: str = element.text or ""
    return (text if tag == "mtext" else text.strip()) + "".join(parts)


def _term(text: str) -> str:
    return text if _TERM.fullmatch(text) else f"({text})"
