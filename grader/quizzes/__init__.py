"""Quizzes: questions, keys, variants, answer sheets, marking, checks and exports.

No student's code is involved, so all of it runs in the command's own process.
The name is plural because `grader.quiz` is the notebook function, which a subpackage of that name would replace.
"""
