"""The modules that a text imports. It is scanned, not parsed: that is quick, and works on broken code too."""

import re

_IMPORT = re.compile(
    r"\b(?:from[ \t]+([\w.]+)[ \t]+import\b[ \t]*(?:\(((?:[\w,\s]+|#.*)*+)|([\w, ]*))|import[ \t]+([\w., ]+))"
)


def imported_by(source: str) -> set[str]:
    """Dotted names. `from a import b` gives both `a` and `a.b`, since `b` may be a module."""
    names = set()
    for package, bracketed, members, modules in _IMPORT.findall(source.replace("\\\n", " ")):
        listed = re.sub("#.*", "", bracketed) or members or modules
        firsts = [part.split()[0] for part in listed.split(",") if part.strip()]
        names |= {package, *(f"{package}.{first}" for first in firsts)} if package else set(firsts)
    return names


def packages_imported_by(*sources: str) -> set[str]:
    """The top-level names alone: `a` for `import a.b`. A relative import has none."""
    return {name.partition(".")[0] for source in sources for name in imported_by(source)} - {""}
