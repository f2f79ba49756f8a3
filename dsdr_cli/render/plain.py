"""Text for pipes and files: one sentence a line."""

from collections.abc import Iterable

from dsdr_cli.model import Comparison, Result, Sentence, Summary
from dsdr_cli.render.words import lead, printable


def summary(result: Summary, cite: bool) -> str:
    return _groups(result, cite) or _lines(result.sentences, result, cite)


def comparison(result: Comparison, cite: bool) -> str:
    if result.common is None:
        return _groups(result, cite)
    return f"{_groups(result, cite)}# (in common)\n{_lines(result.common, result, cite)}"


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
