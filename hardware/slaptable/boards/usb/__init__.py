"""USB buttons as a source of presses."""
