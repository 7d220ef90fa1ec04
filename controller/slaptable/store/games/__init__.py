"""Game files on disk: written as they are played, and recovered after a power cut."""
