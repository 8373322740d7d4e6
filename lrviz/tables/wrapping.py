"""Lines of comma-separated values that have something around them.

A spreadsheet that expects semicolons takes each such line for one cell, and saves it in quotes or
with semicolons after it. Homework has points in brackets.
"""

import re

from lrviz.tables.cells import is_value, shape

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_BRACKETED = re.compile(r"[(\[]+([^()\[\]]*)[)\]]+,?")


def are_wrapped(lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip("; \n")]
    if not filled or (filled[0].startswith('"') and is_value(shape(filled[0].strip('";')))):
        return False  # one column with decimal commas
    inner = [unwrapped(line).strip() for line in filled]
    changed = [new for old, new in zip(filled, inner, strict=True) if new != old and "," in new]
    return 2 * len(changed) > len(filled) and not any(";" in line for line in inner)


def unwrapped(line: str) -> str:
    text = line.strip().rstrip(";")
    if match := _QUOTED.fullmatch(text):
        text = match[1].replace('""', '"')
    elif match := _BRACKETED.fullmatch(text):
        text = match[1]
    return text + "\n"
