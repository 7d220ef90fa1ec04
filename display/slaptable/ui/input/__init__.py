"""Keyboard, mouse and touch."""
