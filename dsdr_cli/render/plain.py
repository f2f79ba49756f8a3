"""Text for pipes and files: one sentence a line."""

from collections.abc import Iterable

from dsdr_cli.model import Comparison, Diff, Result, Sentence, Summary
from dsdr_cli.render.words import caption, lead, printable, sides, tally


def summary(result: Summary, cite: bool) -> str:
    return _groups(result, cite) or _lines(result.sentences, result, cite)


def comparison(result: Comparison, cite: bool) -> str:
    if result.common is None:
        return _groups(result, cite)
    return f"{_groups(result, cite)}# (in common)\n{_lines(result.common, result, cite)}"


def diff(result: Diff, cite: bool) -> str:
    """Changed words are marked as `git diff --word-diff` marks them."""
    lines = []
    for change in result.changes:
        lines.append(f"# {caption(change)}")
        for side, place, parts in sides(change):
            sign, form = ("-", "[-{}-]") if side == "old" else ("+", "{{+{}+}}")
            text = "".join(form.format(part) if k % 2 else part for k, part in enumerate(parts))
            lines.append(f"{sign} {place.citation}: {lead(place, result)}{text}")
    return "".join(printable(line) + "\n" for line in [*lines, f"# {tally(result)}"])


def _groups(result: Summary | Comparison, cite: bool) -> str:
    return "".join(
        f"# {printable(name)}\n{_lines(group.sentences, result, cite)}"
        for name, group in result.groups.items()
    )


def _lines(sentences: Iterable[Sentence], result: Result, cite: bool) -> str:
    """A citation comes first, as in grep's output, which editors know how to follow."""
    return "".join(
        printable(f"{s.citation}: " * cite + lead(s, result) + s.text) + "\n" for s in sentences
    )
