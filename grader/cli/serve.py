"""`grader serve`: run a class server."""

import ipaddress
import logging
import re
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.options import course_option, out_option, roster_option, trust_option
from grader.course.load import find_course
from grader.words import plural, printable


@click.command()
@roster_option(required=True)
@out_option("The folder for work, grades and tokens. Use it again to carry on.")
@click.option(
    "--port",
    default=8000,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Default: 8000. 0 takes a free one.",
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Default: this machine only.")
@click.option("--url", metavar="URL", help="The address that students use, if it is a proxy's.")
@trust_option
@course_option
def command(
    roster: Path, out: Path, port: int, host: str, url: str | None, trust: bool, course_dir: Path | None
) -> None:
    """Run a class server, until Ctrl-C.

    Students hand work in with `grader submit` or in a browser, and get the hidden suites' feedback.
    Their sign-in links are written to DIR/tokens.csv, your assistants' to DIR/staff-tokens.csv,
    and yours to DIR/instructor-token.txt.
    """
    if url is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.ASCII):
        raise click.UsageError("--url should look like https://grader.example.edu, with no path.")

    from grader.server import listening
    from grader.server.classroom import open_classroom
    from grader.server.web.app import make_app

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    course = find_course(course_dir)
    with suppress(KeyboardInterrupt), listening.bind(host, port) as listener:
        own = listening.address_of(listener)
        address = (url or own).rstrip("/")
        click.echo("Warming up the graders...", err=True)
        with open_classroom(course, roster, out, address, trust) as room:
            app = make_app(room)
            listener.listen(2048)
            size = f"{plural(len(room.exercises), 'exercise')}, {plural(len(room.roster.students), 'student')}"
            lines = [
                f"Serving on {own}" + (f" as {address}" if url else ""),
                f"  Course:          {course.title} ({size})",
                f"  Students' links: {room.tokens.students_file}",
                *[f"  Staff's links:   {room.tokens.staff_file}"] * bool(room.roster.staff),
                f"  Your own link:   {room.tokens.instructor_file}",
            ]
            click.echo(printable("\n".join(lines)))
            if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback and address.startswith("http:"):
                click.echo("Others on the network can read tokens sent over plain HTTP. Use HTTPS.", err=True)
            try:
                listening.run(app, listener, room.grading.queue.close)
            finally:
                room.timetable.follow_course_file()
                room.timetable.note_disclosures()  # the dates may be moved before the next start
