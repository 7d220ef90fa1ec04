"""The JSON files: the settings, the people and the game night."""
