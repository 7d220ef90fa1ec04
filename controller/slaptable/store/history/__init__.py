"""Past games and each person's progress, worked out from the game files and kept to hand."""
