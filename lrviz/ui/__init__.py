"""The window. This is the only layer that imports Qt."""

import sys

import PySide6  # noqa: F401

# PySide reads the source of each module imported after it, to see if it might ask for `__feature__`.
# None does, and the reading slows the launch by a tenth.
if _features := sys.modules.get("shibokensupport.feature"):
    vars(_features)["_mod_uses_pyside"] = lambda module: False
