"""Suspects in work with text: literals, splitting, printing, files and regular expressions."""

import ast
import difflib
import re
import string
from collections.abc import Iterator

from grader.judge.feedback.describe import clean
from grader.judge.feedback.suspects.scene import Scene, Suspect, Vocabulary
from grader.source.edits.text import SourceLines, Splice

_TYPED_OUT = {"the alphabet": (string.ascii_lowercase, string.ascii_uppercase), "the digits": (string.digits,)}
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
# In a literal as it is typed: what is wrong, what is right, and the cause.
_IN_A_LITERAL = [
    (r"/([nt])\b|/(n)", r"\\\1\2", "wrong_slash", "A line break is `\\n` and a tab `\\t`, with a backslash."),
    (
        r"(:[<>^]?\d*,?\.\d)}",
        r"\1f}",
        "wrong_format",
        "Without an `f` after it, the number counts digits, not decimals.",
    ),
    (r"(?<=[.:])\{(\w+)}", r"{\1:02}", "wrong_format", "A single digit gets no 0 in front of it here. `:02` adds one."),
    (r"%y", "%Y", "wrong_format", "`%y` is a year of two digits. For four, write `%Y`."),
    (r"%M(?=[-/.]%[dYy])|(?<=%[dYy][-/.])%M", "%m", "wrong_format", "`%M` is the minute. The month is `%m`."),
    (
        r"^(?=['\"].*\\[1-9b])",
        "r",
        "not_raw",
        "Python reads `\\1` and `\\b` as single characters. Put `r` before the text.",
    ),
]
_IN_A_PATTERN = [
    (
        r"(?<![\\[])\.(?=\\d|\[|\w)",
        r"\\.",
        "dot_not_escaped",
        "In a pattern, `.` stands for any character. A dot is `\\.`.",
    ),
    (
        r"\.([+*])(?!\?)(?=.*[]\w>])",
        r".\1?",
        "greedy_pattern",
        "`+` and `*` take as much as they can. Add `?` to stop early.",
    ),
    (r"(\{\d+,) (\d+})", r"\1\2", "space_in_pattern", "With a space in it, `{m, n}` is plain text. Write `{m,n}`."),
    (r"(?<=[]}+*])(['\"])$", r"$\1", "pattern_not_anchored", "This also matches if more follows. End it with `$`."),
]
_READS = {"read": "the whole file, as one text", "readline": "one line", "readlines": "all the lines that are left"}


def text_suspects(scene: Scene) -> Iterator[Suspect]:
    lines, nodes, own = scene.code, scene.nodes, Vocabulary(scene.work.body)
    rules = _IN_A_LITERAL + _IN_A_PATTERN * ("re" in own.words)
    parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in ast.walk(node) if part is not node}
    for node in (node for node in nodes if node not in parts):
        if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
            for wrong, right, code, text in rules if node.end_lineno == node.lineno else ():  # type: ignore[attr-defined]
                if re.search(wrong, typed := lines.text(node)):
                    yield Suspect(code, text, [lines.replace(node, re.sub(wrong, right, typed, count=1))])
        yield from _in_literal(node, lines, own.texts | scene.model.texts)
        yield from _in_splitting(node, lines)
        yield from _in_output(node, lines, nodes, scene.model)
        yield from _in_file(node, lines)
        yield from _in_joining(node, lines)


def _in_literal(node: ast.AST, lines: SourceLines, known: set[str]) -> Iterator[Suspect]:
    match node:
        case ast.Constant(str(word)) if 8 < len(word) < 28 and " " not in word:
            for name, forms in _TYPED_OUT.items():
                for form in (form for form in forms if word != form and len({*word} ^ {*form}) <= 1):
                    text = f"This is not quite {name}: a character is missing or out of place."
                    yield Suspect("mistyped_text", text, [lines.replace(node, repr(form))])
        case ast.Constant(str(word)) if _NUMBER.fullmatch(word):
            text = clean(f"`{lines.text(node)}` in quotation marks is text, and not a number.", 200)
            yield Suspect("text_for_number", text, [lines.replace(node, word)])
        case ast.Constant("None" | "True" | "False" | "list" | "str" | "int" | "float" | "dict" as word):
            text = f"`{lines.text(node)}` in quotation marks is only text. Write `{word}` without them."
            yield Suspect("quoted_name", text, [lines.replace(node, word)])
        case ast.Compare(comparators=[ast.Constant(str(word)) as typed]) | ast.Return(
            ast.Constant(str(word)) as typed
        ) if len(word) > 3:
            for other in difflib.get_close_matches(
                word, sorted(one for one in known - {word} if "\\" not in one), 1, 0.8
            ):
                text = clean(f"`{lines.text(typed)}` is not spelt as the data or the task has it.", 200)
                yield Suspect("mistyped_text", text, [lines.replace(typed, repr(other))])
        case ast.Assign(value=ast.Tuple([first, ast.Constant(int()) as second])):
            if lines.source[lines.end(first) : lines.start(second)] == "," and lines.text(first)[-1].isdigit():
                text = "A comma makes a pair of two values. The decimal sign is a point."
                yield Suspect("decimal_comma", text, [Splice(lines.end(first), lines.start(second), ".")])


def _in_joining(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Call(ast.Attribute(whole, "replace"), [ast.Constant(" "), ast.Constant("")]):
            text = "This removes the spaces inside the text too. `strip` removes only those at its ends."
            yield Suspect("wrong_function", text, [lines.replace(node, f"{lines.text(whole)}.strip()")])
        case ast.Call(ast.Name("int" | "float"), [ast.Subscript(ast.Name(name) as whole, ast.Constant(int()))]):
            text = clean(f"`{name}` is a text, so this takes one character of it. For a word, `split` it first.", 200)
            yield Suspect("missing_step", text, [lines.replace(whole, f"{name}.split()")])
        case ast.BinOp(_, ast.Add(), ast.Call(ast.Name("str"), [_]) as number) | ast.BinOp(
            ast.Call(ast.Name("str"), [_]) as number, ast.Add()
        ):
            text = clean(f"`{lines.text(number)}` has no 0 in front of a single digit.", 200)
            yield Suspect("wrong_format", text, [lines.replace(number, f"{lines.text(number)}.zfill(2)")])
        case ast.FunctionDef(
            body=[*_, ast.For(body=loop) | ast.While(body=loop), ast.Return(ast.Name(name) as result)]
        ):
            if found := re.search(
                rf"""\b{name} *\+?=.*(["'])([^\w"']+)\1$""", "\n".join(map(lines.text, loop)), re.MULTILINE
            ):
                text = "The separator is added after every item, and so after the last one too."
                yield Suspect(
                    "separator_at_end",
                    text,
                    [lines.replace(result, f"{name}.removesuffix({found[1]}{found[2]}{found[1]})")],
                )


def _in_splitting(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Call(ast.Attribute(attr="split"), [ast.Constant(" ") as space]):
            text = '`split(" ")` gives an empty text for each extra space. `split()` splits at any run of them.'
            yield Suspect("split_at_one_space", text, [lines.replace(space, "")])
        case ast.Call(ast.Attribute(ast.Call(ast.Attribute(attr="read")), "split"), []):
            text = "`split()` cuts at every space, and not only between lines. Use `splitlines()`."
            yield Suspect("wrong_function", text, [Splice(lines.end(node) - 2, lines.end(node) - 2, "lines")])
        case ast.Call(ast.Attribute(ast.Name() as whole, "lower" | "upper" | "title" | "capitalize"), []):
            text = "The spaces around the text are still there. `strip()` takes them off."
            yield Suspect("not_stripped", text, [lines.replace(whole, f"{whole.id}.strip()")])
        case ast.Return(ast.Call(ast.Attribute(ast.Constant(str(sign)), "join")) as joined) if sign.strip():
            text = "`join` puts its sign only between the items, and none after the last."
            yield Suspect("missing_step", text, [lines.replace(joined, f"{lines.text(joined)} + {sign!r}")])


def _in_output(node: ast.AST, lines: SourceLines, nodes: list[ast.AST], model: Vocabulary) -> Iterator[Suspect]:
    match node:
        case ast.Expr(ast.Name("print") as name):
            text = "`print` is named here, but not called. For an empty line, write `print()`."
            yield Suspect("method_not_called", text, [lines.replace(name, "print()")])
        case ast.If(body=[ast.Expr(ast.Call(ast.Name("print"))) as first, *_]) if "ValueError" in model.words:
            text = "`print` only shows a message. To stop with an error, use `raise`."
            yield Suspect("printed_not_raised", text, [lines.replace(first, "raise ValueError")])
        case ast.Return(ast.expr() as value) if "print" in model.words:
            text = "This gives the text back, where the task is to print it."
            yield Suspect("returned_not_printed", text, [lines.replace(node, f"print({lines.text(value)})")])
        case ast.Expr(ast.Call(ast.Name("print"), [*shown, last]) as call):
            end = lines.end(call) - 1
            if shown:
                text = "`print` puts a space between the things that it is given. Join them with `+`, or an f-string."
                yield Suspect("print_adds_a_space", text, [Splice(end, end, ", sep=''")])
            if isinstance(last, ast.Name):
                text = "This prints the list itself, with brackets and quotation marks. `join` makes one text of it."
                yield Suspect("list_for_text", text, [lines.replace(last, f"', '.join({last.id})")])
            for file in (
                one.optional_vars
                for one in nodes
                if isinstance(one, ast.withitem) and one.optional_vars and "file=" not in lines.text(call)
            ):
                text = "This prints to the screen. To write to the file, add `file=`."
                yield Suspect("printed_not_written", text, [Splice(end, end, f", file={ast.unparse(file)}")])


def _in_file(node: ast.AST, lines: SourceLines) -> Iterator[Suspect]:
    match node:
        case ast.Call(ast.Name("open"), [_, ast.Constant("a" | "w" as mode) as given]):
            does = "adds to what the file holds. To replace that" if mode == "a" else "empties the file. To add to it"
            other = "w" if mode == "a" else "a"
            yield Suspect("wrong_mode", f'`"{mode}"` {does}, use `"{other}"`.', [lines.replace(given, repr(other))])
        case ast.Call(ast.Attribute(attr="write"), [written]) if "\\n" not in lines.text(written):
            text = "`write` adds no line break by itself. End the text with `\\n`."
            yield Suspect("missing_line_break", text, [lines.replace(written, f"{lines.text(written)} + '\\n'")])
        case ast.Attribute(attr=name) if name in _READS:
            for other in (other for other in _READS if other != name):
                text = f"`{name}` takes {_READS[name]}. `{other}` takes {_READS[other]}."
                yield Suspect("wrong_function", text, [Splice(lines.end(node) - len(name), lines.end(node), other)])
        case ast.For(iter=rows) if re.search(r"\b(f|fh|\w*file|handle|reader|lines|rows|src)\b", lines.text(rows)):
            text = "This takes in the file's first line too, which holds the headings. Skip it."
            if "open(" in lines.source:
                yield Suspect("header_not_skipped", text, [lines.replace(rows, f"list({lines.text(rows)})[1:]")])
