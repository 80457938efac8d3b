"""Find why a task failed, by further runs: of the known mistakes, and of small changes to the student's code."""
