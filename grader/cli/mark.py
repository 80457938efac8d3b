"""`grader mark`: open a folder of grades in a browser, on this machine."""

import logging
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.options import EXISTING_FOLDER, graded_course_option


@click.command()
@click.argument("out", metavar="DIR", type=EXISTING_FOLDER)
@click.option("--port", default=0, type=click.IntRange(0, 65535), metavar="N", help="Default: a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@graded_course_option
def command(out: Path, port: int, no_browser: bool, course_dir: Path | None) -> None:
    """Mark a graded folder in your browser, until Ctrl-C.

    DIR is what `grader grade` wrote. Mark written answers by rubric, give credit for shared mistakes,
    answer regrade requests and export. Only this machine can connect, and only with the printed link.
    """
    from grader.server import listening
    from grader.server.graded_folder import open_graded_folder
    from grader.server.web.app import make_app

    logging.basicConfig(format="%(message)s")
    with (
        suppress(KeyboardInterrupt),
        listening.bind("127.0.0.1", port) as listener,
        open_graded_folder(out, course_dir, listening.address_of(listener)) as room,
    ):
        app = make_app(room)
        listener.listen()
        link = room.tokens.instructor_file.read_text(encoding="utf-8").split()[1]
        click.echo(f"Open {link}")
        click.echo(f"Each mark is saved as you give it. Ctrl-C ends this, and brings {out} up to date.", err=True)
        if not no_browser:
            _open_in_browser(link, room.tokens.instructor_file.with_name("open.html"))
        listening.run(app, listener, room.grading.queue.close)


def _open_in_browser(link: str, private_page: Path) -> None:
    """By way of a file, as other users of this machine can read a browser's command line."""
    private_page.write_text(f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Go on</a>')
    # Some browsers, such as those in a terminal, do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[private_page.as_uri()], daemon=True).start()
