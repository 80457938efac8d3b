"""Mark quizzes. No student's code is involved, so this runs in the command's own process."""

from grader.judge.quiz.marking import mark_quiz

__all__ = ["mark_quiz"]
