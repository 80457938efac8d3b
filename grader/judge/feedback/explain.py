"""Word a failed test for the student: the call, what came back and what was expected."""

import re
from typing import Any, NamedTuple

from grader.course.model import Limits
from grader.judge.feedback.assertions import (
    Comparison,
    authors_message,
    comparison_in,
    exception_not_raised,
    is_failed_check,
)
from grader.judge.feedback.calls import Call, CallLog
from grader.judge.feedback.causes import NO_CAUSE, Cause
from grader.judge.feedback.compare import difference, is_a
from grader.judge.feedback.debugging import input_row, own_output
from grader.judge.feedback.describe import clean, describe, describe_apart, describe_error
from grader.judge.feedback.differences import describe_difference
from grader.judge.feedback.known_errors import known_error
from grader.judge.feedback.plot_parts import in_terms_of_the_plot
from grader.judge.feedback.slips import wrong_form
from grader.judge.feedback.summaries import OBJECT, distance, summarize
from grader.judge.records import Answer
from grader.result import Status
from grader.sandbox.host.errors import Stopped, UnsafeException
from grader.sandbox.remote.proxy import handle_of
from grader.submissions.submission import Submission

_MOST_EARLIER = 5


class Explanation(NamedTuple):
    status: Status
    text: str
    call: str = ""
    got: str = ""
    expected: str = ""
    raised: str = ""  # the type of the exception, if `got` is one
    cause: str = ""
    details: str = ""  # lines that follow the text and any cause: the input row, prints and warnings
    compared: tuple[Any, Any] | None = None  # the summaries of the answer, and of what the test wanted in its place

    def because(self, cause: Cause, separator: str = " ") -> "Explanation":
        return self._replace(text=f"{self.text}{separator}{cause.text}", cause=cause.code) if cause.code else self


def error_at(submission: Submission, error: str, line: int) -> Cause:
    """An exception in plain words. `error` reads "ErrorType: message"."""
    return known_error(error, submission.text_at(line) or "")


def quote_lines(submission: Submission, numbers: list[int]) -> str:
    lines = ((number, text) for number in numbers if (text := submission.text_at(number)) is not None)
    return "".join(f"\n  {submission.place(number)}: {clean(text.strip(), 100)}" for number, text in lines)


def limit_text(stop: Stopped, limits: Limits) -> str:
    """What happened, as the rest of a sentence that starts with the call."""
    if stop.scope != "call":
        return f"kept the check running past its time limit ({stop.seconds:g} s). Does something never come to an end?"
    late = f"did not finish in time (limit: {stop.seconds:g} s"
    return {
        "cpu_seconds": f"{late} of CPU). Does every loop stop?",
        "wall_seconds": f"{late} on the clock). Does it wait for something, or never stop?",
        "memory_mb": f"ran out of memory (limit: {limits.memory_mb:,} MB). Does something grow without end?",
        "threads": f"started too many threads (limit: {limits.threads}).",
        "scratch_mb": f"wrote too much to disk (limit: {limits.scratch_mb:,} MB of scratch space).",
        "reply_mb": f"gave an answer that is too large (limit: {limits.reply_mb:,} MB).",
        "reply_depth": f"gave an answer that is nested too deeply (limit: {limits.reply_depth} levels).",
        "crash": "ended Python itself, by a crash or a call such as os._exit().",
        "garbage": "gave something that the grader cannot read.",
    }[stop.cause]


def explain_stop(stop: Stopped, log: CallLog, limits: Limits, quoted: str) -> Explanation:
    if stop.cause == "tampered":
        return Explanation(
            "failed", "Your code changed an object that it was given. Work on a copy of it.", cause="changed_argument"
        )
    if stop.cause == "unexpected object":
        call = next((c for c in reversed(log.recent) if c.operation == "__call__"), None) or log.current
        text = f"{call.text} gave {call.shown}" if call else "Your code gave an object"
        found = _about(call, "failed", f"{text}, where plain data (numbers, text, lists, arrays) is expected.")
        return found._replace(cause="wrong_type")
    call = log.current if stop.scope == "call" else next(iter(log.recent), None)
    status: Status = "timeout" if stop.seconds else "error"
    cause = "time_limit" if stop.seconds else stop.cause
    text = f"{call.text if call else 'Your code'} {limit_text(stop, limits)}"
    return Explanation(status, text + (quoted if stop.scope == "call" else ""), call.text if call else "", cause=cause)


def explain_error(error: BaseException, log: CallLog, reference: list[Answer], submission: Submission) -> Explanation:
    is_unsafe = type(error) is UnsafeException
    raised = next((call for call in reversed(log.recent) if call.raised and (call.value is error or is_unsafe)), None)
    found = _explain_exception(raised, submission) if raised else _explain_check(error, log, reference)
    if of_a_plot := in_terms_of_the_plot(found.text):
        return found._replace(text=of_a_plot)
    call = next((call for call in reversed(log.recent) if call.text == found.call), None)
    if call and found.text.startswith(call.text) and (earlier := [one.text for one in log.leading_up_to(call)]):
        shown = earlier if len(earlier) <= _MOST_EARLIER else [earlier[0], "...", *earlier[2 - _MOST_EARLIER :]]
        return found._replace(text=f"After {', '.join(shown)}: {found.text}")
    return found


def _explain_check(error: BaseException, log: CallLog, reference: list[Answer]) -> Explanation:
    call = _likeliest_call(log, reference)
    expected = _reference_answer(call, reference)
    if not is_failed_check(error):
        return _explain_unusable(error, call, expected)
    if name := exception_not_raised(error):
        last = next(reversed(log.recent), None)
        return _about(last, "failed", f"{_gave(last)}, but should raise {name}.", f"raises {name}")._replace(
            cause="does_not_raise"
        )
    comparison, message = comparison_in(error), _as_sentence(clean(authors_message(error), 600))
    direct, measured = (
        (_call_behind(comparison, log, reference), _call_measured(comparison, log)) if comparison else (None, None)
    )
    if comparison and (of_argument := _explain_argument(comparison, log)):
        found = of_argument
    elif comparison and measured and (not direct or (measured.operation == "getattr" and direct[1] is not measured)):
        found = _explain_measure(comparison, measured)
        found = found.because(_wrong_form(measured, _reference_answer(measured, reference)))
    elif direct:
        found = _explain_comparison(*direct)
        if any(one.value is direct[0].want for one in log.recent if one.text == found.call and one is not direct[1]):
            text = f"{found.call} gave {found.got} once, and {found.expected} another time."
            found = found._replace(text=text, compared=None) if not direct[0].relation else found
    elif comparison and comparison.is_of_contents and not message:
        found = _explain_derived(comparison, call)
    elif comparison and not comparison.relation and (comparison.what or not (message or _is_simple(expected))):
        found = _explain_derived(comparison, call).because(_wrong_form(call, expected))
    elif message:
        drew = call and log.current and log.current.operation == "figures"
        start = f"{call.text} was called. " if call and drew else f"{_gave(call)}. " if call else ""
        found = _about(call, "failed", start + message)
        return found.because(_wrong_form(call, expected) if call and call.value is None and not drew else NO_CAUSE)
    elif expected:
        about = "something like " * ("." in expected.shown and type(expected.summary) is not str)  # it may be a draw
        found = _about(call, "failed", f"{_gave(call)}, expected {about}{expected.shown}.", expected.shown)
        found = found.because(_wrong_form(call, expected))
    elif call and call.operation == "__call__" and any(one.call == call.text for one in reference):
        found = _about(call, "failed", f"After {call.text}, the check did not find what it requires.")
    else:
        found = _about(call, "failed", f"{_gave(call)}, which is not what the check requires.")
    return found._replace(text=f"{found.text} {message}".strip())


def _as_sentence(message: str) -> str:
    """More may follow it."""
    return f"{message}." if message[-1:].isalnum() else message


def _about(call: Call | None, status: Status, text: str, expected: str = "") -> Explanation:
    if call is None:
        return Explanation(status, text, expected=expected)
    raised = type(call.value).__name__ if call.raised else ""
    return Explanation(status, text, call.text, call.shown, expected, raised, details=own_output(call))


def _wrong_form(call: Call | None, expected: Answer | None) -> Cause:
    """Beside the reference's answer, of which only a summary is at hand. That of a dict or a table is a list too."""
    if not call or call.raised or not expected or expected.summary is None:
        return NO_CAUSE
    if call.value is None:
        return wrong_form(None, expected.summary, call.printed) if call.operation == "__call__" else NO_CAUSE
    is_plain = _is_simple(expected) and expected.summary != OBJECT
    return wrong_form(call.value, expected.summary, "") if is_plain else NO_CAUSE


def _gave(call: Call | None) -> str:
    if call is None:
        return "Your code gave an answer"
    verb = "raised" if call.raised else "is" if call.operation == "getattr" else "gave"
    return f"{call.text} {verb} {call.shown}"


def _explain_exception(call: Call, submission: Submission) -> Explanation:
    name = type(call.value).__name__
    if name == "NotImplementedError":
        return _about(call, "not_started", not_started_text(call.name, submission, call.lines[-1:]))
    line = call.lines[-1] if call.lines else 0
    # What the student raises on purpose is in their own words, whatever its type.
    is_own = re.match(rf"\s*raise +([\w.]*\b{re.escape(name)}\b|[a-z_]+\s*$)", submission.text_at(line) or "")
    cause = NO_CAUSE if is_own else error_at(submission, call.shown, line)
    first_paragraph = _gave(call).partition("\n")[0] if cause.code else _gave(call)
    return _about(call, "error", first_paragraph + quote_lines(submission, call.lines)).because(cause, "\n")


def not_started_text(name: str, submission: Submission, lines: list[int]) -> str:
    where = f" Start at {submission.place(lines[0])}." if lines else ""
    return f"{name} is not written yet.{where}"


def _explain_unusable(error: BaseException, call: Call | None, expected: Answer | None) -> Explanation:
    if type(error).__name__ in ("Skipped", "SkipTest", "XFailed", "Exit"):
        problem = "on which the check could not go on"
    elif type(error) is KeyError and error.args:
        column = "column " * bool(call and is_a(call.value, "pandas", "DataFrame"))
        problem = f"which has no {column}{describe(error.args[0])}"
        problem += f". Its columns are {describe(list(call.value.columns))}" if call and column else ""
    elif call and call.value is None and expected:
        problem = "where an answer is expected"
    elif call and call.value is None:
        return _about(call, "failed", f"After {call.text}, the check could not go on ({describe_error(error)}).")
    else:
        problem = f"which the check could not use ({describe_error(error)})"
    like = f" Expected something like {expected.shown}." if expected else ""
    found = _about(call, "failed", f"{_gave(call)}, {problem}.{like}", expected.shown if expected else "")
    return found.because(_wrong_form(call, expected))


def _likeliest_call(log: CallLog, reference: list[Answer]) -> Call | None:
    """The call that is furthest from the reference's answer; of equals, the last."""

    def gap(call: Call) -> float:
        expected = _reference_answer(call, reference)
        return min(distance(log.answers[call.number].summary, expected.summary), 1) if expected else 0

    return max(reversed(log.recent), key=gap, default=None)


def _reference_answer(call: Call | None, reference: list[Answer]) -> Answer | None:
    """The reference's answer to the same call, if it reads differently."""
    if call and 0 <= call.number < len(reference):
        answer = reference[call.number]
        if answer.call == call.text and answer.shown != call.shown:
            return answer
    return None


def _is_simple(answer: Answer | None) -> bool:
    return answer is not None and type(answer.summary) is not list


def _call_behind(comparison: Comparison, log: CallLog, reference: list[Answer]) -> tuple[Comparison, Call] | None:
    """The call whose answer was compared as it came, with that answer put on the `got` side."""
    if comparison.what:
        return None
    calls = [call for call in reversed(log.recent) if not call.raised]
    # A subtest goes on after it has failed, and a later call may rightly give the same value.
    calls.sort(key=lambda call: 0 <= call.number < len(reference) and not _reference_answer(call, reference))
    swapped = comparison._replace(got=comparison.want, want=comparison.got)
    for sides in (comparison,) if comparison.relation or comparison.found else (comparison, swapped):
        if call := next((call for call in calls if call.value is sides.got), None):
            return sides, call
    same = (
        call for call in calls[:3] if not handle_of(call.value) and not difference(comparison.got, call.value, 0, 0)
    )
    return next(((comparison, call) for call in same), None)


def _call_measured(comparison: Comparison, log: CallLog) -> Call | None:
    """The call, or the variable, of whose answer the test took some measure."""
    measure = comparison.measure
    for call in reversed(log.recent) if measure.before or measure.after else ():
        is_named = call.name == measure.name and measure.is_call == (call.operation == "__call__")
        is_kept = call.value is comparison.measured and call.value is not None
        if not call.raised and (is_kept or (is_named and not call.is_of_an_object)):
            return call
    return None


def _explain_argument(comparison: Comparison, log: CallLog) -> Explanation | None:
    """For a test of what a call did to a list, dict or table that it was given."""
    calls = (one for one in reversed(log.recent) if not one.raised)
    call = next((one for one in calls if any(arg is comparison.got for arg in one.args)), None)
    if not call or not (type(comparison.got) in (list, dict, set) or hasattr(type(comparison.got), "ndim")):
        return None
    if call.value is comparison.got:
        is_wanted_apart = comparison.want is comparison.got
        text = f"{call.text} gave back the very object that it was given, where a new one is expected."
        return _about(call, "failed", text) if is_wanted_apart else None
    if any(one.value is comparison.want for one in log.recent):  # the argument is what the answer is held against
        return None
    return _explain_derived(comparison._replace(what=f"the {type(comparison.got).__name__} that it was given"), call)


def _explain_measure(comparison: Comparison, call: Call) -> Explanation:
    got, want = describe_apart(comparison.got, comparison.want)
    is_variable = call.operation == "getattr"
    subject = (
        comparison.measure.of(call.text) if is_variable else f"After {call.text}, {comparison.measure.of('answer')}"
    )
    text = f"{subject} is {got}" + ("." if got == want else f", expected {comparison.expected(want)}.")
    text = f"{text} {describe_difference(comparison, got == want)}".strip()
    return Explanation("failed", text, call.text, got, comparison.expected(want), details=own_output(call))


def _explain_comparison(comparison: Comparison, call: Call) -> Explanation:
    got, want = describe_apart(comparison.got, comparison.want)
    if got == want and handle_of(comparison.got):
        got, want = _own_repr(comparison.got, got), _own_repr(comparison.want, want)
    verb = "is" if call.operation == "getattr" else "gave"
    text = f"{call.text} {verb} {got}" + ("." if got == want else f", expected {comparison.expected(want)}.")
    text = f"{text} {describe_difference(comparison, got == want)}".strip()
    details = input_row(call, comparison.difference(), comparison.want) + own_output(call)
    found = Explanation("failed", text, call.text, got, comparison.expected(want), details=details)
    if comparison.relation or (comparison.got is None and call.operation == "getattr"):
        return found
    found = found._replace(compared=(summarize(comparison.got), summarize(comparison.want)))
    return found.because(wrong_form(comparison.got, comparison.want, call.printed))


def _own_repr(proxy: Any, otherwise: str) -> str:
    """An object by its own `__repr__`, if it has one."""
    try:
        text = repr(proxy)
    except Exception:
        return otherwise
    return otherwise if text.startswith("<") and " object at " in text else clean(text, 100)


def _explain_derived(comparison: Comparison, call: Call | None) -> Explanation:
    got, want = describe_apart(comparison.got, comparison.want)
    start = f"After {call.text}, " if call else ""
    subject = f"{comparison.what} came to" if comparison.what else "the check found"
    parts = [
        f"{start}{subject} {got}" + ("." if got == want else f", expected {comparison.expected(want)}."),
        describe_difference(comparison, got == want),
    ]
    text = " ".join(filter(None, parts))
    return Explanation(
        "failed", text[0].upper() + text[1:], call.text if call else "", got, want, details=own_output(call)
    )
