"""The game file: its format, and judging one again."""
