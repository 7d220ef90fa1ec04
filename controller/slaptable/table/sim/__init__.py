"""Games that play themselves, with no screen."""
