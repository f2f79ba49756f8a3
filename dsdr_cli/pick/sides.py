"""Keep praise of a thing and complaints about it in different themes."""

import numpy as np

from dsdr_cli.arrays import Indices, by_label

SIDE = 0.15  # of a theme's points, for the smaller side to be a theme of its own
ONE_SIDED = 0.5  # of its points on one side, for the few on the other not to belong


def by_side(
    themes: Indices, tones: Indices, moods: Indices, least: int
) -> tuple[Indices, list[int]]:
    """New themes, -1 for a point that has none, and each new theme's tone if it has one.

    `moods` is the tone of each point's whole document, which places a point with none of its own.
    """
    found, kinds = np.full(len(themes), -1), list[int]()
    for rows in by_label(themes, int(themes.max(initial=0)) + 1):
        counts = {side: np.count_nonzero(tones[rows] == side) for side in (1, -1)}
        major = max(counts, key=counts.__getitem__)
        if counts[-major] >= max(least, SIDE * len(rows)):
            sides = np.where(tones[rows], tones[rows], np.where(moods[rows], moods[rows], major))
            parts = [(side, rows[sides == side]) for side in (major, -major)]
        elif counts[major] >= ONE_SIDED * len(rows):
            parts = [(major, rows[tones[rows] != -major])]
        else:
            parts = [(0, rows)]
        for side, members in parts:
            found[members] = len(kinds)
            kinds.append(side)
    return found, kinds
