"""Quizzes: questions, keys, variants, answer sheets, marking, checks and exports.

No student's code is involved, so all of it runs in the command's own process.

A question type is declared in `questions.py`, with its entry in `key.py`, and its instruction and form control in
`variants.py`. `answers.py` reads it, `solution.py` and `credit.py` mark it, and `exports/` writes it for platforms.

The name is plural because `grader.quiz` is the notebook function, which a subpackage of that name would replace.

Public modules: `answer_shares`, `answer_sheet`, `answers`, `exports.*`, `form`, `key`, `marking`, `numbers`,
`problems`, `questions`, `solution`, `typed_text`, `variants`.
"""
