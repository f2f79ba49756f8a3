"""Equations on one line, from Office's markup or from MathML: 1/2, x², √(a+b)."""

from typing import Any

from dsdr_cli.read.formats.office.package import attribute, tag
from dsdr_cli.read.formats.office.runs import GAP, bracketed, raised

_UNSEEN = ("del", "moveFrom", "annotation", "annotation-xml", "mphantom")
_SEPARATORS = {"eqArr": "; ", "m": "; ", "mr": ", ", "oMathPara": " ", "mtable": "; ", "mtr": ", "}
# MathML tells the parts by their order, and Office by these names.
_PARTS = {
    "mfrac": ("num", "den"),
    "mroot": ("e", "deg"),
    "msup": ("e", "sup"),
    **dict.fromkeys(["msub", "munder"], ("e", "sub")),
    **dict.fromkeys(["msubsup", "munderover"], ("e", "sub", "sup")),
}


def linear(element: Any) -> str:
    kind = tag(element)
    if kind in _UNSEEN or kind.endswith("Pr"):
        return ""
    if not len(element):
        return str(element.text or "")
    children = [child for child in element if not tag(child).endswith("Pr")]
    texts = [linear(child) for child in children]
    part = dict(zip(_PARTS.get(kind) or map(tag, children), texts, strict=False))
    base, below, above = part.get("e", ""), part.get("sub", ""), part.get("sup", "")
    scripts = (below and f"_{bracketed(below)}{GAP * (not above)}") + raised(above)

    def setting(name: str, usual: str) -> str:
        found = element.find(f"{{*}}{kind}Pr/{{*}}{name}")
        return usual if found is None else attribute(found) or "".join(found.itertext()).strip()

    match kind:
        case "f" | "mfrac":
            bar = "¦" if setting("type", "") == "noBar" else "/"
            return f"{GAP}{bar.join(bracketed(part.get(n, '')) for n in ('num', 'den'))}{GAP}"
        case "rad" | "mroot":
            return f"{GAP}{raised(part.get('deg', ''))}√{bracketed(base)}{GAP}"
        case "msqrt":
            return f"√{bracketed(''.join(texts))}{GAP}"
        case "d":
            inside = setting("sepChr", "|").join(texts)
            return f"{setting('begChr', '(')}{inside}{setting('endChr', ')')}"
        case "nary":
            return f"{setting('chr', '∫')}{scripts} {base}"
        case "sPre":
            return f"{GAP}{scripts}{base}"
        case "limLow" | "limUpp":
            return f"{base}{'_' if kind == 'limLow' else '^'}{bracketed(part.get('lim', ''))}{GAP}"
        case "acc" | "bar":
            return base + setting("chr", "\u0302" if kind == "acc" else "\u0305")
        case "func":
            return GAP + GAP.join(texts)
    return base + scripts if scripts else _SEPARATORS.get(kind, "").join(texts)
