"""Read a YAML file into a typed object, and place every fault by file and line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from grader.course.model import did_you_mean
from grader.errors import UserError

T = TypeVar("T")
MAX_BYTES = 1_000_000
MAX_VALUES = 200_000
_PLAIN_WORDS = {"str": "text", "int": "a whole number", "float": "a number", "bool": "true or false"}
_PLAIN_WORDS |= {"array": "a list", "object": "`key: value` lines", "null": "nothing"}


class YamlFile:
    def __init__(self, path: Path, names_under: tuple[str, ...] = ()) -> None:
        """The keys under those in `names_under` are names, and stay as typed: section 010 is not the number 8."""
        self.path = path
        try:
            if path.stat().st_size > MAX_BYTES:
                raise UserError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes.")
            loader = yaml.CSafeLoader(path.read_bytes())
            self._root = loader.get_single_node()
            self._refuse_repeated_keys()
            self._keep_as_text(names_under)
            self.data: Any = (loader.construct_document(self._root) if self._root else None) or {}
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}.") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = "Indent with spaces, and put text that holds a colon in quotes."
            raise UserError(f"{path}, line {line}: not valid YAML: {error.problem}. {advice}") from None
        except yaml.YAMLError:
            raise UserError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
        except ValueError as error:
            raise UserError(f"{path}: a date or number cannot be read: {error}.") from None

    def read(self, kind: type[T]) -> T:
        try:
            return msgspec.convert(self.data, kind, strict=False)
        except msgspec.ValidationError as error:
            problem, _, where = str(error).partition(" - at ")
            place = [int(index) if index else key for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", where)]
            if unknown := re.search("unknown field `(.*)`", problem):
                known = _keys_at(msgspec.inspect.type_info(kind), place)
                advice = did_you_mean(unknown[1], known) or f"The keys here are: {', '.join(known)}."
                raise self.fault(f"unknown key {unknown[1]!r}. {advice}", *place, unknown[1]) from None
            raise self.fault(_in_plain_words(problem), *place) from None

    def fault(self, problem: str, *place: str | int) -> UserError:
        """An error about the value at `place`, such as ("tasks", 2, "id")."""
        node, line = self._root, 0
        for step in place:
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if key.value == step:
                        node, line = value, key.start_mark.line
        name = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in place).lstrip(".")
        return UserError(f"{self.path}, line {line + 1}{f' ({name})' if name else ''}: {problem}")

    def _refuse_repeated_keys(self) -> None:
        for mapping in self._mappings():
            seen = set()
            for key, _ in mapping.value:
                if isinstance(key, yaml.ScalarNode):
                    if key.value in seen:
                        where = f"{self.path}, line {key.start_mark.line + 1}"
                        raise UserError(f"{where}: the key {key.value!r} appears twice. Keep one.")
                    seen.add(key.value)

    def _keep_as_text(self, names_under: tuple[str, ...]) -> None:
        for mapping in self._mappings() if names_under else ():
            for key, value in mapping.value:
                if key.value in names_under and isinstance(value, yaml.MappingNode):
                    for name, _ in value.value:
                        if isinstance(name, yaml.ScalarNode) and name.value != "<<":
                            name.tag = "tag:yaml.org,2002:str"

    def _mappings(self) -> Iterator[yaml.MappingNode]:
        pending, count = [self._root], 1
        while pending:
            node = pending.pop()
            if isinstance(node, yaml.MappingNode):
                yield node
                pending += [part for pair in node.value for part in pair]
            elif isinstance(node, yaml.SequenceNode):
                pending += node.value
            count += 1
            if count + len(pending) > MAX_VALUES:
                raise UserError(f"{self.path}: holds more than the limit of {MAX_VALUES:,} values.")


def _in_plain_words(problem: str) -> str:
    if missing := re.search("missing required field `(.*)`", problem):
        return f"the key {missing[1]!r} is missing. Add a line `{missing[1]}: ...`."
    if not problem.startswith("Expected"):
        return problem
    advice = " Put the text in quotes." if re.match("Expected `str.*got `(?!array)", problem) else " Change it."
    words = re.sub(r"`(\w+)( \| null)?`", lambda match: _PLAIN_WORDS.get(match[1], match[0]), problem)
    return f"e{words[1:]}.{advice}"


def _keys_at(info: Any, place: list[Any]) -> list[str]:
    if options := getattr(info, "types", None):
        return list(dict.fromkeys(key for option in options for key in _keys_at(option, place)))
    if inner := getattr(info, "item_type", None) or getattr(info, "value_type", None):
        return _keys_at(inner, place[1:] if hasattr(info, "item_type") else place)
    fields = {field.encode_name: field.type for field in getattr(info, "fields", ())}
    if not place:
        return list(fields)
    return _keys_at(fields[place[0]], place[1:]) if place[0] in fields else []
