"""A learner's workspace, progress and feedback loop.

Public modules: `blank_file`, `checker`, `class_server`, `debrief`, `engine_wheel`, `fixed_file`, `hints`,
`kernel.session`, `lessons`, `notebook_setup`, `notebook_writer`, `overview`, `prompt`, `quiz`, `start`, `submit`,
`watch`, `workspace`.
"""
