"""One stream of random numbers for a notebook and its tests, as in a kernel, where the master seeds it."""

from grader.sandbox import generators
from grader.sandbox.host.reply_policy import ReplyPolicy
from grader.sandbox.host.suite_patches import recorder


class Chance:
    def __init__(self, reply_policy: ReplyPolicy) -> None:
        self._may_follow = reply_policy.may_follow
        self.states: dict[str, bytes] = {}  # the child's, by module
        self._is_testing = False

    def take_report(self, module: str, state: bytes, is_echo: bool) -> None:
        """An echo tells of a state that the judge itself has just sent."""
        if module in generators.MODULES:
            self.states[module] = state
            if self._is_testing and not is_echo:
                self._follow(module, state)

    def begin_test(self, masters: dict[str, bytes]) -> None:
        """Start from the master's states, if any are given, so that a student's scratch work costs nothing."""
        self._is_testing = True
        for module, state in (masters or self.states).items():
            if masters:
                generators.set_state(module, state)
                recorder.share_state(module, is_in_step=state == self.states.get(module))
            else:
                self._follow(module, state)

    def end_test(self) -> None:
        self._is_testing = False

    def _follow(self, module: str, state: bytes) -> None:
        generators.set_state(module, state if self._may_follow(state) else generators.state_from_seed(state))
        recorder.share_state(module, is_in_step=True)
