"""The error that a user is meant to read."""


class UserError(Exception):
    """Bad input or a missing prerequisite. The message names the file, the cause and the fix."""
