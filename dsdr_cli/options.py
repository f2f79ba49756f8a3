"""What a caller may ask for, checked in one place for the command line and the library alike."""

import math
import os
from collections.abc import Iterable
from numbers import Integral, Real

from dsdr_cli.errors import UsageError
from dsdr_cli.model import Budget

ORDERS = ("source", "rank", "date")
MOST_SEED = 2**32 - 1


def make_budget(
    words: int | None, sentences: int | None, ratio: float | None, default_words: int
) -> Budget:
    """The one budget that was given, or the default."""
    if sum(value is not None for value in (words, sentences, ratio)) > 1:
        raise UsageError("give one budget only: --words, --sentences or --ratio")
    if ratio is not None:
        if not (isinstance(ratio, Real) and 0 < ratio <= 1):
            raise UsageError(f"--ratio must be above 0 and at most 1, not {ratio!r}")
        return Budget(ratio=float(ratio))
    if sentences is not None:
        return Budget(sentences=whole_number("sentences", sentences))
    return Budget(words=whole_number("words", default_words if words is None else words))


def whole_number(option: str, value: object, least: int = 1, most: float = math.inf) -> int:
    if isinstance(value, Integral) and least <= int(value) <= most:
        return int(value)
    span = f"{least} or more" if most == math.inf else f"from {least} to {most}"
    raise UsageError(f"--{option} must be a whole number, {span}, not {value!r}")


def check_parameter(option: str, value: object) -> None:
    """Refuse a weight that would be meaningless, or overflow once squared."""
    if not (isinstance(value, Real) and 1e-12 <= float(value) <= 1e12):
        raise UsageError(f"--{option} must be a positive number (1e-12 to 1e12), not {value!r}")


def check_choice(option: str, value: object, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise UsageError(f"--{option} must be one of {', '.join(choices)}, not {value!r}")


def check_text(option: str, value: object) -> None:
    if value is not None and not (isinstance(value, str) and value.strip()):
        raise UsageError(f"--{option.replace('_', '-')} must be some text, not {value!r}")


def check_names(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise UsageError(f"there is no option named {unknown[0]!r}")


def check_model(model: object) -> object:
    named = isinstance(model, str | os.PathLike)
    if not (model is None or (str(model).strip() if named else hasattr(model, "encode"))):
        raise UsageError("--model is a name, a folder, or an object with encode(list[str])")
    return model
