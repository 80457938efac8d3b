"""What runs inside a learner's Jupyter kernel, behind `grader.check` and the other notebook functions."""
