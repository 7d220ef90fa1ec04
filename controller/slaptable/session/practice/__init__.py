"""Practice on the real referee, with a dealer who chooses each card as it is flipped."""
