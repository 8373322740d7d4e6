"""Bytes to named numpy columns."""
