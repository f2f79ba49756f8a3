"""Conditions such as `rating<=2`, and which of a column's values meet them."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dsdr_cli.errors import InputError, UsageError
from dsdr_cli.fields.clock import Clock, are_elapsed, are_times, clock, is_time
from dsdr_cli.fields.dates import check_order, time_of_day, to_iso
from dsdr_cli.fields.derive import Dating
from dsdr_cli.fields.names import names_dates
from dsdr_cli.fields.numbers import SYMBOLS, decimal_mark, shown_mark, to_amount
from dsdr_cli.fields.values import are_dates, folded, natural_key, own_scale

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_CONDITION = re.compile(r"(.+?)(!=|<>|[<>=]=|=[<>]|[<>=~≠≤≥])(.*)", re.DOTALL)
_WEEK = re.compile(r"\d{4}-W\d\d", re.IGNORECASE)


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

    @property
    def _orders(self) -> bool:
        return self.operator not in ("=", "!=")

    def judge(self, values: Sequence[str], dating: Dating, recorded: bool = False) -> Verdicts:
        """`values` are a whole column's, as they jointly settle how each is read.

        Times that are `recorded` may count from the start of a recording.
        """
        wanted, present = folded(self.value), [value for value in values if value]
        if self.operator == "~":
            return Verdicts([wanted in folded(value) if value else None for value in values])
        if not wanted:
            return Verdicts([_OPERATORS[self.operator](value, "") for value in values])
        if (place := own_scale(present, self.field)) and (bound := place(self.value)) is not None:
            return Verdicts([self._compare(place(value), bound) for value in values])
        if is_time(self.value) and (recorded or are_times(present)):
            return Verdicts(self._as_times(values, are_elapsed(present, recorded)))
        named = names_dates(self.field) or self.field == dating.field
        counts = named or bool(to_iso(self.value, True) and not to_amount(self.value, "."))
        if not place and are_dates(present, self.field, counts):
            return Verdicts(self._as_dates(values, dating, counts))
        if not place and (verdicts := self._as_numbers(values, present)):
            return verdicts
        if not self._orders:
            return Verdicts([self._compare(folded(value) or None, wanted) for value in values])
        return self._as_text(values, present, scaled=bool(place))

    def _as_text(self, values: Sequence[str], present: list[str], scaled: bool) -> Verdicts:
        """The alphabet's order is no answer to a question about amounts or times."""
        weeks = all(map(_WEEK.fullmatch, (*present, self.value)))
        measured = self.value[0].isdigit() or to_amount(self.value, ".")
        if present and not weeks and (scaled or measured):
            raise InputError(
                f"--where {self}: {self.field} holds values such as {present[0][:40]!r}, which"
                f" cannot be compared with {self.value!r}; write both alike, or use =, != or ~"
            )
        keys = (natural_key(folded(value)) if value else None for value in values)
        bound = natural_key(folded(self.value))
        warning = f"--where {self} compares text in alphabetical order; = and ~ match it instead"
        return Verdicts([self._compare(key, bound) for key in keys], (warning,) * (not weeks))

    def _as_numbers(self, values: Sequence[str], present: list[str]) -> Verdicts | None:
        """A unit is set aside only if all share it."""
        shown, own = shown_mark(present), shown_mark([self.value])
        mark = shown or own or decimal_mark(present)
        amounts, bound = [to_amount(v, mark) for v in values], to_amount(self.value, own or mark)
        examples = {a.unit: value for a, value in zip(amounts, values, strict=True) if a}
        if not 2 * sum(map(bool, amounts)) >= len(present) > 0 or not (bound or self._orders):
            return None
        if not bound:
            raise InputError(f"--where {self}: {self.field} holds numbers; give a number")
        if bound.unit:
            examples.setdefault(bound.unit, self.value)
        if any(unit in (*SYMBOLS, "star") for unit in examples):
            examples.pop("", None)  # these are often left off, and scale nothing
        if len(examples) == 1:
            met = [self._compare(amount and amount.number, bound.number) for amount in amounts]
        elif self._orders:
            a, b, *_ = (repr(value[:40]) for value in examples.values())
            raise InputError(
                f"--where {self}: {a} and {b} are in different units;"
                f" write {self.field} and the condition in one unit"
            )
        else:
            met = [self._compare(amount, bound) for amount in amounts]
        if shown is not None:
            return Verdicts(met)
        example = next(value for value in present if shown_mark([value]) is None)
        read, other = to_amount(example, mark), "," if mark == "." else "."
        warning = (
            f"--where {self} read {example!r} as {read and format(read.number.normalize(), 'f')};"
            f" if {other!r} marks the decimals in {self.field}, write the condition's number"
            f" with it, as in 100{other}0"
        )
        return Verdicts(met, (warning,))

    def _as_times(self, values: Sequence[str], elapsed: bool) -> list[bool | None]:
        bound = clock(self.value, elapsed)
        return [self._compare(_as_exact(clock(v, elapsed), bound), bound) for v in values]

    def _compare(self, value: Any, bound: Any) -> bool | None:
        """What has no value is unequal to any."""
        if value is None:
            return True if self.operator == "!=" else None
        return _OPERATORS[self.operator](value, bound)

    def _as_dates(self, values: Sequence[str], dating: Dating, counts: bool) -> list[bool | None]:
        """A month or a year stands for all of its days."""
        day_first = dating.order([*values, self.value])
        if day_first is None:
            check_order([*values, self.value], f"--where {self}")
        if not (bound := to_iso(self.value, day_first, numbers=True)):
            raise InputError(f"--where {self}: {self.field} holds dates; give one as 2024-03-31")
        time = time_of_day(self.value)

        def meets(value: str) -> bool | None:
            day = to_iso(value, day_first, counts)[: len(bound)]
            if time and day == bound:
                return self._compare(_as_exact(time_of_day(value), time), time)
            return self._compare(day if len(day) == len(bound) else None, bound)

        return list(map(meets, values))


def _as_exact(time: Clock, bound: Clock) -> Clock | None:
    """A minute stands for all of its seconds."""
    return (*time, 0)[: len(bound)] if time else None


def parse_condition(text: object) -> Condition:
    found = _CONDITION.fullmatch(text.strip()) if isinstance(text, str) else None
    if not found:
        raise UsageError(
            f"--where takes FIELD OP VALUE, such as 'rating<=2', not {text!r};"
            " OP is =, !=, <, <=, >, >= or ~, and the shell needs quotes around it all"
        )
    field, sign, value = (re.sub(r"""^(["'])(.*)\1$""", r"\2", p.strip()) for p in found.groups())
    return Condition(field, _SPELLINGS.get(sign, sign), value)
