"""The exceptions that dsdr raises. Each message is one line: the cause, then the fix."""


class DsdrError(Exception):
    """Base class of every error that dsdr raises on purpose."""


class UsageError(DsdrError, ValueError):
    """The options are invalid or contradict each other."""


class InputError(DsdrError):
    """The input cannot give a result."""


class BudgetError(InputError):
    """No sentence fits the budget."""


class LimitError(InputError):
    """The input is larger than a stated limit."""


class ReadError(InputError):
    """One file cannot be read."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(source, reason)
        self.source = source
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"
