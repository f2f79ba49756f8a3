"""What the shortcuts for large inputs cost in coverage.

Run `python -m benchmarks.approximations FOLDER`, on a folder of real text.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from benchmarks import inputs
from dsdr_cli import summarize

# Each shortcut: a size of input and a budget that bring it in, and the limits that rule it.
SHORTCUTS = {
    "pooled targets, shortlist": (
        10_000,
        250,
        ["reduction.MOST_TARGETS", "reduction.MOST_CANDIDATES", "cover.MOST_CANDIDATES"],
    ),
    "parts": (3000, 5000, ["run._MOST_PICKS"]),
}


def main(folder: Path) -> None:
    real = inputs.real_sentences(folder)
    print("| shortcut | sentences | words | method | coverage with | without |")
    print("| --- " * 6 + "|")
    for name, (size, words, limits) in SHORTCUTS.items():
        text = " ".join(inputs.sentences(real, size))
        for method in ("cover", "lin", "non"):
            quick = summarize(text, method=method, words=words).coverage
            with ExitStack() as lifted:
                for limit in limits:
                    lifted.enter_context(patch(f"dsdr_cli.solvers.{limit}", 10**9))
                full = summarize(text, method=method, words=words).coverage
            print(f"| {name} | {size:,} | {words:,} | {method} | {quick:.1%} | {full:.1%} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
