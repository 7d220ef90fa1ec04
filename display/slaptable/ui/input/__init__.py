"""KeyMode, mouse and touch."""
