"""Sort a download's files by who sent them, and by attempt."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from grader.platforms import PLAIN, PLATFORMS
from grader.platforms.interface import Label, Platform
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.names import parse_name
from grader.submissions.text import text_or_nothing
from grader.submissions.tree import Entry, File, Folder


@dataclass
class Delivery:
    time: datetime | None = None
    late: bool = False
    entries: list[Entry] = field(default_factory=list)
    receipts: list[File] = field(default_factory=list)  # the platform's own, with any text that the student typed


@dataclass
class Sender:
    """Someone as the download knows them, before the roster is asked."""

    platform: Platform
    id: str
    name: str
    path: str  # their first file or folder in the download
    attempts: dict[str, Delivery] = field(default_factory=dict)
    feedback_name: str = ""
    aliases: list[str] = field(default_factory=list)  # what else may name them: a login, a number or a team
    is_loose_file: bool = False
    from_quiz: bool = False


class Sorted(NamedTuple):
    platform: Platform
    senders: list[Sender]


def recognise(entries: list[Entry]) -> Platform | None:
    folders = [entry.name for entry in entries if isinstance(entry, Folder)]
    files = [entry.name for entry in entries if not isinstance(entry, Folder)]
    return next((platform for platform in PLATFORMS.values() if platform.made(files, folders)), None)


def sort_by_sender(root: Folder, choose_reading: Callable[[Label], Label]) -> Sorted:
    entries = root.entries()
    platform = recognise(entries) or PLAIN
    files = {entry.name: entry for entry in entries if isinstance(entry, File)}
    names = [entry.name for entry in entries]
    labels = platform.read_names(names, lambda name: text_or_nothing(files[name]) if name in files else "")
    senders: dict[str, Sender] = {}
    for entry in entries:
        if label := labels.get(entry.name):
            label = choose_reading(label)
            new = Sender(
                platform, label.id, label.name, entry.name, aliases=[*label.aliases], from_quiz=label.from_quiz
            )
            _add(senders.setdefault(label.id, new), label, entry)
    plain = [entry for entry in entries if entry.name not in labels and entry.name not in platform.own_files]
    return Sorted(platform, [*senders.values(), *_plain_senders(root.name, plain)])


def _add(sender: Sender, label: Label, entry: Entry) -> None:
    sender.feedback_name = sender.feedback_name or label.feedback_name
    attempt = sender.attempts.setdefault(label.attempt, Delivery(label.time))
    attempt.late |= label.late
    if label.file:
        attempt.entries.append(entry._replace(name=label.file.rpartition("/")[2]))
    elif isinstance(entry, Folder):
        attempt.entries += entry.entries()
    elif isinstance(entry, File):
        attempt.receipts.append(entry)
    else:
        attempt.entries.append(entry)


def _plain_senders(root_name: str, entries: list[Entry]) -> list[Sender]:
    slug = root_name.removesuffix("submissions") if root_name.endswith("-submissions") else ""
    shared = _shared_starts([entry.name for entry in entries if isinstance(entry, Folder)])
    senders = []
    for entry in entries:
        id = ARCHIVE_ENDING.sub("", entry.name)
        sender = Sender(PLAIN, id, "", entry.name)
        if isinstance(entry, Folder):
            sender.id = id.removeprefix(slug) or id
            sender.aliases = [id, *(id.removeprefix(start) for start in shared if id.startswith(start))]
            sender.attempts[""] = Delivery(entries=entry.entries())
        else:
            sender.is_loose_file = isinstance(entry, File) and id == entry.name
            if sender.is_loose_file and parse_name(id).form:
                sender.id = id.rpartition(".")[0]
            sender.attempts[""] = Delivery(entries=[entry])
        senders.append(sender)
    return senders


def _shared_starts(names: list[str]) -> list[str]:
    """What most of a class's clones start with: `hw1-` for `hw1-ada` and `hw1-bo`."""
    starts = Counter(name[: dash.end()] for name in names for dash in re.finditer("-", name))
    return [start for start, count in starts.items() if count > max(1, len(names) / 2)]
