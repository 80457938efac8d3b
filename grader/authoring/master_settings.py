"""The exercise.yaml of an imported master: its title, tasks and packages."""

import importlib.util
import os
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from grader.course.yaml_file import YamlFile
from grader.notebooks.master import Master, inside
from grader.notebooks.used_files import UsedFiles
from grader.source.imports import packages_imported_by

# As generous as nbgrader is with a cell. Variables can be whole data sets.
_LIMITS = {"cpu_seconds": 30, "file_seconds": 300, "memory_mb": 4096, "reply_mb": 256}
_ALWAYS_THERE = {"otter", "grader", "google", "IPython"}


def settings_for(master: Master, path: Path, used: UsedFiles, existing: Path) -> bytes:
    """What the instructor has added to exercise.yaml, such as hints or limits, is kept."""
    old: dict[str, Any] = YamlFile(existing).data if existing.exists() else {}
    old_tasks = {task.get("id"): task for task in old.get("tasks") or () if isinstance(task, dict)}
    tasks = []
    for question in master.questions:
        kept = {k: v for k, v in old_tasks.get(question.id, {}).items() if k not in ("manual", "partial")}
        is_partial = not (question.manual or question.all_or_nothing)
        points = round(question.points, 6)
        task = kept | {"id": question.id, "points": int(points) if points == int(points) else points}
        tasks.append(task | ({"manual": True} if question.manual else {"partial": True} if is_partial else {}))
    new = {"title": _title(master, path), "file": path.name, "limits": _LIMITS} | old | {"file": path.name}
    new |= {"files": sorted(map(inside, used.edited))} if used.edited or "files" in old else {}
    if packages := sorted({*_packages(master, used), *old.get("packages", ())} - _local_modules(used, existing.parent)):
        new["packages"] = packages
    has_secrets = used.secret or any(test.hidden for question in master.questions for test in question.tests)
    if has_secrets or (master.seed and master.seed.variable):
        new.pop("hidden_tests", None)
    else:
        new.setdefault("hidden_tests", False)
    new["tasks"] = tasks
    if new == old:
        return existing.read_bytes()
    return yaml.safe_dump(new, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100).encode()


def _title(master: Master, path: Path) -> str:
    prose = "\n".join(cell.handed_out or "" for cell in master.cells[:6] if cell.kind == "markdown")
    # A lesser heading at the very top is a title too. Further down it names a part.
    heading = re.search(r"(?m)^# +(.+)", prose) or re.match(r"\s*#{2,3} +(.+)", prose)
    return (re.sub(r"<[^>]*>|[*`#]", "", heading[1]).strip()[:100] if heading else "") or path.stem


def _packages(master: Master, used: UsedFiles) -> set[str]:
    """What the students' own copy imports. The libraries of a solution would be a hint."""
    shown = [cell.handed_out or "" for cell in master.cells if cell.kind == "code"]
    return _libraries([*shown, *(f.read_text("utf-8", "replace") for f in used.public.values() if f.suffix == ".py")])


def _libraries(sources: list[str]) -> set[str]:
    lines = [line for source in sources for line in re.findall(r"(?m)^\s*(?:import|from) .*", source)]
    names = packages_imported_by(*(line.partition("#")[0] for line in lines))
    return names - {*sys.stdlib_module_names, *_ALWAYS_THERE}


def _local_modules(used: UsedFiles, folder: Path) -> set[str]:
    names = [*used.public, *used.secret, *(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))]
    return {part.removesuffix(".py") for name in names if name.endswith(".py") for part in name.split("/")}


def lacking_packages(master: Master, used: UsedFiles) -> list[str]:
    code = [cell.source for cell in master.cells if cell.kind == "code" and cell.role != "ignored"]
    names = _libraries([*code, *used.texts]) - _local_modules(used, Path(os.devnull))
    lacking = sorted(name for name in names if not importlib.util.find_spec(name))
    advice = "Install it beside the grader."
    return [f"The master imports {', '.join(lacking)}, which this machine lacks. {advice}"] if lacking else []
