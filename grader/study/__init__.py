"""A learner's workspace, progress and feedback loop."""
