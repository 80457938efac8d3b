"""The suspects that right code often has too, so that each is only one more change for the search to rank."""

from grader.judge.feedback.causes import Cause
from grader.judge.feedback.suspects.containers import container_suspects
from grader.judge.feedback.suspects.flow import flow_suspects
from grader.judge.feedback.suspects.left_out import left_out_suspects
from grader.judge.feedback.suspects.libraries import library_suspects
from grader.judge.feedback.suspects.loops import loop_suspects
from grader.judge.feedback.suspects.models import model_suspects
from grader.judge.feedback.suspects.numbers import number_suspects
from grader.judge.feedback.suspects.pasted_lines import pasted_suspects
from grader.judge.feedback.suspects.plots import plot_suspects
from grader.judge.feedback.suspects.scene import Scene
from grader.judge.feedback.suspects.texts import text_suspects
from grader.source.edits.text import Splice

# Of two that make the same change, the later one's words are used.
_KINDS = (
    left_out_suspects,
    library_suspects,
    model_suspects,
    flow_suspects,
    container_suspects,
    text_suspects,
    loop_suspects,
    number_suspects,
    pasted_suspects,
    plot_suspects,
)


def known_slips(scene: Scene) -> dict[tuple[Splice, ...], Cause]:
    return {tuple(one.changes): Cause(one.code, one.text) for kind in _KINDS for one in kind(scene)}
