"""Evaluation reports as plain tables, the same on a terminal and in a file."""

from collections.abc import Mapping, Sequence
from typing import Any

from dsdr_cli.render.words import counted, printable


def summaries(report: Mapping[str, Any]) -> str:
    methods = report["methods"]
    metrics = [key for key in next(iter(methods.values())) if key.startswith("rouge")]
    names = [metric.upper() for metric in metrics]
    rows = [
        [name, *(_mean(row[m]) for m in metrics), _number(row["seconds_per_topic"], ".3f")]
        for name, row in methods.items()
    ]
    topics = counted(len(report["topics"]), "topic")
    parts = [_table(f"F × 100 on {topics}, ± 95% interval", ["method", *names, "s/topic"], rows)]
    tests = [
        [name, *(_number(row[m]["p"], "#.2g") for m in metrics)]
        for name, row in methods.items()
        if row[metrics[0]]["p"] is not None
    ]
    if tests:
        title = f"Paired t-test against {printable(report['against'])}: two-sided p"
        parts.append(_table(title, ["method", *names], tests))
    return _finish(parts, report)


def comparisons(report: Mapping[str, Any]) -> str:
    groups = report["groups"]
    rows = [
        [
            name,
            f"{100 * r['accuracy']:.1f}",
            f"{r['groups_covered']:g} of {groups}",
            f"{r['seconds']:.3f}",
        ]
        for name, r in report["methods"].items()
    ]
    title = f"Unseen documents sorted by nearest summary; chance is {100 / groups:.1f}"
    header = ["method", "balanced accuracy", "groups covered", "seconds"]
    return _finish([_table(title, header, rows)], report)


def themes(report: Mapping[str, Any]) -> str:
    measures = {
        "adjusted Rand index": "adjusted_rand",
        "normalized mutual information": "mutual_information",
        "with their theme's commonest label": "purity",
        "in no theme": "unassigned",
    }
    rows = [[name, f"{100 * report[key]:.1f}"] for name, key in measures.items()]
    sizes = [counted(report[f"{noun}s"], noun) for noun in ("theme", "label", "document")]
    return _finish(
        [_table("{} against {} on {}".format(*sizes), ["measure", "× 100"], rows)], report
    )


def scores(report: Mapping[str, Mapping[str, float]]) -> str:
    rows = [[m.upper(), *(f"{100 * v:.2f}" for v in score.values())] for m, score in report.items()]
    return _table("Scores × 100", ["metric", "precision", "recall", "F"], rows) + "\n"


def _mean(score: Mapping[str, Any]) -> str:
    if score["interval"] is None:
        return f"{100 * score['f']:.1f}"
    low, high = score["interval"]
    return f"{100 * score['f']:.1f} ±{100 * max(high - score['f'], score['f'] - low):.1f}"


def _number(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    cells = [list(map(printable, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    ]
    return "\n".join([title, *lines])


def _finish(parts: list[str], report: Mapping[str, Any]) -> str:
    if report["failures"]:
        lines = (f"{f['method']} on {f['topic']}: {f['error']}" for f in report["failures"])
        parts.append("\n".join(["Failures, each counted as 0", *map(printable, lines)]))
    return "\n\n".join([*parts, f"Settings: {printable(report['settings'])}"]) + "\n"
