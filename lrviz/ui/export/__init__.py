"""Pictures and animations of the window, and the menu that also writes tables and scripts."""
