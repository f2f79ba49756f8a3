"""Times of day, and times into a recording."""

import re
from collections.abc import Sequence

_MORNING, _AFTERNOON = "上午|早上|清晨|凌晨|午前|오전", "中午|下午|傍晚|晚上|午後|오후"
HALF_OF_DAY = f"{_MORNING}|{_AFTERNOON}"  # written before the time

_CLOCK = re.compile(
    rf"(?:(?P<am>{_MORNING})\s?|(?P<pm>{_AFTERNOON})\s?)?(?<![\d:+-])"
    r"(?P<parts>\d{1,3}(?::[0-5]\d){1,2}|\d\d?(?:\.[0-5]\d)?(?=\s?[ap]\.?\s?m\b))(?:[.,]\d+)?"
    r"(?:\s?(?P<half>[ap])\.?\s?m\b\.?)?",
    re.IGNORECASE,
)
_DOTTED = re.compile(r"\d\d?\.[0-5]\d")

Clock = tuple[int, ...]  # hours and minutes, and seconds if they are given


def clock(value: str, elapsed: bool = False) -> Clock:
    """The time in a value, or (). If it is `elapsed`, 12:30 is minutes and seconds."""
    if not (found := _CLOCK.search(value.replace(".", ":") if _DOTTED.fullmatch(value) else value)):
        return ()
    first, *rest = map(int, re.split("[:.]", found["parts"]))
    if _has_half(found):
        later = bool(found["pm"]) or found["half"] in ("p", "P")
        noon = found["pm"] == "中午" and first == 11
        return (first if noon else first % 12 + 12 * later, *(rest or [0]))
    return (*divmod(first, 60), *rest) if elapsed and len(rest) == 1 else (first, *rest)


def is_time(value: str) -> bool:
    return bool(_CLOCK.fullmatch(value))


def are_times(values: Sequence[str]) -> bool:
    return 2 * sum(map(is_time, values)) > len(values)


def are_elapsed(values: Sequence[str], recorded: bool = False) -> bool:
    """No day has a 24th hour, and what is `recorded` starts near zero."""
    found = [m for value in values if (m := _CLOCK.fullmatch(value))]
    if not found or any(map(_has_half, found)):
        return False
    firsts = [int(m["parts"].partition(":")[0]) for m in found]
    return max(firsts) > 24 or (recorded and min(firsts) == 0)


def _has_half(found: re.Match[str]) -> bool:
    return bool(found["am"] or found["pm"] or found["half"])
