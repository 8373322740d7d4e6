"""Before Qt is loaded: where Linux lacks a library or a display, Qt aborts without a useful word."""

import ctypes
import os
import sys

from lrviz.errors import InputError

# Each library, and its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_libraries(libraries: dict[str, str]) -> None:
    if missing := [library for library in libraries if not _loads(library)]:
        packages = " ".join(libraries[library] for library in missing)
        raise InputError(
            f"Qt needs {', '.join(missing)}, which this system lacks.",
            f"On Debian or Ubuntu, run: sudo apt-get install {packages}",
        )


def check_system() -> None:
    if sys.platform != "linux" or getattr(sys, "frozen", False):  # a frozen build carries its libraries
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    require_libraries(ALWAYS | (FOR_X11 if platform == "xcb" else {}))
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise InputError(
            "There is no display to open the window on.", "lrviz fit and lrviz export need none."
        )
