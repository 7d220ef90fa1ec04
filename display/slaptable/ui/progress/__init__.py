"""Lessons, the drill, each person's progress, and past games."""
