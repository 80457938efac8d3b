"""Zips that carry each student's feedback page back into Moodle or Canvas."""

import io
import zipfile
from collections.abc import Iterable

from grader.errors import UserError

FEEDBACK_PLATFORMS = ("moodle", "canvas")


def feedback_zip(platform: str, pages: Iterable[tuple[str, str | bytes]]) -> bytes:
    """Each page comes with its student's `Handin.feedback_name`, by which the platform finds them."""
    named = {name: page for name, page in pages if name and ("/" in name) == (platform == "moodle")}
    if not named:
        raise UserError(
            f"None of this work came in a download from {platform.title()}, whose file names "
            "it needs to take feedback back. "
            + ("If it did, grade it again with the grading worksheet as --roster. " if platform == "moodle" else "")
            + "You can hand out the pages in feedback/ another way."
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in named.items():
            archive.writestr(name, page)
    return packed.getvalue()
