"""How a browser shows an HTML element: as a block, in line, raised, lowered or not at all."""

import re
from collections import Counter
from typing import Any

from dsdr_cli.model import Skipped

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BY_TAG = {
    tag: look
    for look, tags in {
        "block": """h1 h2 h3 h4 h5 h6 p div blockquote section article aside main header footer nav
            ul ol li dl dt dd table caption tr td th hr pre figure figcaption address body center
            details summary form fieldset legend hgroup menu dialog search""",
        "none": """script style title noscript noframes noembed iframe template svg del s strike
            rt rp select datalist textarea video audio canvas""",
        "^": "sup",
        "_": "sub",
    }.items()
    for tag in tags.split()
}
# Classes, EPUB types and ARIA roles of what is no part of the sentence in which it stands.
_APART = re.compile(
    r"\b(?:sr-only|visually-?hidden|screen-reader-text|material-(?:icons|symbols)|headerlink"
    r"|pagenum|noteref|backlink|footnote-ref(?:erence)?)\b"
)
_PAGE_NUMBER = 12  # characters; a page break with more in it is a tag that was never closed
_SCANT = 200  # characters, as in a menu and a notice that the page is loading
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_CLASS_RULE = re.compile(r"\w*\.([\w-]+)")


def class_styles(root: Any) -> dict[str, str]:
    """The declarations for each class, from those of the page's own rules that always apply."""
    sheets = (s.text or "" for s in root.iter("style") if s.get("media") != "print")
    rules: dict[str, list[dict[str, str]]] = {}
    displays: Counter[str] = Counter()
    depth, parts = 0, re.split("([{}])", _COMMENT.sub("", "".join(sheets)))
    for selectors, brace, body in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        depth = depth + 1 if brace == "{" else max(0, depth - 1)
        declared = _declared(body) if brace == "{" else {}
        if "display" in declared or "visibility" in declared:
            displays.update(re.findall(r"\.([\w-]+)", selectors))
        for selector in selectors.rpartition(";")[2].split(",") if depth == 1 else ():
            if plain := _CLASS_RULE.fullmatch(selector.strip()):
                rules.setdefault(plain[1], []).append(declared)
    styles = {}
    for name, found in rules.items():
        merged = {key: value for declared in found for key, value in declared.items()}
        if displays[name] > 1:  # shown in some states, as a tab is
            merged |= {"display": "", "visibility": ""}
        styles[name] = "".join(f"{key}:{value};" for key, value in merged.items())
    return styles


def look(element: Any, styles: dict[str, str]) -> str:
    """Is "block", "inline", "^", "_", "gap", "none", or "hidden" for what a script may yet show."""
    usual = _BY_TAG.get(element.tag, "inline")
    if usual == "none" or element.tag in ("html", "body") or not element.attrib:
        return usual
    classes = element.get("class", "")
    style = _declared(
        "".join(styles.get(c, "") for c in classes.split()) + element.get("style", "")
    )
    names = f"{classes} {element.get('epub:type')} {element.get('role')}"
    struck = f"{style.get('text-decoration')} {style.get('text-decoration-line')}"
    if "line-through" in struck or _APART.search(names) or _repeats_formula(element):
        return "none"
    if "pagebreak" in names and len(element.text_content().strip()) <= _PAGE_NUMBER:
        return "gap"
    display = style.get("display") or ("none" if element.get("hidden") in ("", "hidden") else "")
    if display == "none" or style.get("visibility") == "hidden" or element.get("hidden") == "true":
        return "inline" if _is_formula(element) else "hidden"
    if display.startswith("inline") and element.tag in ("div", "p"):
        return "inline"
    if display in ("block", "flex", "grid", "list-item") and element.tag != "img":
        return "block"
    return {"super": "^", "sub": "_"}.get(style.get("vertical-align", ""), usual)


def unwrap(page: Any, name: str) -> tuple[Skipped, ...]:
    """Show a hidden element that holds the page itself, as the page's script would.

    It has most of the text, and either the headline or nearly all. If in doubt, say so.
    """
    styles = class_styles(page)
    sizes: Counter[Any] = Counter()  # by the outermost hidden element, or None for what is shown
    titled, owners = set(), dict[Any, Any]({None: None})
    for element in page.iter():
        if (parent := element.getparent()) not in owners:
            continue
        shown, outer = look(element, styles), owners[parent]
        sizes[outer] += len((element.tail or "").strip())
        if shown != "none":
            owner = owners[element] = element if shown == "hidden" and outer is None else outer
            sizes[owner] += len((element.text or "").strip())
            titled |= {owner} if element.tag in ("h1", "main") else set()
    seen = sizes.pop(None, 0)
    for wrapper, size in sizes.most_common(1):
        headed = wrapper in titled and None not in titled
        if (headed and size > seen) or (seen < _SCANT < size and size > 3 * seen):
            wrapper.attrib.pop("hidden", None)
            wrapper.set("style", "display:block; visibility:visible")
        elif size > max(seen, _SCANT):
            where = f"{name} (line {wrapper.sourceline})"
            return (Skipped(where, "is hidden, but most of the page; print it to PDF if it shows"),)
    return ()


def _declared(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in style.lower().split(";"))
    kept = ("display", "visibility", "text-decoration", "text-decoration-line", "vertical-align")
    return {k.strip(): v.partition("!")[0].strip() for k, _, v in pairs if k.strip() in kept}


def _is_formula(element: Any) -> bool:
    return len(element) == 1 and element[0].tag == "math" and not (element.text or "").strip()


def _repeats_formula(element: Any) -> bool:
    """aria-hidden text is seen, but KaTeX and Wikipedia put it on a drawing of their MathML."""
    before = element.getprevious()
    return element.get("aria-hidden") == "true" and before is not None and _is_formula(before)
