"""A patcher puts back exactly what was there."""

import types

from grader.sandbox.patching import Patcher


def test_undo_restores_the_first_value_and_removes_new_names():
    module, patcher = types.ModuleType("made_up"), Patcher()
    module.old = 1
    for name, value in [("old", 2), ("old", 3), ("new", 4), ("deleted", 5)]:
        patcher.set(module, name, value)
    del module.deleted
    assert (module.old, module.new) == (3, 4)
    patcher.undo()
    assert module.old == 1 and not hasattr(module, "new")
