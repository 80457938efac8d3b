"""Bytes to text, as editors and spreadsheets save it."""

from grader.errors import UserError
from grader.submissions.tree import MB, File


def decode(content: bytes, name: str) -> str:
    """The text, with plain line ends and no byte-order mark."""
    try:
        text = content.decode("utf-8")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        # A few accents fit many code pages equally well; among those, Windows' Western one is the likeliest.
        readings = from_bytes(content, threshold=0.5)
        best = min(readings, key=lambda r: r.chaos - 0.1 * ("cp1252" in r.could_be_from_charset), default=None)
        text = "\0" if best is None else str(best)
    if "\0" in text:
        raise UserError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def text_or_nothing(file: File) -> str:
    """For a file that is only looked at, and never graded."""
    try:
        return decode(file.read(MB), file.name)
    except UserError:
        return ""
