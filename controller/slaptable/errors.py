"""The one kind of error that is meant for a person's eyes."""


class SlaptableError(Exception):
    """Names a cause and its fix in a line or two. Shown as it is, with no traceback."""
