"""One stream of random numbers for a notebook and its tests, as in a kernel, where the master seeds it."""

import hashlib

from grader.judge.runner.text_origin import TextOrigin
from grader.sandbox import generators
from grader.sandbox.host.suite_patches import recorder

_MOST_NOTED = 5000  # of the reference's states, in one test


class Chance:
    """A child could make up a state whose next draws are all 0. So only one that the master reached is taken as is."""

    def __init__(self, text_origin: TextOrigin) -> None:
        self._reference_did_too = text_origin.reference_did_too
        self.states: dict[str, bytes] = {}  # the child's, by module
        self._followed, self._is_testing = 0, False

    def take_report(self, module: str, state: bytes, is_echo: bool) -> None:
        """An echo tells of a state that the judge itself has just sent."""
        if module in generators.MODULES:
            self.states[module] = state
            if self._is_testing and not is_echo:
                self._follow(module, state)

    def begin_test(self, masters: dict[str, bytes]) -> None:
        """Start from the master's states, if any are given, so that a student's scratch work costs nothing."""
        self._followed, self._is_testing = 0, True
        for module, state in (masters or self.states).items():
            if masters:
                generators.set_state(module, state)
                recorder.share_state(module, is_in_step=state == self.states.get(module))
            else:
                self._follow(module, state)

    def end_test(self) -> None:
        self._is_testing = False

    def _follow(self, module: str, state: bytes) -> None:
        digest = hashlib.blake2b(state, digest_size=8)
        self._followed += 1
        is_masters = self._followed < _MOST_NOTED and self._reference_did_too(digest.hexdigest())
        generators.set_state(module, state if is_masters else generators.state_from_seed(digest.digest()))
        recorder.share_state(module, is_in_step=True)
