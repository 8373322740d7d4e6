"""The canvas that every plot is drawn on."""
