"""The errors that are the user's to mend, not the program's, and how long work is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share that is done; may raise Cancelled


class InputError(Exception):
    """Bad input, told in two parts: what happened, and what to try."""

    def __init__(self, happened: str, advice: str = "") -> None:
        super().__init__(f"{happened} {advice}".strip())
        self.happened = happened
        self.advice = advice


class Cancelled(Exception):
    """Raised by a progress callback to end the work that called it."""


class NoTableFound(InputError):
    """Another separator, encoding, sheet or first line might find one."""

    def __init__(self, happened: str, advice: str, sheets: tuple[str, ...] = ()) -> None:
        super().__init__(happened, advice)
        self.sheets = sheets
