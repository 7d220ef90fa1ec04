"""Lays out the carrier board. Run `python -m tools.carrier`; it needs Debian's KiCad 6."""
