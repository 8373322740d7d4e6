"""A finding is data, so that the window and the command line say the same."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from lrviz.tables.table import ReadOptions


@dataclass(frozen=True)
class Fix:
    """A change of settings, another way to read the file, or something for the window to do."""

    label: str
    changes: Mapping[str, object] = field(default_factory=dict)
    reread: ReadOptions | None = None
    action: Callable[[], object] | None = None


@dataclass(frozen=True)
class Finding:
    """An alarm gets the red banner and a note the calm one. A detail has its own place in the window."""

    kind: str
    level: Literal["alarm", "note", "detail"]
    headline: str
    body: str = ""
    fixes: tuple[Fix, ...] = ()
    step: int = 0  # from which on it applies

    @property
    def text(self) -> str:
        return f"{self.headline} {self.body}".strip()
