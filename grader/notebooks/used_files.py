"""Find the files that a master uses, and decide which of them students may have."""

import ast
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from grader.course.model import is_test_file
from grader.errors import UserError
from grader.files import files_under, is_clutter, read_python
from grader.notebooks import nbgrader, otter_markers
from grader.notebooks.master import Master, MasterError
from grader.notebooks.solutions import statements_in
from grader.source.cells import open_cell
from grader.source.imports import imported_by
from grader.source.statements import called_name

_MOST_FILES = 20_000
_MAY_HOLD_ANSWERS = re.compile(
    r"sol(ution|ved|n)|(?<![a-z])(sols?|keys?|master)(?![a-z])|answer|hidden|secret|expected|autograder|instructor|corrig",
    re.IGNORECASE,
)
_MARKED = re.compile(r"#.*\b(SOLUTION|BEGIN HIDDEN)")
_LINKED = re.compile(r"""\]\(\s*<?([^)>"]+?)>?\s*(?:"[^"]*")?\)|(?:src|href)\s*=\s*["']?([^"'>\s]+)""")
_FILE_NAME = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,7}\b")
_WRITES = re.compile(r"to_\w+|save\w*|imsave|imwrite|write\w*")
_PATTERN = re.compile(r"\w/|\.[A-Za-z]\w*$")  # it has a folder or an ending
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


@dataclass
class UsedFiles:
    """Each is keyed by its path from the notebook's folder."""

    public: dict[str, Path] = field(default_factory=dict)
    secret: dict[str, Path] = field(default_factory=dict)
    edited: dict[str, str | None] = field(default_factory=dict)  # by students: what they start from, if anything
    warnings: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # of the modules among them


def without_solutions(path: Path, master: Master) -> str | None:
    """A module as students get it, or None if it has no marked solution."""
    source = read_python(path)
    try:
        if not _MARKED.search(source):
            return None
        if master.tool == "nbgrader":
            source = nbgrader.without_solutions(source)
        return otter_markers.without_solutions(otter_markers.without_ignored_lines(source, 1), 1)
    except MasterError as error:
        raise UserError(f"{path}: {error.problem}") from None


def used_files(master: Master, path: Path, already_public: Path) -> UsedFiles:
    """`already_public` is the exercise's public folder: to put a file there is to say that students may have it."""
    return _Search(master, path, already_public).run()


class _Search:
    def __init__(self, master: Master, path: Path, already_public: Path) -> None:
        self._master, self._path, self._folder, self._already_public = master, path, path.parent, already_public
        self._found = UsedFiles()
        self._named = self._by_name()
        # The author's own run leaves these beside the master, with the solution in them.
        solved = (c for c in master.cells if c.role == "answer" and c.kind == "code" and c.handed_out != c.source)
        self._written = {file[0] for cell in solved if (file := open_cell(cell.source).written_file())}

    def run(self) -> UsedFiles:
        master, found = self._master, self._found
        modules = (name for name in sorted(self._written) if name.endswith(".py") and not is_test_file(Path(name)))
        found.edited |= dict.fromkeys(name for name in modules if not (os.path.isabs(name) or ".." in name))
        for name, file in self._listed(master.secret_files):
            found.secret[name] = file
        for name, file in self._listed(master.student_files):
            if file.suffix == ".py":
                found.secret[name], found.edited[name] = file, without_solutions(file, master)
        for name, file in self._listed(master.public_files):
            self._offer(name, file, is_listed=name in map(os.path.normpath, master.public_files))
        code = [cell for cell in master.cells if cell.kind == "code" and cell.role != "ignored"]
        prose = "\n".join(cell.handed_out or "" for cell in master.cells if cell.kind != "code")
        for name, file in self._resolve(unquote(a or b) for a, b in _LINKED.findall(prose)):
            if file.suffix != ".ipynb":  # a link to the next notebook is no use of it
                self._offer(name, file, is_listed=file.suffix.lower() in _PICTURES)
        shown = [cell.handed_out or "" for cell in code]
        shown += [test.source for question in master.questions for test in question.tests if not test.hidden]
        made = {os.path.normpath(name) for cell in code if cell.role == "answer" for name in _written_by(cell.source)}
        told = "\n".join([prose, *shown])
        for name, file in self._used_by(shown):
            if name not in made:
                self._offer(name, file)
        for name, file in self._used_by([cell.source for cell in code if cell.role == "answer"]):
            # nbgrader hands out the whole folder, and Otter only what is listed.
            is_for_students = file.stem in told or (master.tool == "nbgrader" and file.suffix != ".py")
            if name not in made:
                self._offer(name, file) if is_for_students else self._keep_back(name, file, "only a solution uses it")
        for name, file in self._used_by([cell.source for cell in code if cell.role == "test"]):
            if name not in found.public and name not in made:
                found.secret.setdefault(name, file)
        for name, file in self._resolve(_FILE_NAME.findall(prose)):
            if name not in made and file.suffix != ".ipynb":
                self._offer(name, file)
        for cell in code:
            # A test that names a secret file runs in the secret folder, so its other files must be there too.
            if cell.role == "test" and any(file.name in cell.source for file in found.secret.values()):
                both = ((name, file) for name, file in self._used_by([cell.source]) if file.suffix != ".py")
                found.secret.update({name: file for name, file in both if name in found.public})
        return found

    def _offer(self, name: str, file: Path, is_listed: bool = False) -> None:
        found = self._found
        if name in found.public or name in found.secret:
            return
        if file.suffix == ".py" and (stub := without_solutions(file, self._master)) is not None:
            found.secret[name], found.edited[name] = file, stub
        elif file.suffix == ".ipynb" and b"SOLUTION" in file.read_bytes() or file.suffix == ".ipynb" and not is_listed:
            self._keep_back(name, file, "a notebook may hold answers")
        elif _MAY_HOLD_ANSWERS.search(name) and not is_listed:
            self._keep_back(name, file, "by its name, it may hold answers")
        else:
            found.public[name] = file

    def _keep_back(self, name: str, file: Path, why: str) -> None:
        found = self._found
        if name in found.public or name in found.secret:
            return
        if file.suffix == ".py" and _MARKED.search(read_python(file)):
            self._offer(name, file)
        elif (self._already_public / name).is_file():
            found.public[name] = file
        else:
            found.secret[name] = file
            where = f"exercises/{self._already_public.name}/{name}"
            found.warnings.append(f"{name} is kept secret: {why}. If students need it, copy it to {where}.")

    def _listed(self, names: list[str]) -> Iterator[tuple[str, Path]]:
        for name in names:
            if not ((files := list(self._at(name))) or name in self._written or (self._already_public / name).exists()):
                self._found.warnings.append(f"{name} is listed in the master, but is missing beside it.")
            yield from files

    def _used_by(self, sources: list[str]) -> Iterator[tuple[str, Path]]:
        """What the code names, and what the modules among those name in turn."""
        seen: set[str] = set()
        for source in sources:
            modules = {
                f"{name.replace('.', '/')}{end}" for name in imported_by(source) for end in (".py", "/__init__.py")
            }
            for name, file in self._resolve([*sorted(modules), *_paths_in(source)]):
                if name not in seen:
                    seen.add(name)
                    yield name, file
                    if file.suffix == ".py":
                        sources.append(text := file.read_text("utf-8", "replace"))
                        self._found.texts.append(text)

    def _resolve(self, names: Iterator[str] | list[str]) -> Iterator[tuple[str, Path]]:
        for name in dict.fromkeys(names):
            exact = list(self._at(name))
            # Code may put a path together, or add a folder to `sys.path`.
            alike = self._named.get(name.rpartition("/")[2], []) if "://" not in name else []
            alike = [pair for pair in alike if not name.endswith(".py") or f"/{pair[0]}".endswith(f"/{name}")]
            is_settled = name in self._written or len(alike) != 1 or alike[0][0] in self._written
            yield from exact or ([] if is_settled else alike)

    def _at(self, name: str) -> Iterator[tuple[str, Path]]:
        """The file at a relative path, all those in a folder there, or those that a pattern matches."""
        relative = os.path.normpath(name.replace("\\", "/"))
        if os.path.isabs(relative) or not relative.strip("./*") or len(relative) > 250 or "\0" in relative:
            return
        if "*" in relative and not _PATTERN.search(relative):
            return  # a label such as f"{a}_{b}", which would match too much
        try:
            tops = sorted(self._folder.glob(relative)) if "*" in relative else [self._folder / relative]
            tops = [top for top in tops if not self._path.is_relative_to(top.resolve())]
            files = [file for top in tops for file in files_under(top)]
        except (OSError, ValueError):
            return
        if len(files) > _MOST_FILES:
            raise UserError(f"{self._folder / relative}: it holds more than the limit of {_MOST_FILES:,} files.")
        named = ((Path(os.path.relpath(file, self._folder)).as_posix(), file) for file in files)
        yield from (pair for pair in named if pair[0] not in self._written)

    def _by_name(self) -> dict[str, list[tuple[str, Path]]]:
        named: dict[str, list[tuple[str, Path]]] = {}
        for pattern in ("*/*", "*/*/*"):
            for file in sorted(self._folder.glob(pattern))[:_MOST_FILES]:
                parts = file.relative_to(self._folder).parts
                is_output = parts[0] in ("dist", "exercises", "solutions", "mistakes", "alternatives")
                if file.is_file() and not is_output and not any(map(is_clutter, parts)):
                    named.setdefault(file.name, []).append(("/".join(parts), file))
        return named


def _paths_in(source: str) -> Iterator[str]:
    """The texts in some code that may be paths. A part that is filled in later becomes `*`."""
    yield from (word for line in re.findall(r"(?m)^\s*[%!].*", source) for word in _FILE_NAME.findall(line))
    for statement in statements_in(source):
        for node in ast.walk(statement.node):
            match node:
                case ast.Constant(str(text)) if "\n" not in text:
                    yield re.sub(r"(\{[^{}]*\}|%\d*[sd])+", "*", text)
                case ast.JoinedStr(parts):
                    yield re.sub(
                        r"\*+", "*", "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)
                    )


def _written_by(source: str) -> Iterator[str]:
    """A file that a solution writes is an answer."""
    for node in (node for statement in statements_in(source) for node in ast.walk(statement.node)):
        if isinstance(node, ast.Call):
            given = [*node.args, *(keyword.value for keyword in node.keywords)]
            texts = [part.value for part in given if isinstance(part, ast.Constant) and isinstance(part.value, str)]
            name = called_name(node.func)
            if _WRITES.fullmatch(name) or (name == "open" and any(re.fullmatch("[wx][bt+]*", t) for t in texts[1:])):
                yield from texts[:1]
