"""A game night: its guests, who plays next, and the standings."""
