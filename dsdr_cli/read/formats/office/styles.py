"""Styles that are based on other styles."""

from collections.abc import Mapping

Look = dict[str, str]


def inherited(own: Mapping[str, Look], parents: Mapping[str, str]) -> dict[str, Look]:
    """Each style with what it takes from its ancestors, which may form a loop."""
    looks: dict[str, Look] = {}
    for name in own:
        chain: dict[str, Look] = {}
        while name in own and name not in looks and name not in chain:
            chain[name], name = own[name], parents.get(name, "")
        look = looks.get(name, {})
        for link in reversed(chain):
            look = looks[link] = look | chain[link]
    return looks
