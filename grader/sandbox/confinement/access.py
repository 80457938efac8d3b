"""Work out which files a child may read."""

import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = """/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo /usr/share/fonts /usr/share/locale
/etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom /dev/random /dev/zero /proc/cpuinfo /proc/meminfo
/sys/devices/system/cpu /sys/fs/cgroup /System/Library /opt/homebrew/lib""".split()  # noqa: SIM905


class Access(Struct):
    readable: list[str]
    listable: list[str]  # on the import path, but with a secret inside: names only
    user: int | None = None  # a user id to switch to


def find_access(public: list[str], secrets: list[str], packages: list[str], user: int | None) -> Access:
    hidden = [Path(path).resolve() for path in secrets]
    installations = {Path(prefix).resolve() for prefix in (sys.prefix, sys.base_prefix)}
    # Other entries of the import path are checkouts, where `.git` or `tests/` may hold the answers.
    imports = [
        entry
        for entry in (Path(entry).resolve() for entry in sys.path if entry)
        if entry.name in ("site-packages", "dist-packages", "lib-dynload") or entry == Path(os.__file__).parent
    ]
    needed = [*imports, *(root / "lib" for root in installations), _PACKAGE, *_homes(packages)]
    wanted = {path.resolve() for path in (*needed, *map(Path, (*_SYSTEM, *public))) if path.exists()}
    roots = sorted(path for path in wanted if not wanted.intersection(path.parents) or path in map(Path, public))
    return Access(
        readable=[str(part) for root in roots for part in _around(root, hidden)],
        listable=[str(entry) for entry in imports if any(entry in secret.parents for secret in hidden)],
        user=user,
    )


def _homes(packages: Iterable[str]) -> Iterator[Path]:
    for name in packages:
        if spec := importlib.util.find_spec(name.partition(".")[0]):
            yield from map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))


def _around(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """`path` without the secrets in it. Rules can only allow, so this lists what lies beside them."""
    if path in hidden:
        return
    if not any(path in secret.parents for secret in hidden):
        yield path
        return
    for entry in path.iterdir():
        if not entry.is_symlink():
            yield from _around(entry, hidden)
