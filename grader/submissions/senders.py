"""Sort a download's files by who sent them, and by attempt."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

from grader.errors import UserError
from grader.submissions.archives import ARCHIVE_ENDING
from grader.submissions.names import parse_name
from grader.submissions.platforms import READERS, Label
from grader.submissions.roster import Platform
from grader.submissions.text import decode
from grader.submissions.tree import MB, Entry, File, Folder, Refused

_RECEIPT_SENDER = re.compile(r"[^:\n]+: (.*) \((\S+)\)$", re.MULTILINE)
_RECEIPT_FILE = re.compile(r"^\t[^:\n]+: (.+)\n\t[^:\n]+: (.+)$", re.MULTILINE)


@dataclass
class Attempt:
    time: datetime | None = None
    late: bool = False
    entries: list[Entry] = field(default_factory=list)


@dataclass
class Sender:
    """Someone as the download knows them, before the roster is asked."""

    platform: Platform | None
    id: str
    name: str
    path: str  # their first file or folder in the download
    attempts: dict[str, Attempt] = field(default_factory=dict)
    feedback_name: str = ""
    aliases: list[str] = field(default_factory=list)  # other readings of a folder's name
    is_loose_file: bool = False


class Sorted(NamedTuple):
    platform: Platform | None
    senders: list[Sender]


def recognise(entries: list[Entry]) -> Platform | None:
    """The platform that named most of these."""
    for platform, read in READERS.items():
        # Canvas and Blackboard make no folders, and a folder named `lab_1_2_ada` is a student's own.
        flat = platform in ("canvas", "blackboard")
        named = sum(bool(read(e.name)) for e in entries if not (flat and isinstance(e, Folder)))
        folders = sum(isinstance(entry, Folder) for entry in entries)
        if named and (platform != "canvas" or named >= folders):
            return platform
    return None


def sort_by_sender(root: Folder) -> Sorted:
    entries = root.entries()
    platform = recognise(entries)
    read: Callable[[str], Label | None] = READERS[platform] if platform else lambda name: None
    labelled = [(read(entry.name), entry) for entry in entries]
    senders = _platform_senders(platform, [(label, entry) for label, entry in labelled if label])
    plain = [e for label, e in labelled if not label and (platform, e.name) != ("brightspace", "index.html")]
    return Sorted(platform, senders + _plain_senders(root.name, plain))


def _platform_senders(platform: Platform | None, labelled: list[tuple[Label, Entry]]) -> list[Sender]:
    senders: dict[str, Sender] = {}
    receipts = _receipts(labelled) if platform == "blackboard" else {}
    originals = {saved: own for text in receipts.values() for own, saved in _RECEIPT_FILE.findall(text)}
    names_by_id = Counter(id for id, _ in {(label.id, label.name) for label, _ in labelled})
    for label, entry in labelled:
        # Two names under one Brightspace number are two people, perhaps of one group.
        is_shared = platform == "brightspace" and names_by_id[label.id] > 1
        id = f"{label.id} {label.name}" if is_shared else label.id
        sender = senders.setdefault(id, Sender(platform, id, label.name, entry.name))
        sender.feedback_name = sender.feedback_name or label.feedback_name
        attempt = sender.attempts.setdefault(label.attempt, Attempt(label.time))
        attempt.late |= label.late
        if label.file:
            attempt.entries.append(entry._replace(name=originals.get(entry.name, label.file).rpartition("/")[2]))
        elif isinstance(entry, Folder):
            attempt.entries += entry.entries()
        elif isinstance(entry, Refused):
            attempt.entries.append(entry)
    if platform == "blackboard":
        _find_usernames(list(senders.values()), {id: text for (id, _), text in receipts.items()})
    return list(senders.values())


def _receipts(labelled: list[tuple[Label, Entry]]) -> dict[tuple[str, str], str]:
    receipts = {}
    for label, entry in labelled:
        if isinstance(entry, File) and not label.file:
            try:
                receipts[label.id, label.attempt] = decode(entry.read(MB), entry.name)
            except UserError:
                continue  # the file names say all that is needed
    return receipts


def _find_usernames(senders: list[Sender], receipts: dict[str, str]) -> None:
    """Split "<assignment>_<username>", where either part may hold underscores."""
    shared = commonprefix([sender.id for sender in senders])
    assignment = shared[: shared.rfind("_") + 1]
    for sender in senders:
        whole = sender.id
        stated = _RECEIPT_SENDER.match(receipts.get(whole, ""))
        if stated and whole.endswith(f"_{stated[2]}"):
            sender.name, sender.id = stated.groups()
        else:
            sender.id = whole.removeprefix(assignment) if assignment else whole.rpartition("_")[2]
            sender.aliases = [whole[gap.end() :] for gap in re.finditer("_", whole[: -len(sender.id)])]


def _plain_senders(root_name: str, entries: list[Entry]) -> list[Sender]:
    slug = root_name.removesuffix("submissions") if root_name.endswith("-submissions") else ""
    shared = _shared_starts([entry.name for entry in entries if isinstance(entry, Folder)])
    senders = []
    for entry in entries:
        id = ARCHIVE_ENDING.sub("", entry.name)
        sender = Sender(None, id, "", entry.name)
        if isinstance(entry, Folder):
            sender.id = id.removeprefix(slug) or id
            sender.aliases = [id, *(id.removeprefix(start) for start in shared if id.startswith(start))]
            sender.attempts[""] = Attempt(entries=entry.entries())
        else:
            sender.is_loose_file = isinstance(entry, File) and id == entry.name
            if sender.is_loose_file and parse_name(id).form:
                sender.id = id.rpartition(".")[0]
            sender.attempts[""] = Attempt(entries=[entry])
        senders.append(sender)
    return senders


def _shared_starts(names: list[str]) -> list[str]:
    """What most of a class's clones start with: `hw1-` for `hw1-ada` and `hw1-bo`."""
    starts = Counter(name[: dash.end()] for name in names for dash in re.finditer("-", name))
    return [start for start, count in starts.items() if count > max(1, len(names) / 2)]
