"""Conditions such as `rating<=2`, and which of a column's values meet them."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dsdr_cli.errors import InputError, UsageError
from dsdr_cli.fields.dates import check_order, to_iso
from dsdr_cli.fields.derive import Dating
from dsdr_cli.fields.values import are_dates, decimal_mark, folded, natural_key, to_number

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_CONDITION = re.compile(r"(.+?)(!=|<>|[<>=]=|=[<>]|[<>=~≠≤≥])(.*)", re.DOTALL)


class Verdicts(NamedTuple):
    """For each value whether it meets the condition, or None if it cannot be compared."""

    met: list[bool | None]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Condition:
    field: str
    operator: str
    value: str

    def __str__(self) -> str:
        return f"{self.field}{self.operator}{self.value}"

    def judge(self, values: Sequence[str], dating: Dating) -> Verdicts:
        """`values` are a whole column's, as they jointly settle how each is read."""
        wanted, present = folded(self.value), [value for value in values if value]
        if self.operator == "~":
            return Verdicts([wanted in folded(value) if value else None for value in values])
        if not wanted:
            return Verdicts([_OPERATORS[self.operator](value, "") for value in values])
        if are_dates(present):
            return Verdicts(self._as_dates(values, dating))
        mark = decimal_mark(present)
        numbers = [to_number(value, mark) for value in values]
        bound = to_number(self.value, decimal_mark([self.value]) or mark)
        numeric = 2 * sum(number is not None for number in numbers) >= len(present) > 0
        ordering = self.operator not in ("=", "!=")
        if numeric and bound is not None and (ordering or " " not in wanted):
            unclear = f"in {self.field}, a comma is read as marking thousands and a point decimals"
            return Verdicts([self._compare(n, bound) for n in numbers], (unclear,) * (mark is None))
        if numeric and ordering:
            raise InputError(f"--where {self}: {self.field} holds numbers; give a number")
        key: Callable[[str], Any] = (lambda v: natural_key(folded(v))) if ordering else folded
        return Verdicts([self._compare(key(v) if v else None, key(wanted)) for v in values])

    def _compare(self, value: Any, bound: Any) -> bool | None:
        """What has no value is unequal to any."""
        if value is None:
            return True if self.operator == "!=" else None
        return _OPERATORS[self.operator](value, bound)

    def _as_dates(self, values: Sequence[str], dating: Dating) -> list[bool | None]:
        """A month or a year stands for all of its days."""
        day_first = dating.order([*values, self.value])
        if day_first is None:
            check_order([*values, self.value], f"--where {self}")
        if not (bound := to_iso(self.value, day_first, numbers=True)):
            raise InputError(f"--where {self}: {self.field} holds dates; give one as 2024-03-31")
        dates = (to_iso(value, day_first)[: len(bound)] for value in values)
        return [self._compare(d if len(d) == len(bound) else None, bound) for d in dates]


def parse_condition(text: object) -> Condition:
    found = _CONDITION.fullmatch(text.strip()) if isinstance(text, str) else None
    if not found:
        raise UsageError(
            f"--where takes FIELD OP VALUE, such as 'rating<=2', not {text!r};"
            " OP is =, !=, <, <=, >, >= or ~, and the shell needs quotes around it all"
        )
    field, sign, value = (re.sub(r"""^(["'])(.*)\1$""", r"\2", p.strip()) for p in found.groups())
    return Condition(field, _SPELLINGS.get(sign, sign), value)
