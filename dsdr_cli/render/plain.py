"""Text for pipes and files: one sentence a line."""

from collections.abc import Iterable

from dsdr_cli.model import Comparison, Sentence, Summary
from dsdr_cli.render.words import printable


def summary(result: Summary, cite: bool) -> str:
    return _lines(result.sentences, cite)


def comparison(result: Comparison, cite: bool) -> str:
    parts = [(name, group.sentences) for name, group in result.groups.items()]
    if result.common is not None:
        parts.append(("(in common)", result.common))
    return "".join(f"# {printable(name)}\n{_lines(sentences, cite)}" for name, sentences in parts)


def _lines(sentences: Iterable[Sentence], cite: bool) -> str:
    """A citation comes first, as in grep's output, which editors know how to follow."""
    return "".join(
        printable(f"{sentence.citation}: {sentence.text}" if cite else sentence.text) + "\n"
        for sentence in sentences
    )
