"""Computer players, and what is known of how quickly people react."""
