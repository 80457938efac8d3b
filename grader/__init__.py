"""Auto-graded Python exercises and quizzes."""
