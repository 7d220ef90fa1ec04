"""People at the table, and their games from deal to rematch. No pygame and no disk."""
