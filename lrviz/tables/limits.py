"""The largest tables that are opened."""

from lrviz.errors import InputError

ROWS = 20_000_000
COLUMNS = 5_000
FILE_MEGABYTES = 2_000
UNPACKED_MEGABYTES = 1_000
SHEET_CELLS = 50_000_000


def check_limit(name: str, amount: float, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(
            f"{name} is too large: it has more than {limit:,} {what}.",
            "Save the rows and columns that you need as a smaller CSV file, and open that.",
        )
