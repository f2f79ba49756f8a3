"""Text for pipes and files: one sentence a line."""

from collections.abc import Iterable

from dsdr_cli.model import Comparison, Diff, Result, Sentence, Summary, Themes
from dsdr_cli.render import counts
from dsdr_cli.render.words import View, caption, lead, printable, sides, tally


def summary(result: Summary, view: View) -> str:
    return _groups(result, view) or _lines(result.sentences, result, view)


def comparison(result: Comparison, view: View) -> str:
    if result.common is None:
        return _groups(result, view)
    return f"{_groups(result, view)}# (in common)\n{_lines(result.common, result, view)}"


def diff(result: Diff, view: View) -> str:
    """Changed words are marked as `git diff --word-diff` marks them."""
    lines = []
    for change in result.changes:
        lines.append(f"# {caption(change)}")
        for side, place, parts in sides(change):
            sign, form = ("-", "[-{}-]") if side == "old" else ("+", "{{+{}+}}")
            text = "".join(form.format(part) if k % 2 else part for k, part in enumerate(parts))
            lines.append(f"{sign} {place.citation}: {lead(place, result)}{text}")
    return "".join(printable(line) + "\n" for line in [*lines, f"# {tally(result)}"])


def themes(result: Themes, view: View) -> str:
    parts = [f"# {printable(counts.group_sizes(result))}\n"] if result.groups else []
    for theme in result.themes:
        groups = f" | {counts.by_group(theme)}" if theme.groups else ""
        parts.append(printable(f"# {theme.label}: {counts.how_many(theme)}{groups}") + "\n")
        if view.members:
            parts += [
                printable(f"{counts.named(m, result)}: {m.text}") + "\n" for m in theme.mentions
            ]
        else:
            parts.append(_lines(theme.sentences, result, view))
    return "".join(parts) + f"# {counts.overview(result)}\n"


def _groups(result: Summary | Comparison, view: View) -> str:
    return "".join(
        f"# {printable(name)}\n{_lines(group.sentences, result, view)}"
        for name, group in result.groups.items()
    )


def _lines(sentences: Iterable[Sentence], result: Result, view: View) -> str:
    """A citation comes first, as in grep's output, which editors know how to follow."""
    return "".join(
        printable(f"{s.citation}: " * view.cite + lead(s, result) + s.text) + "\n"
        for s in sentences
    )
