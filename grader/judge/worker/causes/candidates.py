"""The changes that might mend one task, the likeliest first: known slips, and all that the search proposes."""

import ast
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.judge.feedback.reading import ParsedWork
from grader.judge.feedback.suspects.known_slips import known_slips
from grader.judge.feedback.suspects.scene import Scene, Vocabulary
from grader.source.edits.clues import Signs
from grader.source.edits.guided import SUSPECT, Change, GuidedSearch
from grader.source.edits.right_answers import RightAnswers
from grader.source.edits.scope import as_functions, functions_in
from grader.source.edits.text import lines_of


class RunFindings(NamedTuple):
    """What the student's own run has shown."""

    sound: Collection[str]  # names that passed all their tests
    failing: Collection[str]
    blamed: Collection[int]  # lines that raised an error
    wrong_parts: Sequence[bool]  # of an answer that has a few
    is_endless: bool = False


class Candidates:
    """Statements that stand in the `stub` as they are, are not the student's."""

    def __init__(self, work: ParsedWork, right: RightAnswers, findings: RunFindings, stub: str) -> None:
        self.code = code = work.code
        lines = {statement.lineno for statement in work.around(right.names)}
        self.statements = [statement for statement in work.body if statement.lineno in lines]
        own = (one for one in self.statements if f"{code.text(one)}\n" not in f"{stub}\n")
        suspects = [one for one in own if type(one) is ast.ClassDef or getattr(one, "name", 0) not in findings.sound]
        self.words = Vocabulary(right.reference)
        self.known_slips = known_slips(Scene(work, as_functions(suspects), self.words, findings.is_endless))
        proven = [one for one in work.behind(findings.sound) if getattr(one, "name", None) not in findings.failing]
        methods = [one for kind in suspects if type(kind) is ast.ClassDef for one in functions_in([kind])]
        proven = [one for one in proven if type(one) is not ast.ClassDef]
        proven += [one for one in methods if one.name in findings.sound]
        unused = lines_of(_never_called(methods, self.statements, right.names))
        signs = Signs(
            findings.blamed, lines_of(proven), findings.wrong_parts, unused, {*findings.sound, *findings.failing}
        )
        self.search = GuidedSearch(code, self.statements, suspects, right, signs)

    def ranked(self) -> list[Change]:
        known = [Change(SUSPECT + cause.code, 1, splices) for splices, cause in self.known_slips.items()]
        return self.search.ranked(known)


def _never_called(
    methods: list[ast.FunctionDef], statements: list[ast.stmt], names: Collection[str]
) -> list[ast.FunctionDef]:
    """By a test that uses `names`. Python calls the special ones without naming them."""
    unused = [one for one in methods if one.name not in names and one.name[0] != "_" and not one.decorator_list]
    while unused:
        used = (node for one in functions_in(statements) if one not in unused for node in ast.walk(one))
        named = {node.attr for node in used if isinstance(node, ast.Attribute)}
        if not any(one.name in named for one in unused):
            break
        unused = [one for one in unused if one.name not in named]
    return unused
