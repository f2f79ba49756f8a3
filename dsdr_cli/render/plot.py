"""Figure 1 of He et al. (2012): each topic's score for one method against the best of the rest."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

from dsdr_cli.render.words import printable

_METRIC = "rouge-1"


def figure(report: Mapping[str, Any]) -> Figure:
    method = report["against"]
    points = []
    for topic in report["topics"]:
        scores = {name: row[_METRIC]["f"] for name, row in topic["methods"].items()}
        ours = scores.pop(method)
        points.append((max(scores.values()), ours))
    name = printable(method).replace("$", r"\$")
    drawing = Figure(figsize=(5, 5), dpi=150, layout="constrained")
    axes = drawing.subplots()
    wins = [(x, y) for x, y in points if y >= x]
    losses = [(x, y) for x, y in points if y < x]
    for found, style, label in ((wins, "k*", "this method"), (losses, "ro", "another")):
        xs, ys = [x for x, _ in found], [y for _, y in found]
        axes.plot(xs, ys, style, fillstyle="none", label=f"{label} is best ({len(found)})")
    limits = min(map(min, points)) - 0.02, max(map(max, points)) + 0.02
    axes.plot(limits, limits, color="0.6", linewidth=1)
    axes.set(xlim=limits, ylim=limits, aspect="equal", title="ROUGE-1 F on each topic")
    axes.set(xlabel="best of the other methods", ylabel=name)
    axes.legend(loc="upper left")
    return drawing


def draw(report: Mapping[str, Any], format: str) -> bytes:
    image = BytesIO()
    figure(report).savefig(image, format=format)
    return image.getvalue()
