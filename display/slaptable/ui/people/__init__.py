"""Screens with a panel for each place, where everyone acts at once with their own buttons."""
