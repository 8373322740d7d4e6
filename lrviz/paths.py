"""Where the samples, lessons and fonts are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# The wheel carries the folder inside the package; a checkout has it beside.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
